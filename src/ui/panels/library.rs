//! The pattern browser: the built-in library, the user's folders, and Golly's collection.

use super::ranking::{Rank, rank};
use crate::io::library::{self, Kind};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets;
use crate::viewer::{Command, Panel, Previewed, Source, machines};
use egui::{TextEdit, Ui, Vec2, vec2};
use std::path::PathBuf;
use std::sync::Arc;

const ROW_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Category {
    /// A search in this category covers every pattern.
    #[default]
    Showpieces,
    All,
    Kind(Kind),
    Files,
}

impl Category {
    fn label(self) -> &'static str {
        match self {
            Self::Showpieces => "showpieces",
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
    searchable: [String; 2],
    category: Category,
    source: Source,
}

impl Item {
    fn new(
        key: String,
        [title, detail, description]: [String; 3],
        category: Category,
        source: Source,
    ) -> Self {
        let name = if category == Category::Files {
            title.split('.').next().unwrap_or("")
        } else {
            &title
        };
        let searchable = [name, &format!("{key} {detail} {description}")].map(str::to_lowercase);
        Self { key, title, detail, description, searchable, category, source }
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
            Category::Kind(entry.kind),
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
            Category::Files,
            Source::File(path),
        )
    }
}

#[derive(Default)]
pub(super) struct Library {
    items: Vec<Item>,
    matches: Option<(String, Category, Vec<usize>)>,
    search: String,
    category: Category,
    /// The list of files that `items` was built from.
    listed: Option<Arc<[PathBuf]>>,
    new_folder: String,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        self.list_items(&frame.viewer.shelf.files);
        let field = widgets::autofocus_field(ui, frame, &mut self.search, "Search patterns");
        ui.horizontal(|ui| {
            let menu = egui::ComboBox::from_id_salt("shelf").selected_text(self.category.label());
            let menu = menu.width(150.0).height(400.0).show_ui(ui, |ui| {
                let kinds = Kind::ALL.map(Category::Kind);
                for category in [Category::Showpieces, Category::All]
                    .into_iter()
                    .chain(kinds)
                    .chain([Category::Files])
                {
                    ui.selectable_value(&mut self.category, category, category.label());
                }
            });
            widgets::named(menu.response, "Shelf");
            if self.category == Category::Showpieces
                && ui.button(format!("All {}", self.items.len())).clicked()
            {
                self.category = Category::All;
            }
            if ui.selectable_label(self.category == Category::Files, "Your folders").clicked() {
                self.category = Category::Files;
            }
        });
        if self.category == Category::Files {
            self.folders(ui, &mut frame.settings.pattern_folders);
        }
        if self.category == Category::Showpieces && self.search.trim().is_empty() {
            return showpieces(ui, frame);
        }

        let is_current = |(search, category, _): &(String, Category, _)| {
            *search == self.search && *category == self.category
        };
        let found = self
            .matches
            .take()
            .filter(is_current)
            .unwrap_or_else(|| (self.search.clone(), self.category, self.find()));
        let (_, _, matches) = self.matches.insert(found);
        if matches.is_empty() {
            ui.weak("Nothing matches.");
        }
        if let Some(&best) = matches.first().filter(|_| widgets::was_submitted(ui, &field)) {
            frame.send(Command::Toggle(Panel::Library));
            frame.send(Command::Open(self.items[best].source.clone()));
        }
        widgets::virtual_list(ui, matches.len(), ROW_HEIGHT, |ui, row| {
            show_item(ui, frame, &self.items[matches[row]])
        });
    }

    fn find(&self) -> Vec<usize> {
        let (search, named) = (self.search.to_lowercase(), library::find(&self.search));
        let rank_of = |item: &Item| match &item.searchable {
            _ if ![Category::Showpieces, Category::All, item.category].contains(&self.category) => {
                None
            }
            _ if named.is_some_and(|entry| entry.name == item.key) => Some(Rank::Exact),
            [name, rest] => rank(&search, name, rest),
        };
        let ranks =
            self.items.iter().enumerate().filter_map(|(index, item)| Some((rank_of(item)?, index)));
        let mut ranks = Vec::from_iter(ranks);
        ranks.sort();
        ranks.into_iter().map(|(_, index)| index).collect()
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
            let folder = super::files::typed_path(&self.new_folder);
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

fn stamp(source: Source) -> Action {
    Action::from(Command::Stamp(source)).labelled("Stamp it onto this board")
}

fn showpieces(ui: &mut Ui, frame: &mut Frame<'_>) {
    let entries = Vec::from_iter(library::showpieces());
    widgets::scroll_area(ui).show(ui, |ui| {
        installed_machines(ui, frame);
        widgets::grid(ui, entries.len(), 3, |ui, index, width| {
            let (entry, source) = (entries[index], Source::Library(entries[index]));
            let (key, of) = (format!("showpiece {}", entry.name), || Previewed::Showpiece(entry));
            let picture = frame.preview(ui, Vec2::splat(width), &key, of).unwrap_or_default();
            let tile = widgets::tile(
                ui,
                frame,
                width,
                (picture, &entry.title, false),
                stamp(source.clone()),
            );
            if tile.on_hover_text(&entry.description).clicked() {
                frame.send(Command::Open(source));
            }
        });
    });
}

fn installed_machines(ui: &mut Ui, frame: &mut Frame<'_>) {
    if machines().is_empty() {
        return;
    }
    widgets::section(ui, "Machines, from Golly");
    widgets::grid(ui, machines().len(), 3, |ui, index, width| {
        let machine = &machines()[index];
        let (key, source) = (machine.path.to_string_lossy(), Source::File(machine.path.clone()));
        let of = || Previewed::Pattern(source.clone());
        let picture = frame.preview(ui, Vec2::splat(width), &key, of).unwrap_or_default();
        let tile = widgets::tile(ui, frame, width, (picture, machine.title, false), stamp(source));
        if tile.on_hover_text(machine.description).clicked() {
            frame.send(Command::StartMachine(machine));
        }
    });
    widgets::section(ui, "Built in");
}

fn show_item(ui: &mut Ui, frame: &mut Frame<'_>, item: &Item) {
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - 46.0, ROW_HEIGHT);
        let picture =
            frame.preview(ui, size, &item.key, || Previewed::Pattern(item.source.clone()));
        let texture = picture.clone().unwrap_or_default();
        let row = widgets::row(ui, size, Some(texture), [&item.title, &item.detail], false);
        if row.on_hover_text(picture.as_ref().err().unwrap_or(&item.description)).clicked() {
            frame.send(Command::Open(item.source.clone()));
        }
        stamp(item.source.clone()).show_icon(ui, frame);
    });
}
