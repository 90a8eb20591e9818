//! The pattern browser: the built-in library, the user's folders, Golly's collection and the Lexicon.

use super::files::{name_of, typed_path};
use super::ranking::{Rank, rank};
use crate::io::collection::{ADVICE, Entry, Machine, Term, machines, terms};
use crate::io::library::{self, PatternKind};
use crate::ui::action::Action;
use crate::ui::frame::Frame;
use crate::ui::widgets::{self, Choice};
use crate::viewer::{
    AppearanceCommand, ClipboardCommand, Command, FileCommand, Panel, PreviewSubject, Source,
};
use egui::{TextEdit, Ui, Vec2, vec2};
use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

const ROW_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Category {
    /// A search in this category covers every pattern.
    #[default]
    Showpieces,
    All,
    Kind(PatternKind),
    Files,
    Lexicon,
}

impl Category {
    fn label(self) -> &'static str {
        match self {
            Self::Showpieces => "showpieces",
            Self::All => "everything",
            Self::Kind(kind) => kind.label(),
            Self::Files => "files",
            Self::Lexicon => "Life Lexicon",
        }
    }
}

struct Item {
    key: String,
    title: String,
    detail: String,
    description: String,
    category: Category,
    source: Source,
    /// The first search fills this in.
    search_text: OnceCell<SearchText>,
}

/// An item's text in lower case. A file's name has no extension.
struct SearchText {
    name: String,
    rest: String,
}

impl Item {
    fn built_in(entry: &'static library::LibraryPattern) -> Self {
        let year = entry.year.map(|year| year.to_string());
        let credit = [Some(entry.kind.label().into()), entry.discoverer.clone(), year];
        Self {
            key: entry.name.clone(),
            title: entry.title.clone(),
            detail: Vec::from_iter(credit.into_iter().flatten()).join(", "),
            description: entry.description.clone(),
            category: Category::Kind(entry.kind),
            source: Source::Library(entry),
            search_text: OnceCell::new(),
        }
    }

    fn machine(machine: &'static Machine) -> Self {
        Self {
            title: machine.title.clone(),
            description: machine.description.clone(),
            category: Category::Showpieces,
            source: Source::Collection(Entry::Machine(machine)),
            ..Self::file(machine.path.clone())
        }
    }

    fn term(term: &'static Term) -> Self {
        Self {
            key: format!("lexicon {}", term.name),
            title: term.name.clone(),
            detail: format!("Lexicon: {}", term.definition.lines().next().unwrap_or_default()),
            description: String::new(),
            category: Category::Lexicon,
            source: Source::Collection(Entry::Term(term.main_entry())),
            search_text: OnceCell::new(),
        }
    }

    /// Returns the item's term, if it is one. A click then shows the definition.
    fn as_term(&self) -> Option<&'static Term> {
        if let Source::Collection(Entry::Term(term)) = self.source { Some(term) } else { None }
    }

    fn file(path: PathBuf) -> Self {
        Self {
            key: path.to_string_lossy().into(),
            title: name_of(&path),
            detail: path.parent().map(name_of).unwrap_or_default(),
            description: path.to_string_lossy().into(),
            category: Category::Files,
            source: Source::File(path),
            search_text: OnceCell::new(),
        }
    }

    fn rank(&self, query: &str) -> Option<Rank> {
        let Self { key, title, detail, description, category, .. } = self;
        let text = self.search_text.get_or_init(|| {
            let stem = title.split('.').next().unwrap_or_default();
            let name = if *category == Category::Files { stem } else { title }.to_lowercase();
            SearchText { name, rest: format!("{key} {detail} {description}").to_lowercase() }
        });
        rank(query, &text.name, &text.rest)
    }
}

/// The cached result of a search.
struct Matches {
    search: String,
    category: Category,
    /// Indices into `Library::items`, with the best match first.
    indices: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Library {
    items: Vec<Item>,
    matches: Option<Matches>,
    search: String,
    category: Category,
    /// The list of files that `items` was built from.
    listed: Option<Arc<[PathBuf]>>,
    new_folder: String,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        self.list_items(&frame.viewer.previews.found.lock().files.clone());
        let field = widgets::autofocus_field(ui, frame, &mut self.search, "Search patterns");
        ui.horizontal(|ui| {
            let menu = egui::ComboBox::from_id_salt("shelf").selected_text(self.category.label());
            let menu = menu.width(150.0).height(400.0).show_ui(ui, |ui| {
                let kinds = PatternKind::ALL.map(Category::Kind);
                let general = [Category::Showpieces, Category::All];
                for category in
                    general.into_iter().chain(kinds).chain([Category::Files, Category::Lexicon])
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

        self.matches.take_if(|it| it.search != self.search || it.category != self.category);
        let matches = self.matches.take().unwrap_or_else(|| self.find());
        let matches = &self.matches.insert(matches).indices;
        if matches.is_empty() {
            ui.weak("Nothing matches.");
            say_what_is_missing(ui);
        }
        if widgets::was_submitted(ui, &field)
            && let Some(&best) = matches.first()
        {
            let item = &self.items[best];
            frame.send(item.as_term().map_or(Command::Toggle(Panel::Library), |term| {
                AppearanceCommand::ShowTerm(term).into()
            }));
            if item.as_term().is_none_or(Term::has_pattern) {
                frame.send(FileCommand::Open(item.source.clone()));
            }
        }
        widgets::virtual_list(ui, matches.len(), ROW_HEIGHT, |ui, row| {
            show_item(ui, frame, &self.items[matches[row]])
        });
    }

    fn find(&self) -> Matches {
        let query = self.search.to_lowercase();
        let named = library::find(&self.search);
        let mut ranked = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            if [Category::Showpieces, Category::All, item.category].contains(&self.category) {
                let is_named = named.is_some_and(|entry| entry.name == item.key);
                let rank = if is_named { Some(Rank::Exact) } else { item.rank(&query) };
                ranked.extend(rank.map(|rank| (rank, index)));
            }
        }
        ranked.sort();
        let indices = ranked.into_iter().map(|(_, index)| index).collect();
        Matches { search: self.search.clone(), category: self.category, indices }
    }

    fn list_items(&mut self, files: &Arc<[PathBuf]>) {
        if !self.listed.replace(files.clone()).is_some_and(|listed| Arc::ptr_eq(&listed, files)) {
            let built_in = library::entries().iter().map(Item::built_in);
            let is_other = |path: &&PathBuf| machines().iter().all(|it| it.path != **path);
            let files = files.iter().filter(is_other).cloned().map(Item::file);
            let patterns = built_in.chain(machines().iter().map(Item::machine)).chain(files);
            self.items = patterns.chain(terms().iter().map(Item::term)).collect();
            self.matches = None;
        }
    }

    fn folders(&mut self, ui: &mut Ui, folders: &mut Vec<PathBuf>) {
        folders.retain(|folder| {
            let mut is_removed = false;
            ui.horizontal(|ui| {
                is_removed = ui.button("Remove").clicked();
                ui.add(egui::Label::new(folder.to_string_lossy()).truncate());
            });
            !is_removed
        });
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.new_folder).hint_text("A folder of patterns");
            let field = ui.add(field.desired_width(220.0));
            let folder = typed_path(&self.new_folder);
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
    Action::from(ClipboardCommand::Stamp(source)).labelled("Stamp it onto this board")
}

fn showpieces(ui: &mut Ui, frame: &mut Frame<'_>) {
    let entries = Vec::from_iter(library::showpieces());
    widgets::scroll_area(ui).show(ui, |ui| {
        say_what_is_missing(ui);
        installed_machines(ui, frame);
        widgets::grid(ui, entries.len(), 3, |ui, index, width| {
            let entry = entries[index];
            let source = Source::Library(entries[index]);
            let key = format!("showpiece {}", entry.name);
            let of = || PreviewSubject::Showpiece(entry);
            let picture = frame.preview(ui, Vec2::splat(width), &key, of).unwrap_or_default();
            let choice = Choice { title: &entry.title, picture, ..Choice::default() };
            let tile = choice.tile(ui, frame, width, stamp(source.clone()));
            if tile.on_hover_text(&entry.description).clicked() {
                frame.send(FileCommand::Open(source));
            }
        });
    });
}

fn say_what_is_missing(ui: &mut Ui) {
    let missing = match (machines().is_empty(), terms().is_empty()) {
        (false, false) => return,
        (true, true) => {
            "Golly's collection was not found, so its machines, its hundreds of patterns and the Life Lexicon are"
        }
        (true, false) => "Golly's machines are",
        (false, true) => "The Life Lexicon is",
    };
    ui.weak(format!("{missing} missing. {ADVICE}. Then start Teem again."));
}

fn installed_machines(ui: &mut Ui, frame: &mut Frame<'_>) {
    if machines().is_empty() {
        return;
    }
    widgets::section(ui, "Machines, from Golly");
    widgets::grid(ui, machines().len(), 3, |ui, index, width| {
        let machine = &machines()[index];
        let key = machine.path.to_string_lossy();
        let source = Source::Collection(Entry::Machine(machine));
        let of = || PreviewSubject::Pattern(source.clone());
        let picture = frame.preview(ui, Vec2::splat(width), &key, of).unwrap_or_default();
        let choice = Choice { title: &machine.title, picture, ..Choice::default() };
        let tile = choice.tile(ui, frame, width, stamp(source.clone()));
        if tile.on_hover_text(&machine.description).clicked() {
            frame.send(FileCommand::Open(source));
        }
    });
    widgets::section(ui, "Built in");
}

fn show_item(ui: &mut Ui, frame: &mut Frame<'_>, item: &Item) {
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - 46.0, ROW_HEIGHT);
        let has_cells = item.as_term().is_none_or(Term::has_pattern);
        let of = || PreviewSubject::Pattern(item.source.clone());
        let preview = if has_cells { frame.preview(ui, size, &item.key, of) } else { Ok(None) };
        let picture = preview.clone().unwrap_or_default();
        let choice =
            Choice { title: &item.title, detail: &item.detail, picture, is_selected: false };
        let row = choice.row(ui, size, Some(ROW_HEIGHT));
        let tip = preview.as_ref().err().unwrap_or(&item.description);
        if if tip.is_empty() { row } else { row.on_hover_text(tip) }.clicked() {
            match item.as_term() {
                Some(term) => frame.send(AppearanceCommand::ShowTerm(term)),
                None => frame.send(FileCommand::Open(item.source.clone())),
            }
        }
        if has_cells {
            stamp(item.source.clone()).show_icon(ui, frame);
        }
    });
}
