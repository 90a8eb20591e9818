//! Choosing a file to open, save or export. It works without a system dialog, which Linux may lack.

use super::Frame;
use super::widgets::{self, section};
use crate::io::files::collections::has_pattern_extension;
use crate::render::camera::Pixels;
use crate::render::export::LONGEST_SIDE;
use crate::viewer::{Command, ExportRequest, FilePurpose, Panel};
use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, TextEdit, Ui};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct FilePanel {
    /// The panel that the fields were last set up for.
    shown_for: Option<Panel>,
    folder: PathBuf,
    /// Each entry of `folder`, and whether it is a folder itself. `None` until it is read.
    entries: Option<Vec<(PathBuf, bool)>>,
    name: String,
    /// A file that exists, which the next click replaces.
    to_replace: Option<PathBuf>,
    export: Option<ExportRequest>,
}

/// A path as a user types it, perhaps from `~`.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let from_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| text.into())
}

impl FilePanel {
    pub fn close(&mut self) {
        self.shown_for = None;
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, panel: Panel) {
        let is_fresh = self.shown_for.replace(panel) != Some(panel);
        if is_fresh {
            self.set_up(panel);
        }
        if panel == Panel::Export {
            self.export_options(ui, frame.viewer.navigator.pixels);
        }
        ui.add(
            egui::Label::new(egui::RichText::new(self.folder.to_string_lossy()).weak()).truncate(),
        );
        let field = self.name_field(ui, is_fresh);
        ui.weak(match panel {
            Panel::Save => ".rle, .cells, .lif or .mc, with .gz if you like; .teem for huge boards",
            Panel::Export => ".png, .gif or .mp4",
            _ => "Or drop a file on the window.",
        });
        let typed = self.folder.join(typed_path(&self.name));
        let is_replacing = self.to_replace.as_ref() == Some(&typed);
        let verb = if is_replacing {
            "Replace that file".into()
        } else {
            format!("{} file", Command::Toggle(panel).describe().0)
        };
        let (is_confirmed, wants_dialog) = ui
            .horizontal(|ui| (ui.button(verb).clicked(), ui.button("System dialog").clicked()))
            .inner;
        if wants_dialog {
            frame.send(Command::ShowDialog(self.purpose(panel), typed.clone()));
        }
        if is_confirmed || widgets::was_submitted(ui, &field) {
            field.request_focus();
            if typed.is_dir() {
                self.enter(typed);
                self.name.clear();
            } else if panel != Panel::Open && typed.exists() && !is_replacing {
                self.to_replace = Some(typed);
            } else {
                self.choose(frame, panel, typed);
            }
        }
        if frame.viewer.documents.lacks_dialog {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "This system has no file dialog. It needs a desktop portal, or zenity.",
            );
        }
        self.list(ui, frame, panel);
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            frame.send(Command::Toggle(panel));
        }
    }

    fn set_up(&mut self, panel: Panel) {
        if self.folder.as_os_str().is_empty() {
            self.folder = std::env::current_dir().unwrap_or_default();
        }
        (self.entries, self.to_replace) = (None, None);
        self.name = match panel {
            Panel::Save => "board.rle".into(),
            Panel::Export => "board.png".into(),
            _ => String::new(),
        };
    }

    /// When the panel opens, typing replaces the suggested name.
    fn name_field(&mut self, ui: &mut Ui, is_fresh: bool) -> egui::Response {
        let id = egui::Id::unique("file name");
        // A card's first frame only measures it, and cannot take the focus.
        if ui.is_sizing_pass() {
            self.close();
        } else if is_fresh {
            let mut state = egui::text_edit::TextEditState::default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(self.name.len()),
            )));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.add(
            TextEdit::singleline(&mut self.name)
                .id(id)
                .hint_text("File name or path")
                .desired_width(f32::INFINITY),
        )
    }

    fn export_options(&mut self, ui: &mut Ui, pixels: Pixels) {
        let request = self.export.get_or_insert(ExportRequest { pixels, frames: 100, every: 1 });
        ui.horizontal(|ui| {
            ui.weak("Pixels");
            ui.add(DragValue::new(&mut request.pixels.width).range(1..=LONGEST_SIDE));
            ui.weak("by");
            ui.add(DragValue::new(&mut request.pixels.height).range(1..=LONGEST_SIDE));
        });
        ui.horizontal(|ui| {
            ui.weak("Film");
            ui.add(DragValue::new(&mut request.frames).range(1..=1_000_000).suffix(" frames"));
            ui.add(
                DragValue::new(&mut request.every)
                    .range(1..=1_000_000)
                    .suffix(" generations apart"),
            );
        });
    }

    fn enter(&mut self, folder: PathBuf) {
        (self.folder, self.entries) = (folder.canonicalize().unwrap_or(folder), None);
    }

    fn purpose(&self, panel: Panel) -> FilePurpose {
        match (panel, self.export) {
            (Panel::Export, Some(request)) => FilePurpose::Export(request),
            (Panel::Save, _) => FilePurpose::Save,
            _ => FilePurpose::Open,
        }
    }

    fn choose(&self, frame: &mut Frame<'_>, panel: Panel, path: PathBuf) {
        frame.send(Command::UseFile(self.purpose(panel), path));
    }

    fn list(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, panel: Panel) {
        let mut clicked = None;
        let mut entry = |ui: &mut Ui, path: &Path, is_folder: bool| {
            let name = path
                .components()
                .next_back()
                .map(|name| name.as_os_str().to_string_lossy())
                .unwrap_or_default();
            let button = egui::Button::selectable(
                false,
                format!("{name}{}", if is_folder { "/" } else { "" }),
            )
            .truncate();
            if ui.add(button).on_hover_text(path.to_string_lossy()).clicked() {
                clicked = Some((path.to_owned(), is_folder));
            }
        };
        if panel == Panel::Open && !frame.settings.recent_files.is_empty() {
            section(ui, "Recent");
            frame.settings.recent_files.iter().for_each(|path| entry(ui, path, false));
        }
        section(ui, "In this folder");
        let entries = self.entries.get_or_insert_with(|| entries_of(&self.folder));
        widgets::long_list(ui, entries.len(), 22.0, |ui, row| {
            entry(ui, &entries[row].0, entries[row].1)
        });
        match clicked {
            Some((folder, true)) => self.enter(folder),
            Some((file, _)) if panel == Panel::Open => self.choose(frame, panel, file),
            Some((file, _)) => {
                self.name = file.file_name().unwrap_or_default().to_string_lossy().into()
            }
            None => {}
        }
    }
}

/// The parent, then folders, then patterns.
fn entries_of(folder: &Path) -> Vec<(PathBuf, bool)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut entries: Vec<(PathBuf, bool)> =
        visible.map(|entry| (entry.path(), entry.path().is_dir())).collect();
    entries.retain(|(path, is_folder)| *is_folder || has_pattern_extension(path));
    entries.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    entries.insert(0, (folder.join(".."), true));
    entries
}
