//! The panel for choosing a file to open, save or export. It needs no system dialog, which Linux
//! may lack.

use super::export::ExportOptions;
use crate::io::files::{self, collections::has_pattern_extension};
use crate::tour::{BuiltInTour, Tour, is_tour_file, tours};
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, section};
use crate::viewer::{FileCommand, FilePurpose, Panel, Viewer};
use egui::Ui;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The panels that `FilePanel` shows.
pub(super) const PANELS: [Panel; 6] =
    [Panel::Open, Panel::Save, Panel::Export, Panel::ExportGraph, Panel::SaveTour, Panel::FilmTour];

#[derive(Clone)]
struct FolderEntry {
    path: PathBuf,
    is_folder: bool,
}

#[derive(Default)]
pub(super) struct FilePanel {
    /// The panel that the fields were last set up for.
    shown_for: Option<Panel>,
    folder: PathBuf,
    /// The contents of `folder`, or `None` until it has been read.
    entries: Option<Vec<FolderEntry>>,
    name: String,
    /// The reason that the board or the tour cannot be saved to its own file.
    overwrite_problem: Option<String>,
    /// An existing file that the user was warned about, and that the next click replaces.
    to_replace: Option<PathBuf>,
    export: ExportOptions,
    /// The tour to film.
    tour: Arc<Tour>,
    /// The reason that the tour which was last picked could not be loaded.
    tour_problem: Option<String>,
}

/// Returns the path that the user typed, with a leading `~/` expanded.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let from_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| text.into())
}

impl FilePanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, panel: Panel) {
        if panel == Panel::FilmTour {
            self.choose_tour(ui, frame.viewer);
        }
        if panel == Panel::Export {
            self.export.show_preview(ui, frame);
        }
        let is_export = matches!(panel, Panel::Export | Panel::FilmTour);
        if is_export {
            self.export.show_format(ui, frame.viewer, &mut self.name, panel == Panel::FilmTour);
        }
        if panel == Panel::Export {
            self.export.show_timing(ui, &self.name);
        }
        if let Some(overwrite_problem) = &self.overwrite_problem {
            widgets::warning(ui, &format!("Choose another name, because {overwrite_problem}."));
        }
        let folder = egui::RichText::new(self.folder.to_string_lossy()).weak();
        ui.add(egui::Label::new(folder).truncate());
        let field = widgets::autofocus_field(ui, frame, &mut self.name, "File name or path");
        if !is_export {
            ui.weak(match panel {
                Panel::Save => ".rle, .cells, .lif, .mc or .npy; .teem for huge boards",
                Panel::SaveTour => ".toml, with every board and rule inside",
                Panel::ExportGraph => ".csv, with the generations that the graph has sampled",
                _ if frame.viewer.documents.takes_drops => "Or drop a file on the window.",
                _ => "RLE, macrocell, plain text, a list of coordinates, and more",
            });
        }
        let typed = self.typed(frame.viewer, panel);
        let is_replacing = self.to_replace.as_ref() == Some(&typed);
        let verb = match panel {
            _ if is_replacing => "Replace that file",
            Panel::Save | Panel::SaveTour => "Save file",
            Panel::Export | Panel::ExportGraph | Panel::FilmTour => "Export file",
            _ => "Open file",
        };
        let mut is_confirmed = widgets::was_submitted(ui, &field);
        ui.horizontal(|ui| {
            is_confirmed |= ui.add(egui::Button::new(verb).selected(true)).clicked();
            if ui.button("System dialog").clicked() {
                frame.send(FileCommand::ShowDialog(
                    self.purpose(frame.viewer, panel),
                    typed.clone(),
                ));
            }
        });
        if is_confirmed {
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
            let text = "This system has no file dialog. It needs a desktop portal, or zenity.";
            widgets::warning(ui, text);
        }
        if !is_export {
            self.list(ui, frame, panel);
        }
    }

    /// Suggests a folder and a name. A name that was just refused is kept, for the user to correct.
    pub fn set_up(&mut self, panel: Panel, viewer: &Viewer) {
        self.entries = None;
        self.to_replace = None;
        self.overwrite_problem = match panel {
            Panel::Save => viewer.documents.own_files.overwrite_problem(&viewer.board.status),
            Panel::SaveTour => viewer.own_tour.file().and_then(|file| file.overwrite_problem()),
            _ => None,
        };
        let is_again = self.shown_for.replace(panel) == Some(panel);
        if is_again && viewer.documents.failed_path == Some(self.typed(viewer, panel)) {
            return;
        }
        self.export.set_up(viewer);
        let own = match panel {
            Panel::SaveTour | Panel::FilmTour => viewer.own_tour.file().map(|file| file.path),
            _ => viewer.documents.own_files.path(&viewer.board.status),
        };
        let own = own.as_deref();
        if panel == Panel::FilmTour {
            let playing = viewer.tour.as_ref().map(|player| &player.tour);
            let chosen = playing.or(own_tour(viewer)).cloned();
            self.tour = chosen.or_else(|| tours()[0].load().ok()).unwrap_or_default();
            self.tour_problem = None;
        }
        let default_stem =
            if matches!(panel, Panel::SaveTour | Panel::FilmTour) { "tour" } else { "board" };
        if let Some(folder) = own.and_then(Path::parent) {
            self.folder = folder.into();
        } else if self.folder.as_os_str().is_empty() {
            // The Finder starts programs in the root folder, where nothing can be saved.
            let working = std::env::current_dir().ok().filter(|folder| folder.parent().is_some());
            self.folder = working.or_else(std::env::home_dir).unwrap_or_default();
        }
        let stem = own
            .and_then(Path::file_stem)
            .map_or(default_stem.into(), |stem| stem.to_string_lossy());
        self.name = match (panel, own) {
            (Panel::Save, Some(path)) if self.overwrite_problem.is_some() => {
                name_of(&files::free_name_beside(path, "rle"))
            }
            (Panel::SaveTour, Some(path)) if self.overwrite_problem.is_some() => {
                name_of(&files::free_name_beside(path, "toml"))
            }
            (Panel::Save, Some(path)) => name_of(path),
            (Panel::Save, None) => format!("{stem}.rle"),
            (Panel::Export, _) => format!("{stem}.png"),
            (Panel::ExportGraph, _) => format!("{stem}.csv"),
            (Panel::SaveTour, _) => format!("{stem}.toml"),
            (Panel::FilmTour, _) => format!("{stem}.gif"),
            _ => String::new(),
        };
    }

    fn typed(&self, viewer: &Viewer, panel: Panel) -> PathBuf {
        self.purpose(viewer, panel).complete(self.folder.join(typed_path(&self.name)))
    }

    fn choose_tour(&mut self, ui: &mut Ui, viewer: &Viewer) {
        let list = egui::ComboBox::from_label("Tour").width(280.0).truncate();
        list.selected_text(self.tour.title.clone()).show_ui(ui, |ui| {
            let mut is_picked =
                |title: &str| ui.selectable_label(title == self.tour.title, title).clicked();
            let own = own_tour(viewer).filter(|tour| is_picked(&tour.title)).cloned().map(Ok);
            let built_in = tours().iter().filter(|tour| is_picked(&tour.title)).last();
            if let Some(picked) = own.or(built_in.map(BuiltInTour::load)) {
                self.tour_problem =
                    picked.map(|tour| self.tour = tour).err().map(|it| format!("{it:#}"));
            }
        });
        if let Some(problem) = &self.tour_problem {
            widgets::warning(ui, problem);
        }
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = dunce::canonicalize(&folder).unwrap_or(folder);
        self.entries = None;
    }

    fn purpose(&self, viewer: &Viewer, panel: Panel) -> FilePurpose {
        match panel {
            Panel::Export => FilePurpose::Export(self.export.request(viewer, &self.name)),
            Panel::FilmTour => FilePurpose::FilmTour(self.tour.clone(), self.export.pixels(viewer)),
            Panel::Save => FilePurpose::Save,
            Panel::ExportGraph => FilePurpose::Graph,
            Panel::SaveTour => FilePurpose::SaveTour,
            _ => FilePurpose::Open,
        }
    }

    fn choose(&self, frame: &mut Frame<'_>, panel: Panel, path: PathBuf) {
        frame.send(FileCommand::UseFile(self.purpose(frame.viewer, panel), path));
    }

    fn list(&mut self, ui: &mut Ui, frame: &mut Frame<'_>, panel: Panel) {
        let mut clicked = None;
        let mut show = |ui: &mut Ui, entry: &FolderEntry| {
            let name = entry.path.components().next_back().map(|name| name.as_os_str());
            let slash = if entry.is_folder { "/" } else { "" };
            let label = format!("{}{slash}", name.unwrap_or_default().to_string_lossy());
            let button = egui::Button::selectable(false, label).truncate();
            if ui.add(button).on_hover_text(entry.path.to_string_lossy()).clicked() {
                clicked = Some(entry.clone());
            }
        };
        if panel == Panel::Open && !frame.settings.recent_files.is_empty() {
            section(ui, "Recent");
            for path in &frame.settings.recent_files {
                show(ui, &FolderEntry { path: path.clone(), is_folder: false });
            }
        }
        section(ui, "In this folder");
        let entries = self.entries.get_or_insert_with(|| entries_of(&self.folder));
        widgets::virtual_list(ui, entries.len(), 22.0, |ui, row| show(ui, &entries[row]));
        match clicked {
            Some(entry) if entry.is_folder => self.enter(entry.path),
            Some(entry) if panel == Panel::Open => self.choose(frame, panel, entry.path),
            Some(entry) => self.name = name_of(&entry.path),
            None => {}
        }
    }
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn own_tour(viewer: &Viewer) -> Option<&Arc<Tour>> {
    Some(viewer.own_tour.editor.tour()).filter(|tour| !tour.stops.is_empty())
}

/// Lists the parent of `folder`, then its subfolders, then its patterns and tours.
fn entries_of(folder: &Path) -> Vec<FolderEntry> {
    let listing = std::fs::read_dir(folder)
        .inspect_err(|error| log::warn!("cannot list {}: {error}", folder.display()));
    let paths = listing.into_iter().flatten().flatten().map(|entry| entry.path());
    let visible = paths.filter(|path| !name_of(path).starts_with('.'));
    let mut entries: Vec<_> =
        visible.map(|path| FolderEntry { is_folder: path.is_dir(), path }).collect();
    let is_png = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    entries.retain(|it| {
        it.is_folder
            || has_pattern_extension(&it.path)
            || is_png(&it.path)
            || is_tour_file(&it.path)
    });
    entries.sort_by(|a, b| b.is_folder.cmp(&a.is_folder).then_with(|| a.path.cmp(&b.path)));
    entries.insert(0, FolderEntry { path: folder.join(".."), is_folder: true });
    entries
}
