//! Parses sizes, densities and seeds as people type them: alone, in lists and in ranges.

use crate::life::geometry::SIDE_LIMIT;
use crate::life::numbers::parse_count;
use std::ops::RangeInclusive;

const MAX_LIST: usize = 10_000;

pub(crate) fn sides(text: &str, longest: u32) -> Result<[u32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=longest).contains(side));
    side(width)
        .zip(side(height))
        .map(Into::into)
        .ok_or(format!("expected a size such as 800x600, with sides from 1 to {longest}"))
}

pub(crate) fn board_size(text: &str) -> Result<[u32; 2], String> {
    sides(text, SIDE_LIMIT)
}

pub(crate) fn density(text: &str) -> Result<f64, String> {
    // Moving the decimal point in the text makes 37% exactly the same number as 0.37.
    let percent = text.trim().strip_suffix('%');
    let fraction = percent.map_or(text.trim().into(), |percent| format!("{}e-2", percent.trim()));
    let density = fraction.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("expected a density from 0 to 1, or from 0% to 100%".into())
}

/// Parses one seed, or `A..B`, which includes both ends.
pub(crate) fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let [first, last] = [first, last].map(|seed| parse_count(seed.trim()).ok());
    let range = first.zip(last).map(|(first, last)| first..=last).filter(|it| !it.is_empty());
    range.ok_or("expected seeds such as 1..100, with the lower first".into())
}

pub(crate) fn densities(text: &str) -> Result<Vec<f64>, String> {
    // A range steps in whole units, so that each value equals the one that would be typed.
    const UNITS: f64 = 1e12;
    list(text, density, |[first, last, step]| {
        let [first, last, step] = [first, last, step].map(|it| (it * UNITS).round() as u64);
        Ok(steps(first, last, step)?.into_iter().map(|units| units as f64 / UNITS).collect())
    })
}

pub(crate) fn sizes(text: &str) -> Result<Vec<[u32; 2]>, String> {
    list(text, board_size, |[first, last, step]| {
        let along = |axis: usize| steps(first[axis].into(), last[axis].into(), step[axis].into());
        let widths = along(0)?;
        let heights = along(1)?;
        let count = widths.len().max(heights.len());
        if ![1, count].contains(&widths.len().min(heights.len())) {
            return Err("the widths and the heights must take the same number of steps".into());
        }
        let side = |sides: &[u64], index: usize| sides[index % sides.len()] as u32;
        Ok((0..count).map(|index| [side(&widths, index), side(&heights, index)]).collect())
    })
}

fn steps(first: u64, last: u64, step: u64) -> Result<Vec<u64>, String> {
    let span = last.checked_sub(first).ok_or("a range must have its lower end first")?;
    match span.checked_div(step).ok_or("a range's step must be above 0")? + 1 {
        count if count > MAX_LIST as u64 => {
            Err(format!("that range has {count} values, and the most is {MAX_LIST}"))
        }
        count => Ok((0..count).map(|index| first + index * step).collect()),
    }
}

/// Parses values and ranges that are separated by commas, and leaves out repeated values.
fn list<T: PartialEq>(
    text: &str,
    one: impl Fn(&str) -> Result<T, String>,
    range: impl Fn([T; 3]) -> Result<Vec<T>, String>,
) -> Result<Vec<T>, String> {
    let mut all = Vec::new();
    for part in text.split(',') {
        let values = match part.split_once("..") {
            None => vec![one(part)?],
            Some((first, rest)) => {
                let (last, step) =
                    rest.split_once(':').ok_or("a range needs a step, as in FIRST..LAST:STEP")?;
                range([one(first)?, one(last)?, one(step)?])?
            }
        };
        for value in values {
            if !all.contains(&value) {
                all.push(value);
            }
        }
        if all.len() > MAX_LIST {
            return Err(format!("a list can have up to {MAX_LIST} values"));
        }
    }
    Ok(all)
}
