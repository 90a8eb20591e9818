//! The flags of each command. Scripts depend on these names: add to them, but never change one.

use super::tour::{TourChoice, TourName};
use super::values;
use crate::gpu::Backend;
use crate::io::disk::InputFiles;
use crate::io::format::B0Cells;
use crate::life::geometry::{CellPos, Edges};
use crate::life::numbers::parse_count;
use crate::life::soup::{SoupShape, Symmetry};
use crate::memory::Bytes;
use crate::render::camera::Pixels;
use crate::render::{Palette, View};
use crate::session::{Preset, Speed};
use crate::tour::is_tour_file;
use clap::{Args, value_parser};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args, Clone)]
#[command(next_help_heading = "GPU")]
pub(super) struct GpuArguments {
    /// Cap on the memory of boards, on all engines together, such as 512M or 8G
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<Bytes>,
    /// Use the adapter whose name contains this
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
    /// Use this graphics API
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::backend())]
    pub backend: Option<Backend>,
}

#[derive(Args, Clone, Copy)]
pub(super) struct EngineArguments {
    /// What steps the cells; auto measures the engines and keeps the fastest
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = values::engine())]
    pub engine: values::EngineChoice,
    /// The most threads that step cells [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Args, Clone)]
pub(super) struct ShapingArguments {
    /// How the soup's density varies; --soup is then the highest [default: uniform]
    #[arg(long, value_name = "SHAPE", ignore_case = true, value_parser = values::soup_shape())]
    pub soup_shape: Option<SoupShape>,
    /// An image, stretched over the soup, whose brightness multiplies the density
    #[arg(long, value_name = "FILE")]
    pub soup_image: Option<PathBuf>,
    /// Make the soup exactly symmetric; C4 and D8 need a square
    #[arg(long, value_name = "GROUP", ignore_case = true, value_parser = values::symmetry())]
    pub symmetry: Option<Symmetry>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub(super) struct BoardArguments {
    /// A file, - for standard input, a name from `teem patterns` or Golly's collection, or an apgcode [default: a soup]
    #[arg(value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["soup", "soup_shape", "soup_image", "symmetry"])]
    pub pattern: Option<PathBuf>,
    /// Size in cells: WxH, or N for a square
    #[arg(long, value_name = "WxH", value_parser = values::board_size)]
    pub size: Option<[u32; 2]>,
    /// What lies beyond the sides [default: torus with a size, else infinite]
    #[arg(long, ignore_case = true, value_parser = values::edges())]
    pub edges: Option<Edges>,
    /// Such as B36/S23, a name from `teem rules`, or a .rule file; then perhaps a grid, as :T100,80
    #[arg(long)]
    pub rule: Option<String>,
    /// Fill the board at random: 0.5, or 50%
    #[arg(long, value_name = "DENSITY", value_parser = values::density, allow_negative_numbers = true)]
    pub soup: Option<f64>,
    /// Give the soup's cells any of the rule's states, at random [default: state 1]
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true, conflicts_with = "pattern")]
    pub soup_states: Option<String>,
    #[command(flatten)]
    pub shaping: ShapingArguments,
    /// A rule from `teem rules`, with the start that shows it best
    #[arg(long, value_name = "NAME", value_parser = values::preset, conflicts_with_all = ["pattern", "rule"])]
    pub preset: Option<&'static Preset>,
    /// The same seed, size and density always give the same soup [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Turn each cell into an OTCA metapixel: a machine in Life, 2048 cells a side, that acts as that cell
    #[arg(long)]
    pub metafy: bool,
    /// Run a History or Super file under its full rule, with every state
    #[arg(long)]
    pub markings: bool,
    /// The pattern to open from a zip that holds several, by its name or its path in the zip
    #[arg(long, value_name = "NAME", requires = "pattern")]
    pub entry: Option<String>,
    /// How to read an RLE of an odd generation under B0 without S8: Golly's are inverted
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = values::b0_cells())]
    pub b0_cells: Option<B0Cells>,
    #[command(flatten)]
    pub stepping: EngineArguments,
    #[command(flatten)]
    pub gpu: GpuArguments,
    /// The files that have been read to make the board.
    #[arg(skip)]
    pub inputs: InputFiles,
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub(super) struct LengthArguments {
    /// Advance exactly N generations, such as 5000, 2^40 or 1e9 [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub gens: Option<u64>,
    /// Stop where the board becomes empty or repeats; --gens is then the upper bound
    #[arg(long)]
    pub until_stable: bool,
}

#[derive(Args, Clone)]
pub(super) struct WindowArguments {
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// Generations a second, such as 60 or 2^30; max; or faster, to keep speeding up [default: 60]
    #[arg(long, value_name = "N|max|faster")]
    pub speed: Option<Speed>,
    /// What to show [default: cells]
    #[arg(long, ignore_case = true, value_parser = values::view())]
    pub view: Option<View>,
    /// Play a tour: a .toml file, or a built-in one
    #[arg(long, value_name = "FILE|NAME", value_parser = TourName, conflicts_with_all = BOARD)]
    pub tour: Option<TourChoice>,
    /// Close the window this long after its first frame
    #[arg(long, value_name = "N", value_parser = values::seconds, allow_negative_numbers = true)]
    pub seconds: Option<Duration>,
    /// As the window closes, print the board and the rates of frames and generations as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub board: BoardArguments,
}

impl BoardArguments {
    /// Says whether any flag says how to fill a soup, which asks for one.
    pub fn describes_soup(&self) -> bool {
        let ShapingArguments { soup_shape, soup_image, symmetry } = &self.shaping;
        let shaping = [soup_shape.is_some(), soup_image.is_some(), symmetry.is_some()];
        self.soup.is_some() || self.soup_states.is_some() || shaping.contains(&true)
    }

    /// Says whether any flag besides the pattern describes the board.
    pub fn has_flags(&self) -> bool {
        let Self { size, edges, rule, preset, seed, .. } = self;
        let given =
            [size.is_some(), edges.is_some(), rule.is_some(), preset.is_some(), seed.is_some()];
        given.contains(&true) || self.describes_soup() || self.metafy
    }
}

impl WindowArguments {
    /// Says whether no flag describes the board, or how to show it.
    pub fn is_plain(&self) -> bool {
        let showing = [self.paused, self.speed.is_some(), self.view.is_some(), self.tour.is_some()];
        self.board.pattern.is_none() && !self.board.has_flags() && !showing.contains(&true)
    }

    /// A file that is dropped on the program's icon arrives as the pattern, even if it is a tour.
    pub fn chosen_tour(&self) -> Option<TourChoice> {
        match &self.board.pattern {
            Some(path) if is_tour_file(path) && !self.board.has_flags() => {
                Some(TourChoice::File(path.clone()))
            }
            _ => self.tour.clone(),
        }
    }
}

/// These flags conflict with `--tour`, because a tour has its own boards.
const BOARD: [&str; 12] = [
    "pattern",
    "size",
    "edges",
    "rule",
    "preset",
    "soup",
    "soup_states",
    "soup_shape",
    "soup_image",
    "symmetry",
    "seed",
    "metafy",
];

#[derive(Args)]
pub(super) struct RunArguments {
    /// Print or log every Nth generation, the first and the last included
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    pub every: Option<u64>,
    /// Print the cells, as rows of # and . (and 2 to 9, A to Z and + for higher states)
    #[arg(long)]
    pub print: bool,
    /// Log the population of each generation
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Draw the population over time, as a .png or an .svg
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Save the result: .rle, .cells, .lif, .mc or .npy, each with optional .gz, or .teem
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub length: LengthArguments,
    #[command(flatten)]
    pub board: BoardArguments,
}

#[derive(Args)]
pub(super) struct RenderArguments {
    /// A .png, .gif or .mp4
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Size of the picture
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = values::pixels)]
    pub pixels: Pixels,
    /// The cell in the middle
    #[arg(long, alias = "centre", value_name = "X,Y", allow_hyphen_values = true, value_parser = values::cell)]
    pub center: Option<CellPos>,
    /// Pixels per cell; below 1 is zoomed out [default: fit]
    #[arg(long, value_name = "Z", value_parser = values::zoom, allow_negative_numbers = true)]
    pub zoom: Option<f64>,
    /// The cell in the middle of a film's last frame
    #[arg(long, alias = "centre-to", value_name = "X,Y", allow_hyphen_values = true, value_parser = values::cell)]
    pub center_to: Option<CellPos>,
    /// The zoom of a film's last frame
    #[arg(long, value_name = "Z", value_parser = values::zoom, allow_negative_numbers = true)]
    pub zoom_to: Option<f64>,
    /// What to show
    #[arg(long, default_value = "cells", ignore_case = true, value_parser = values::view())]
    pub view: View,
    /// The colours [default: midnight, or a tour's own]
    #[arg(long, value_parser = values::palette())]
    pub palette: Option<&'static Palette>,
    /// Film this many frames, from where --gens ends. Without it, the run itself is filmed
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    pub frames: Option<u64>,
    /// Film every Nth generation [default: 1]
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    pub every: Option<u64>,
    /// Frames a second [default: 25 for a GIF, 30 for an MP4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=240))]
    pub fps: Option<u32>,
    /// Film a tour, with its captions: a .toml file, or a built-in one
    #[arg(long, value_name = "FILE|NAME", value_parser = TourName, conflicts_with_all = BOARD)]
    #[arg(conflicts_with_all = ["center_to", "zoom_to"])]
    #[arg(conflicts_with_all = ["gens", "until_stable", "every", "center", "zoom", "view"])]
    pub tour: Option<TourChoice>,
    #[command(flatten)]
    pub length: LengthArguments,
    #[command(flatten)]
    pub board: BoardArguments,
}

#[derive(Args)]
pub(super) struct SweepArguments {
    /// Such as 1..100, with both ends
    #[arg(long, value_name = "A..B", value_parser = values::seeds)]
    pub seeds: RangeInclusive<u64>,
    /// Write a row for each board; - is standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Draw the results as a .png or an .svg
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Also give a row for every Nth generation, and plot density against time
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    pub every: Option<u64>,
    /// Print the rows as a JSON list
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub length: LengthArguments,
    #[command(flatten)]
    pub boards: SweptArguments,
}

// The full path of `Vec` tells clap that one value is a whole list.
#[derive(Args)]
#[command(next_help_heading = "Boards")]
pub(super) struct SweptArguments {
    /// Sizes, such as 64,128x96 or 32..256:32 [default: 4096]
    #[arg(long, value_name = "LIST", value_parser = values::sizes)]
    pub size: Option<std::vec::Vec<[u32; 2]>>,
    /// Densities, such as 10%,20% or 5%..95%:5% [default: 50%]
    #[arg(long, value_name = "LIST", value_parser = values::densities)]
    pub soup: Option<std::vec::Vec<f64>>,
    /// As for `teem run`; it may be repeated [default: Life]
    #[arg(long)]
    pub rule: Vec<String>,
    /// What lies beyond the sides [default: torus]
    #[arg(long, ignore_case = true, value_parser = values::edges())]
    pub edges: Option<Edges>,
    /// Give the soups' cells any of the rule's states, at random [default: state 1]
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true)]
    pub soup_states: Option<String>,
    #[command(flatten)]
    pub shaping: ShapingArguments,
    #[command(flatten)]
    pub stepping: EngineArguments,
    #[command(flatten)]
    pub gpu: GpuArguments,
}

#[derive(Args)]
pub(super) struct CensusArguments {
    /// Add up the soups of all these seeds, such as 1..100
    #[arg(long, value_name = "A..B", value_parser = values::seeds, conflicts_with_all = ["pattern", "seed", "metafy"])]
    pub seeds: Option<RangeInclusive<u64>>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub length: LengthArguments,
    #[command(flatten)]
    pub board: BoardArguments,
}

#[derive(Args)]
pub(super) struct BenchArguments {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Run only these sections
    #[arg(long, value_name = "SECTION", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Compare with lifelib, through the program that scripts/build-lifelib-timer makes
    #[arg(long, value_name = "FILE")]
    pub lifelib: Option<PathBuf>,
    #[command(flatten)]
    pub gpu: GpuArguments,
}

#[derive(Args)]
pub(super) struct DoctorArguments {
    /// Check every kind of rule, grid and tuning, and time dense soups; it takes up to two minutes
    #[arg(long)]
    pub full: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub gpu: GpuArguments,
}
