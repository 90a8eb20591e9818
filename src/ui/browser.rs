//! The pattern browser: the built-in library, the user's folders, and Golly's collection.

use super::Frame;
use super::previews::Previews;
use super::widgets::{self, Action};
use crate::io::library::{self, Kind};
use crate::viewer::{Command, Source};
use egui::{TextEdit, Ui, vec2};
use std::path::PathBuf;
use std::sync::Arc;

const ROW_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shelf {
    #[default]
    All,
    Kind(Kind),
    Files,
}

impl Shelf {
    fn label(self) -> &'static str {
        match self {
            Self::All => "everything",
            Self::Kind(kind) => kind.label(),
            Self::Files => "files",
        }
    }
}

struct Item {
    key: String,
    title: String,
    detail: String,
    description: String,
    /// All of the above, in lower case.
    searchable: String,
    shelf: Shelf,
    source: Source,
}

impl Item {
    fn new(
        key: String,
        [title, detail, description]: [String; 3],
        shelf: Shelf,
        source: Source,
    ) -> Self {
        let searchable = format!("{key} {title} {detail} {description}").to_lowercase();
        Self { key, title, detail, description, searchable, shelf, source }
    }

    fn built_in(entry: &'static library::Entry) -> Self {
        let credit = [
            Some(entry.kind.label().into()),
            entry.discoverer.clone(),
            entry.year.map(|year| year.to_string()),
        ];
        let detail = Vec::from_iter(credit.into_iter().flatten()).join(", ");
        Self::new(
            entry.name.clone(),
            [entry.title.clone(), detail, entry.description.clone()],
            Shelf::Kind(entry.kind),
            Source::Library(entry),
        )
    }

    fn file(path: PathBuf) -> Self {
        let name = |path: Option<&std::path::Path>| {
            path.and_then(|path| path.file_name())
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let full = path.to_string_lossy().into_owned();
        Self::new(
            full.clone(),
            [name(Some(&path)), name(path.parent()), full],
            Shelf::Files,
            Source::File(path),
        )
    }
}

#[derive(Default)]
pub(super) struct Browser {
    items: Vec<Item>,
    /// Indices into `items`, and the search and shelf that they are for.
    matches: Option<(String, Shelf, Vec<usize>)>,
    search: String,
    shelf: Shelf,
    /// The files that `items` has.
    listed: Option<Arc<[PathBuf]>>,
    new_folder: String,
    previews: Previews,
}

impl Browser {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        self.list_items(&frame.viewer.shelf.files);
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(170.0));
            egui::ComboBox::from_id_salt("shelf")
                .selected_text(self.shelf.label())
                .width(120.0)
                .height(400.0)
                .show_ui(ui, |ui| {
                    for shelf in [Shelf::All]
                        .into_iter()
                        .chain(Kind::ALL.map(Shelf::Kind))
                        .chain([Shelf::Files])
                    {
                        ui.selectable_value(&mut self.shelf, shelf, shelf.label());
                    }
                });
        });
        ui.collapsing("Your folders", |ui| self.folders(ui, &mut frame.settings.pattern_folders));

        let is_current = |(search, shelf, _): &(String, Shelf, _)| {
            *search == self.search && *shelf == self.shelf
        };
        let found = self
            .matches
            .take()
            .filter(is_current)
            .unwrap_or_else(|| (self.search.clone(), self.shelf, self.find()));
        let (_, _, matches) = self.matches.insert(found);
        if matches.is_empty() {
            ui.weak("Nothing matches.");
        }
        widgets::long_list(ui, matches.len(), ROW_HEIGHT, |ui, row| {
            show_item(ui, frame, &self.items[matches[row]], &mut self.previews)
        });
    }

    fn find(&self) -> Vec<usize> {
        let search = self.search.to_lowercase();
        let is_match = |item: &Item| {
            [Shelf::All, item.shelf].contains(&self.shelf)
                && search.split_whitespace().all(|word| item.searchable.contains(word))
        };
        let mut found: Vec<usize> =
            (0..self.items.len()).filter(|&index| is_match(&self.items[index])).collect();
        found.sort_by_cached_key(|&index| {
            !self.items[index].title.to_lowercase().contains(search.trim())
        });
        found
    }

    fn list_items(&mut self, files: &Arc<[PathBuf]>) {
        if !self.listed.replace(files.clone()).is_some_and(|listed| Arc::ptr_eq(&listed, files)) {
            let built_in = library::entries().iter().map(Item::built_in);
            self.items = built_in.chain(files.iter().cloned().map(Item::file)).collect();
            self.matches = None;
        }
    }

    fn folders(&mut self, ui: &mut Ui, folders: &mut Vec<PathBuf>) {
        folders.retain(|folder| {
            let row = ui.horizontal(|ui| {
                (
                    ui.button("Remove").clicked(),
                    ui.add(egui::Label::new(folder.to_string_lossy()).truncate()),
                )
            });
            !row.inner.0
        });
        ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.new_folder)
                    .hint_text("A folder of patterns")
                    .desired_width(220.0),
            );
            let folder = super::file_panel::typed_path(&self.new_folder);
            let is_usable =
                !self.new_folder.is_empty() && folder.is_dir() && !folders.contains(&folder);
            let is_asked = ui.add_enabled(is_usable, egui::Button::new("Add")).clicked()
                || widgets::was_submitted(ui, &field);
            if is_asked && is_usable {
                folders.push(folder);
                self.new_folder.clear();
            }
        });
    }
}

fn show_item(ui: &mut Ui, frame: &mut Frame<'_>, item: &Item, previews: &mut Previews) {
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - 68.0, ROW_HEIGHT);
        let is_hovered = ui.rect_contains_pointer(egui::Rect::from_min_size(ui.cursor().min, size));
        let picture = previews.get(ui.ctx(), frame, &item.key, &item.source, is_hovered);
        let row = widgets::picture_row(
            ui,
            size,
            picture.clone().unwrap_or_default(),
            [&item.title, &item.detail],
            false,
        );
        if row.on_hover_text(picture.as_ref().err().unwrap_or(&item.description)).clicked() {
            frame.send(Command::Open(item.source.clone()));
        }
        Action::from(Command::Stamp(item.source.clone())).labelled("Stamp").show(ui, frame);
    });
}
