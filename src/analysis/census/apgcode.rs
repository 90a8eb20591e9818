//! Writes canonical apgcodes.

use super::orbit::{MAX_PERIOD, Orbit};
use super::rule::CensusRule;
use super::shape::{Placed, Shape, is_small};
use crate::life::geometry::CellPos;
use crate::life::pattern::Cells;
use crate::life::rule::Rule;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_ROWS: usize = 5;
const MAX_ZERO_RUN: usize = 39;

/// Returns the canonical apgcode of these cells, taken as one object on the plane, if they repeat.
pub(crate) fn identify(cells: &Cells, rule: &Rule) -> Option<String> {
    cells.bounds().filter(|&bounds| is_small(bounds))?;
    let shape = Placed::from_iter(cells.iter()).shape;
    let orbit = Orbit::find(&shape, &CensusRule::new(rule, 0)?, MAX_PERIOD, &mut 0)?;
    Some(canonical(&orbit).0)
}

/// Returns the code of a periodic object, and the phase and orientation that the code spells.
pub(super) fn canonical(orbit: &Orbit) -> (String, Shape) {
    let views = orbit.uninverted_phases().flat_map(|phase| {
        orbit.rule.symmetries.iter().map(|&symmetry| symmetry.of_shape(&phase.shape))
    });
    let (text, view) = views
        .map(|view| (wechsler(&view), view))
        .min_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)))
        .unwrap_or_default();
    let code = match orbit.period() {
        period if orbit.moves() => format!("xq{period}_{text}"),
        1 => format!("xs{}_{text}", view.population()),
        period => format!("xp{period}_{text}"),
    };
    (code, view)
}

/// Encodes a shape in extended Wechsler format.
fn wechsler(shape: &Shape) -> String {
    let bounds = shape.bounds_at(CellPos::default());
    let width = bounds.width as usize;
    let height = bounds.height as usize;
    let mut columns = vec![0; width * height.div_ceil(STRIP_ROWS)];
    for cell in shape.cells_at(CellPos::default()) {
        let x = cell.x as usize;
        let y = cell.y as usize;
        columns[y / STRIP_ROWS * width + x] |= 1 << (y % STRIP_ROWS);
    }
    let mut text = String::new();
    for (index, strip) in columns.chunks(width).enumerate() {
        if index > 0 {
            text.push('z');
        }
        let mut zeros = 0;
        for &column in strip {
            if column == 0 {
                zeros += 1;
            } else {
                push_zeros(&mut text, std::mem::take(&mut zeros));
                text.push(DIGITS[column].into());
            }
        }
    }
    text
}

fn push_zeros(text: &mut String, mut zeros: usize) {
    while zeros > 0 {
        let run = zeros.min(MAX_ZERO_RUN);
        match run {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[run - 4].into()]),
        }
        zeros -= run;
    }
}
