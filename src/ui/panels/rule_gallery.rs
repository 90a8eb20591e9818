//! A gallery of small boards that each run a different rule.

use crate::life::rule::Rule;
use crate::render::Thumbnail;
use crate::session::rule_name;
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::thumbnails;
use crate::ui::widgets::{self, Choice};
use crate::viewer::rule_gallery::{GalleryBoard, Rows, SIDE};
use crate::viewer::{BoardCommand, ExperimentCommand};
use egui::{TextureHandle, Ui};

#[derive(Default)]
pub(super) struct RuleGalleryPanel {
    textures: Vec<TextureHandle>,
    revision: Option<u64>,
}

fn picture(rows: &Rows) -> Thumbnail {
    let shades = rows.iter().flat_map(|row| (0..SIDE).map(move |x| 255 * (row >> x & 1) as u8));
    let states = vec![1; SIDE * SIDE];
    Thumbnail { size: [SIDE; 2], shades: shades.collect(), states, rule: Rule::LIFE }
}

/// Describes the one neighbour count in which two rules differ, such as `+B6`.
fn change(from: &Rule, to: &Rule) -> String {
    let describe = |half: char, from: u16, to: u16| {
        let sign = if to > from { '+' } else { '−' };
        if from == to {
            String::new()
        } else {
            format!("{sign}{half}{}", (from ^ to).trailing_zeros())
        }
    };
    describe('B', from.birth_mask(), to.birth_mask())
        + &describe('S', from.survival_mask(), to.survival_mask())
}

impl RuleGalleryPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let gallery = &frame.viewer.experiments.gallery;
        let palette = frame.viewer.palette();
        ui.ctx().request_repaint_after_secs(0.05);
        if self.revision.replace(gallery.revision) != Some(gallery.revision) {
            let ink = ui.visuals().hyperlink_color;
            let upload = |GalleryBoard { rows, .. }: &GalleryBoard| {
                thumbnails::upload(ui.ctx(), &picture(rows), palette, ink)
            };
            self.textures = gallery.boards.iter().map(upload).collect();
        }
        ui.horizontal(|ui| {
            Action::from(ExperimentCommand::ShowNearbyRules).show(ui, frame);
            Action::from(ExperimentCommand::ShowRandomRules).show(ui, frame);
            let around = gallery
                .centre
                .as_ref()
                .map(|rule| format!("The neighbours of {}. ", rule_name(rule)));
            ui.weak(format!("{}A click opens one at full size.", around.unwrap_or_default()));
        });
        widgets::scroll_area(ui).show(ui, |ui| {
            widgets::grid(ui, gallery.boards.len(), 6, |ui, index, width| {
                let rule = gallery.boards[index].rule.clone();
                let change =
                    gallery.centre.as_ref().map(|centre| format!("{}  ", change(centre, &rule)));
                let title = format!("{}{}", change.unwrap_or_default(), rule_name(&rule));
                let apply = Action::from(BoardCommand::SetRule(rule.clone()))
                    .labelled("Apply to this board");
                let picture = Some(self.textures[index].id());
                let choice = Choice { title: &title, picture, ..Choice::default() };
                if choice.tile(ui, frame, width, apply).clicked() {
                    frame.send(BoardCommand::Explore(rule));
                }
            });
        });
    }
}
