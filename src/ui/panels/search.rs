//! The prompt that finds and runs any command, or goes to a generation or a cell.

use super::ranking::rank;
use crate::io::library;
use crate::ui::action::{glyph, key_text};
use crate::ui::frame::Frame;
use crate::ui::icons;
use crate::ui::layout::BELOW_TOP_ROW;
use crate::ui::widgets::{self, Card};
use crate::viewer::{Command, Destination, FileCommand, Panel, PlaybackCommand, Source, Viewer};
use egui::{Align2, Atom, AtomExt, Button, Context, Key, Modifiers, RichText, Ui, vec2};

const WIDTH: f32 = 540.0;
const ROWS: usize = 7;

#[derive(Default)]
pub(super) struct Search {
    text: String,
    chosen: usize,
}

struct Match {
    command: Command,
    title: String,
    detail: &'static str,
}

impl Search {
    pub fn show(&mut self, ctx: &Context, frame: &mut Frame<'_>, panel: Panel) {
        let viewer = frame.viewer;
        let offset = vec2(0.0, BELOW_TOP_ROW);
        let card = Card::new("search", Align2::CENTER_TOP, offset).padded(8);
        card.on_top(ctx).show(ctx, |ui| {
            ui.set_width(WIDTH);
            let pressed =
                |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            self.chosen =
                (self.chosen + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp));
            let is_search = panel == Panel::Search;
            let hint = if is_search {
                "Search commands, rules, tours and patterns"
            } else {
                "A generation, or a cell"
            };
            let field = widgets::autofocus_field(ui, frame, &mut self.text, hint);
            let destination = Destination::read(&self.text, &viewer.board.status);
            let place =
                |to: &Destination| Match { command: to.command(), title: to.label(), detail: "" };
            let mut found = Vec::from_iter(destination.iter().map(place));
            if is_search {
                found.extend(commands_for(&self.text.to_lowercase(), viewer));
            }
            self.chosen = if field.changed() { 0 } else { self.chosen.min(found.len().max(1) - 1) };
            if found.is_empty()
                && let Err(advice) = &destination
            {
                ui.weak(if is_search { "Nothing matches." } else { advice });
            }
            let mut run = widgets::was_submitted(ui, &field).then_some(self.chosen);
            if run.is_some() && found.is_empty() {
                field.request_focus();
            }
            ui.spacing_mut().item_spacing.y = 2.0;
            let first = self.chosen.saturating_sub(ROWS - 1);
            for (index, row) in found.iter().enumerate().skip(first).take(ROWS) {
                if show_row(ui, row, index == self.chosen) {
                    run.get_or_insert(index);
                }
            }
            if let Some(row) = run.and_then(|index| found.get(index)) {
                frame.send(Command::Toggle(panel));
                frame.send(row.command.clone());
            }
        });
    }
}

fn commands_for(query: &str, viewer: &Viewer) -> impl Iterator<Item = Match> {
    let mut ranked: Vec<_> = Vec::new();
    let mut offer = |command: Command, title: &str, detail: &'static str, topic: &str| {
        let rank = rank(query, &title.to_lowercase(), &format!("{detail} {topic}").to_lowercase());
        ranked.extend(rank.map(|rank| (rank, Match { command, title: title.into(), detail })));
    };
    for topic in Command::by_topic() {
        let is_pointless =
            |command: &Command| matches!(command, Command::Toggle(Panel::Search) | Command::Cancel);
        for command in
            topic.commands.into_iter().filter(|it| viewer.is_available(it) && !is_pointless(it))
        {
            let description = command.describe();
            let is_pause = matches!(command, Command::Playback(PlaybackCommand::RunOrPause))
                && viewer.playback.is_running;
            let title = if is_pause { "Pause" } else { description.label };
            offer(command, title, description.purpose, topic.name);
        }
    }
    let entries = if query.trim().is_empty() { &[] } else { library::entries() };
    for entry in entries {
        let open = FileCommand::Open(Source::Library(entry)).into();
        offer(open, &entry.title, entry.kind.label(), &entry.name);
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, found)| found)
}

/// Shows one match, and says whether it was clicked.
fn show_row(ui: &mut Ui, found: &Match, is_chosen: bool) -> bool {
    let faint = |text: &str| {
        if is_chosen { RichText::new(text) } else { RichText::new(text).weak() }.size(12.0)
    };
    let key = found.command.describe().keys.first().map_or(String::new(), |key| key_text(key));
    let detail = if found.detail == found.title { "" } else { found.detail };
    let icon = glyph(icons::for_command(&found.command), 14.0).atom_size(vec2(16.0, 16.0));
    let content = (icon, found.title.as_str(), faint(detail), Atom::grow(), faint(&key));
    let button = Button::selectable(is_chosen, content).gap(9.0).min_size(vec2(WIDTH, 28.0));
    widgets::named(ui.add(button), &found.title).clicked()
}
