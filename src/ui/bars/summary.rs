//! The card that sums up the board in plain words.

use crate::life::numbers::{counted, grouped, in_words, percent};
use crate::session::{Status, rule_name};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::layout::MARGIN;
use crate::ui::widgets::{Card, warning};
use crate::viewer::{BoardCommand, Command, Panel, Viewer};
use egui::{Align2, Context, Label, RichText, vec2};

const WIDTH: f32 = 290.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let viewer = frame.viewer;
    let status = &frame.viewer.board.status;
    let card = Card::new("summary", Align2::LEFT_TOP, vec2(MARGIN, MARGIN));
    card.show(ctx, |ui| {
        ui.horizontal_top(|ui| {
            ui.add_space(8.0);
            ui.vertical(|ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add_space(2.0);
                ui.add(Label::new(RichText::new(headline(status)).size(14.5)).truncate());
                ui.add(Label::new(RichText::new(viewer.board_name()).size(12.0).weak()).truncate());
                if let Some(text) = settling_text(viewer) {
                    warning(ui, &text);
                }
                if let Some(cells) = status.differing_cells {
                    warning(ui, &format!("The two futures differ in {}", counted(cells, "cell")));
                    Action::from(BoardCommand::EndButterfly).show(ui, frame);
                }
                ui.add_space(2.0);
            });
            Action::from(Command::Toggle(Panel::Details)).show_icon(ui, frame);
        });
    });
}

fn headline(status: &Status) -> String {
    let rule = rule_name(&status.rule);
    let population = status.population;
    if !status.compared.is_empty() {
        return format!("{} boards side by side", status.split().boards);
    } else if !status.grid.is_finite() {
        return format!("{rule} · endless board · {} alive", in_words(population));
    }
    let share = percent(population as f64 / status.area as f64);
    let cells = if status.area == 1 { "cell" } else { "cells" };
    format!("{rule} · {} {cells} · {share} alive", in_words(status.area))
}

fn settling_text(viewer: &Viewer) -> Option<String> {
    let status = &viewer.board.status;
    let settled = viewer.settling.of(status).filter(|it| it.generation() <= status.generation)?;
    let preposition = if settled.onset.is_some() { "at" } else { "by" };
    let when = format!("{preposition} generation {}", grouped(settled.generation()));
    Some(match (status.population, settled.escaping_ships, settled.onset) {
        (0, ..) if settled.onset.is_none_or(|onset| onset.is_from_start) => return None,
        (0, ..) => format!("Died out {when}"),
        (_, 0, Some(onset)) if onset.period > 1 => {
            format!("Settled {when}, period {}", grouped(onset.period))
        }
        (_, 0, _) => format!("Settled {when}"),
        (_, ships, _) => format!("Settled {when}, {} leaving", counted(ships as u64, "ship")),
    })
}
