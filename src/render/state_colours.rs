//! The colour of each state, in each palette.

use super::colour::{along_ramp, mix_colours};
use super::{Palette, Rgb, Scene, View};
use crate::life::rule::{Family, Rule};

/// A colour from a rule table is made to differ from the background by at least this much
/// lightness.
const MIN_CONTRAST: f32 = 0.16;

type Colour = [f32; 4];

/// Returns a colour for each live state, starting with state 1.
pub(crate) fn state_colours(rule: &Rule, palette: &Palette) -> Vec<[u8; 3]> {
    let [ash, sparse, dense, solid] = palette.density.map(Rgb::floats);
    let [faded, warm, fresh] = palette.heat.map(Rgb::floats);
    let highest = f32::from(rule.highest_state());
    let colour_of = |state: u8| match (rule.colour_of(state), rule.family()) {
        (Some([red, green, blue]), _) => {
            with_contrast(Rgb(u32::from_be_bytes([0, red, green, blue])).floats(), palette)
        }
        // The colours go round a wheel that starts and ends near the background, which suits states
        // that cycle.
        (None, Family::Table) => {
            let wheel = [ash, sparse, dense, solid, fresh, warm, faded];
            let inset = if highest < 8.0 { (1.5 / highest).min(0.3) } else { 0.0 };
            let turned = (1.0 - 2.0 * inset) * f32::from(state - 1) / (highest - 1.0).max(1.0);
            along_ramp(&wheel, inset + turned)
        }
        (None, _) if state == 1 => solid,
        // The dying states of a Generations rule cool like embers.
        (None, _) => {
            along_ramp(&[fresh, warm, faded, ash], (f32::from(state) - 1.2) / (highest - 0.8))
        }
    };
    let bytes =
        |colour: Colour| std::array::from_fn(|channel| (255.0 * colour[channel]).round() as u8);
    (1..=rule.highest_state()).map(colour_of).map(bytes).collect()
}

impl Scene {
    /// Returns the colours of the rule's states if they are shown, and if the rule chose any of them.
    pub fn colours_of_own(&self, rule: &Rule) -> Vec<[u8; 3]> {
        let has_own = (1..=rule.highest_state()).any(|state| rule.colour_of(state).is_some());
        let is_shown = rule.states() > 2 && self.shown_view() == Some(View::Cells);
        if has_own && is_shown { state_colours(rule, self.palette) } else { Vec::new() }
    }
}

fn lightness([red, green, blue, _]: Colour) -> f32 {
    0.3 * red + 0.55 * green + 0.15 * blue
}

/// Moves a colour away from the palette's background, since a table's colours were chosen for some
/// other one.
fn with_contrast(colour: Colour, palette: &Palette) -> Colour {
    let own = lightness(colour);
    let cell = palette.cell().floats();
    let wanted = lightness(palette.ground.floats())
        + if palette.is_light { -2.0 * MIN_CONTRAST } else { MIN_CONTRAST };
    let is_faint = if palette.is_light { own > wanted } else { own < wanted };
    if is_faint {
        mix_colours(colour, cell, (wanted - own) / (lightness(cell) - own))
    } else {
        colour
    }
}

#[test]
fn states_differ_from_each_other_and_from_the_ground() {
    for rule in ["Brian's Brain", "Star Wars", "Fireworks", "Cyclic14", "WireWorld"] {
        for palette in &super::PALETTES {
            let mut colours = state_colours(&rule.parse().unwrap(), palette);
            colours.push(palette.ground.bytes());
            for (index, ours) in colours.iter().enumerate() {
                let distance = |theirs: &[u8; 3]| (0..3).map(|c| ours[c].abs_diff(theirs[c])).max();
                let nearest = colours[..index].iter().filter_map(distance).min();
                assert!(nearest.is_none_or(|it| it >= 8), "{rule} in {}: {index}", palette.name);
            }
        }
    }
}
