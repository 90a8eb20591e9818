//! Tours: captions, camera moves and speeds over the live board, read from `assets/tours`.

use super::{Speed, Viewer};
use crate::engine::Soup;
use crate::io::library;
use crate::life::geometry::{CellPos, CellRect, Edges};
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::Rule;
use crate::render::View;
use crate::session::Origin;
use serde::Deserialize;
use std::sync::LazyLock;

macro_rules! tour_files {
    ($($name:literal),+) => { [$(include_str!(concat!("../../assets/tours/", $name, ".toml"))),+] };
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tour {
    pub name: String,
    pub title: String,
    #[serde(rename = "stop")]
    pub stops: Vec<Stop>,
}

/// One caption, and what happens under it. `docs/window.md` describes the fields.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stop {
    pub caption: String,
    pub seconds: f64,
    board: Option<Setting>,
    look: Option<[i64; 3]>,
    #[serde(default)]
    fly: f64,
    #[serde(default)]
    speed: f64,
    until: Option<u64>,
    #[serde(default)]
    view: View,
    #[serde(default)]
    marks: bool,
    butterfly: Option<[i64; 2]>,
    #[serde(default)]
    rarest: bool,
    #[serde(default)]
    pub labels: Vec<(String, i64, i64)>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Setting {
    Grid(String),
    Patterns(Vec<(String, i64, i64)>),
    Gate(String, Vec<bool>),
    Soup(Soup),
}

pub(crate) fn tours() -> &'static [Tour] {
    static TOURS: LazyLock<[Tour; 5]> = LazyLock::new(|| {
        tour_files!("rules", "zoo", "soup", "butterfly", "computer")
            .map(|text| toml::from_str(text).expect("the tours are valid"))
    });
    &*TOURS
}

impl Setting {
    fn origin(&self) -> Origin {
        let entry = |name: &str| library::find(name).expect("tours use patterns that exist");
        match self {
            Self::Grid(text) => {
                crate::io::format::read_text(text).expect("tours' grids are valid").into()
            }
            Self::Gate(name, inputs) => Origin::from_library(entry(name), inputs),
            Self::Soup(soup) => Origin::soup(
                *soup,
                Edges::Torus.grid(soup.width, soup.height).expect("tours' soups are small"),
                Rule::LIFE,
            ),
            Self::Patterns(placed) => {
                let mut cells = Cells::new();
                placed.iter().for_each(|(name, x, y)| {
                    cells.add(&entry(name).pattern().cells.translated(CellPos::new(*x, *y)))
                });
                Pattern { cells, ..Pattern::default() }.into()
            }
        }
    }
}

pub(crate) struct TourPlayer {
    pub tour: &'static Tour,
    pub index: usize,
    pub elapsed: f64,
    /// The user has the mouse, or has paused.
    pub is_paused: bool,
    /// What the census found, for the caption.
    find: Option<String>,
    /// To put back afterwards.
    view_before: View,
}

impl TourPlayer {
    pub fn stop(&self) -> &'static Stop {
        &self.tour.stops[self.index]
    }

    pub fn caption(&self) -> String {
        self.stop().caption.replace("{find}", self.find.as_deref().unwrap_or("..."))
    }
}

impl Viewer {
    pub(super) fn start_tour(&mut self, tour: &'static Tour) {
        self.end_tour();
        (self.panel, self.ghost, self.selection, self.tool) = (None, None, None, super::Tool::Pan);
        self.tour = Some(TourPlayer {
            tour,
            index: 0,
            elapsed: 0.0,
            is_paused: false,
            find: None,
            view_before: self.view,
        });
        self.begin_stop();
    }

    pub(super) fn end_tour(&mut self) {
        if let Some(player) = self.tour.take() {
            (self.view, self.shows_marks, self.playback.stop_at) =
                (player.view_before, false, None);
        }
    }

    /// The board runs on, while the captions and the camera wait.
    pub(super) fn interrupt_tour(&mut self) {
        if let Some(player) = &mut self.tour {
            player.is_paused = true;
        }
    }

    pub(super) fn toggle_tour(&mut self) {
        let Some(player) = &mut self.tour else { return };
        player.is_paused ^= true;
        if player.is_paused {
            self.playback.is_running = false;
        } else {
            let (stops, index) = (&player.tour.stops, player.index);
            let seconds = (stops[index].fly - player.elapsed).max(1.0);
            self.look(
                stops[..=index]
                    .iter()
                    .rev()
                    .find_map(|stop| stop.look)
                    .filter(|_| !stops[index].rarest),
                seconds,
            );
            self.playback.is_running = stops[index].speed > 0.0;
        }
    }

    pub(super) fn next_stop(&mut self) {
        let Some(player) = &mut self.tour else { return };
        if player.index + 1 == player.tour.stops.len() {
            return self.end_tour();
        }
        // Skipping ahead must not leave the board short of what the next caption describes.
        let reached = player.stop().until;
        (player.index, player.elapsed, player.is_paused) = (player.index + 1, 0.0, false);
        if let Some(generation) =
            reached.filter(|&until| player.stop().board.is_none() && self.status.generation < until)
        {
            self.seek(generation);
        }
        self.begin_stop();
    }

    pub(super) fn tick_tour(&mut self, seconds: f64) {
        let is_waiting = self.labelled_tasks().next().is_some();
        let Some(player) = self.tour.as_mut().filter(|player| !player.is_paused && !is_waiting)
        else {
            return;
        };
        player.elapsed += seconds;
        let stop = player.stop();
        if player.elapsed >= stop.seconds
            && stop.until.is_none_or(|until| self.status.generation >= until)
        {
            self.next_stop();
        }
    }

    fn begin_stop(&mut self) {
        let Some(stop) = self.tour.as_ref().map(TourPlayer::stop) else { return };
        match &stop.board {
            Some(setting) => self.open_origin(setting.origin(), |viewer| viewer.play(stop)),
            None => self.play(stop),
        }
    }

    fn play(&mut self, stop: &'static Stop) {
        if !self.tour.as_ref().is_some_and(|player| std::ptr::eq(player.stop(), stop)) {
            return;
        }
        (self.view, self.shows_marks) = (stop.view, stop.marks);
        (self.playback.is_running, self.playback.stop_at) = (stop.speed > 0.0, stop.until);
        if stop.speed > 0.0 {
            self.playback.speed = Speed::Limited(stop.speed);
        }
        self.look(stop.look, stop.fly);
        if let Some([x, y]) = stop.butterfly {
            self.start_butterfly(CellPos::new(x, y));
        }
        if stop.rarest {
            self.take_census(|viewer| viewer.visit_rarest(stop.fly));
        }
    }

    fn look(&mut self, look: Option<[i64; 3]>, seconds: f64) {
        if let Some([x, y, height]) = look {
            self.navigator.fly_to(
                CellRect::centred(height * 8 / 5, height).translated(CellPos::new(x, y)),
                seconds,
            );
            if seconds == 0.0 {
                self.navigator.arrive();
            }
        }
    }

    fn visit_rarest(&mut self, seconds: f64) {
        let (Some(census), Some(player)) = (self.census.result.clone(), &mut self.tour) else {
            return;
        };
        // Among the equally rare, something that moves and has a name makes the best ending.
        let appeal = |kind: &&crate::analysis::census::Kind| {
            (
                std::cmp::Reverse(kind.count()),
                kind.period > 1,
                kind.name.is_some(),
                kind.shape.population(),
            )
        };
        let Some(kind) = census.kinds.iter().max_by_key(appeal) else { return };
        let total: u64 = census.kinds.iter().map(crate::analysis::census::Kind::count).sum();
        player.find = Some(format!(
            "{}, {} in {}",
            kind.title(),
            kind.count(),
            crate::life::numbers::grouped(total)
        ));
        self.visit(kind.apgcode.clone(), seconds);
    }
}
