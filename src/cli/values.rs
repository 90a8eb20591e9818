//! Parsers for the values of flags.

use crate::analysis::experiment::values::sides;
pub(super) use crate::analysis::experiment::values::{
    board_size, densities, density, seeds, sizes,
};
use crate::engine::EngineKind;
use crate::gpu::Backend;
use crate::io::format::B0Cells;
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, Edges};
use crate::life::numbers::parse_count;
use crate::life::soup::{SoupShape, Symmetry};
use crate::render::camera::{MIN_ZOOM, Pixels};
use crate::render::export::MAX_PICTURE_SIDE;
use crate::render::{PALETTES, Palette, View};
use crate::session::Preset;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::time::Duration;

/// The value of `--engine`, in which `None` stands for `auto`.
#[derive(Clone, Copy)]
pub(super) struct EngineChoice(pub Option<EngineKind>);

/// Makes a parser for one of a list of names, which the help and the completions then show.
fn choice<T: Clone + Send + Sync + 'static>(
    options: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(options.iter().map(|(name, _)| *name)).try_map(move |chosen| {
        let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        found.map(|(_, value)| value.clone()).ok_or("no such value")
    })
}

pub(super) fn backend() -> impl TypedValueParser<Value = Backend> {
    use Backend::{Dx12, Gl, Metal, Vulkan};
    choice(vec![("vulkan", Vulkan), ("metal", Metal), ("dx12", Dx12), ("gl", Gl), ("opengl", Gl)])
}

pub(super) fn engine() -> impl TypedValueParser<Value = EngineChoice> {
    let named = EngineKind::ALL.iter().map(|&kind| (kind.name(), EngineChoice(Some(kind))));
    choice([("auto", EngineChoice(None))].into_iter().chain(named).collect())
}

pub(super) fn b0_cells() -> impl TypedValueParser<Value = B0Cells> {
    choice(B0Cells::ALL.map(|reading| (reading.name(), reading)).into())
}

pub(super) fn edges() -> impl TypedValueParser<Value = Edges> {
    choice(Edges::ALL.map(|edges| (edges.name(), edges)).into())
}

pub(super) fn soup_shape() -> impl TypedValueParser<Value = SoupShape> {
    choice(SoupShape::ALL.map(|shape| (shape.name(), shape)).into())
}

pub(super) fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    choice(Symmetry::ALL.map(|symmetry| (symmetry.name(), symmetry)).into())
}

/// Accepts whatever spellings of a preset's name `--rule` does.
pub(super) fn preset(text: &str) -> Result<&'static Preset, &'static str> {
    let preset = text.parse().ok().as_ref().and_then(Preset::of_rule);
    preset.ok_or("there is no such preset; `teem rules` lists them")
}

pub(super) fn view() -> impl TypedValueParser<Value = View> {
    choice(View::ALL.map(|view| (view.name(), view)).into())
}

pub(super) fn palette() -> impl TypedValueParser<Value = &'static Palette> {
    choice(PALETTES.iter().map(|palette| (palette.name, palette)).collect())
}

pub(super) fn pixels(text: &str) -> Result<Pixels, String> {
    sides(text, MAX_PICTURE_SIDE).map(|[width, height]| Pixels::new(width, height))
}

pub(super) fn positive_count(text: &str) -> Result<u64, &'static str> {
    Some(parse_count(text)?).filter(|&count| count > 0).ok_or("expected a count of at least 1")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, above 0")
}

pub(super) fn zoom(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|zoom| (MIN_ZOOM..=1e6).contains(zoom))
        .ok_or("expected pixels per cell, from 1e-17 to 1e6")
}

pub(super) fn cell(text: &str) -> Result<CellPos, &'static str> {
    let coordinate = |text: &str| {
        text.trim().parse().ok().filter(|at| (-COORDINATE_LIMIT..=COORDINATE_LIMIT).contains(at))
    };
    let cell =
        text.split_once(',').and_then(|(x, y)| Some(CellPos::new(coordinate(x)?, coordinate(y)?)));
    cell.ok_or("expected two whole numbers such as 10,-4, less than 2^62 from the origin")
}
