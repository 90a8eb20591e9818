//! The key that says what the colours of the present view mean.

use crate::annotation::colour;
use crate::life::rule::{Rule, RuleKind};
use crate::render::{Rgb, Scene, View, state_colours};
use egui::{Color32, Rect, RichText, Sense, Ui, vec2};

/// A strip of colours, and what it stands for.
struct Entry {
    colours: Vec<Color32>,
    meaning: String,
}

fn entries(scene: &Scene, rule: &Rule) -> Vec<Entry> {
    let entry = |colours: &[Rgb], meaning: &str| Entry {
        colours: colours.iter().copied().map(colour).collect(),
        meaning: meaning.into(),
    };
    let [ash, sparse, dense, solid] = scene.palette.density;
    let [faded, warm, fresh] = scene.palette.heat;
    match scene.shown_view() {
        None => vec![entry(&[sparse], "The same in both futures"), entry(&[warm], "Different")],
        Some(View::Activity) => {
            vec![entry(&[sparse], "Settled"), entry(&[faded, warm, fresh], "Changing")]
        }
        Some(View::Trails) => {
            vec![entry(&[sparse], "Settled"), entry(&[fresh, warm, faded], "Moving, and its trail")]
        }
        Some(View::Age) => vec![entry(&[fresh, warm, faded, sparse], "Newborn to old")],
        Some(View::Cells) if rule.states() > 2 => states(scene, rule),
        Some(View::Cells) if scene.camera.zoom >= 1.0 => vec![entry(&[solid], "Alive")],
        Some(View::Cells) => vec![entry(&[ash, sparse, dense, solid], "Sparse to dense")],
    }
}

fn states(scene: &Scene, rule: &Rule) -> Vec<Entry> {
    let colours = state_colours(rule, scene.palette).into_iter();
    let mut colours =
        Vec::from_iter(colours.map(|[red, green, blue]| Color32::from_rgb(red, green, blue)));
    if matches!(rule.kind(), RuleKind::Table(_)) {
        return vec![Entry { colours, meaning: format!("States 1 to {}", rule.highest_state()) }];
    }
    let dying = Entry { colours: colours.split_off(1), meaning: "Dying".into() };
    vec![Entry { colours, meaning: "Alive".into() }, dying]
}

pub(super) fn show(ui: &mut Ui, scene: &Scene, rule: &Rule) {
    for Entry { colours, meaning } in entries(scene, rule) {
        let width = (9.0 * colours.len() as f32).min(72.0);
        let (strip, _) = ui.allocate_exact_size(vec2(width, 9.0), Sense::hover());
        let size = vec2(width / colours.len() as f32, strip.height());
        for (index, fill) in colours.into_iter().enumerate() {
            let corner = strip.min + vec2(index as f32 * size.x, 0.0);
            ui.painter().rect_filled(Rect::from_min_size(corner, size), 0, fill);
        }
        ui.label(RichText::new(meaning).size(11.5));
        ui.add_space(6.0);
    }
}
