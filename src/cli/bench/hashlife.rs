//! Times HashLife against Golly's, and `auto` against the best engine.

use super::Target::AtMost;
use super::races::{installed, race_all};
use super::{Bench, in_turns, seconds, soup};
use crate::engine::{Board, EngineKind};
use crate::io::{files, library};
use crate::life::geometry::Edges;
use crate::session::Origin;
use anyhow::{Context, Result};
use std::path::Path;

/// Golly's files, with the power of two of the generations that take it a second or so.
const RACES: [(&str, u32); 26] = [
    ("HashLife/broken-lines.mc", 20),
    ("HashLife/catacryst.mc", 19),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 15),
    ("HashLife/gotts-dots.mc", 19),
    ("HashLife/hashlife-oddity1.mc", 14),
    ("HashLife/hashlife-oddity2.mc", 14),
    ("HashLife/hexadecimal.mc.gz", 14),
    ("HashLife/jagged.mc", 19),
    ("HashLife/jagged2.mc", 17),
    ("HashLife/linear-propagator-p237228340.mc.gz", 20),
    ("HashLife/loafer-gun-p8388608-linear.mc.gz", 15),
    ("HashLife/logarithmic-width.mc", 23),
    ("HashLife/metacatacryst.mc", 19),
    ("HashLife/metapixel-galaxy.mc.gz", 15),
    ("HashLife/metapixel-p216-gun.mc.gz", 14),
    ("HashLife/metapixel-parity64.mc.gz", 14),
    ("HashLife/mosquito5.mc", 14),
    ("HashLife/nick-gotts-1.mc", 15),
    ("HashLife/nick-gotts-2.mc", 19),
    ("HashLife/puzzle.mc", 14),
    ("HashLife/ruler.mc", 31),
    ("HashLife/totalperiodic.mc", 18),
    ("HashLife/unlimited-novelty.mc", 14),
    ("HashLife/wedge-grow.mc", 20),
    ("Life/Miscellaneous/twinprimes.rle", 17),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 14),
];

pub(super) fn hashlife(bench: &mut Bench<'_>) -> Result<()> {
    race_all(bench, "Against Golly's HashLife", &RACES, "hashlife", [1.5, 0.7])?;
    if let Some(path) = installed("HashLife/metapixel-p216-gun.mc.gz") {
        load_and_draw(bench, &path)?;
    }

    let named = |name: &str| {
        library::find(name).map(|entry| Origin::from_library(entry, &[])).context("no such pattern")
    };
    choice(bench, "2048x2048 soup", &soup(2048, 2048, Edges::Infinite)?, 5000)?;
    choice(bench, "Gosper gun", &named("gosper-glider-gun")?, 30_000)?;
    choice(bench, "Acorn", &named("acorn")?, 30_000)?;
    match installed("Life/Breeders/breeder.lif") {
        Some(path) => choice(bench, "Breeder", &files::load(path)?.into(), 10_000),
        None => choice(bench, "Spacefiller", &named("spacefiller")?, 10_000),
    }
}

fn load_and_draw(bench: &mut Bench<'_>, path: &Path) -> Result<()> {
    let mut command = bench.teem("render")?;
    command.arg(path).arg("--out").arg(bench.path("gun.png"));
    let mut peak = None;
    let taken = seconds(|| super::memory::peak_of(&mut command).map(|found| peak = found))?;
    bench.judge("metapixel-p216-gun.mc.gz: start, load and draw", taken, "s", AtMost(2.5))?;
    peak.map_or(Ok(()), |peak| bench.judge("  resident", peak, "MiB", AtMost(400.0)))
}

fn choice(bench: &mut Bench<'_>, name: &str, origin: &Origin, generations: u64) -> Result<()> {
    let pattern = bench.board(origin)?.read_pattern()?;
    let on = |engine: Option<EngineKind>| {
        let mut board = Board::new(bench.context.with_engine(engine), &pattern)?;
        seconds(|| Ok(board.step(generations)?))
    };
    let mut sides =
        [Some(EngineKind::Gpu), Some(EngineKind::Cpu), Some(EngineKind::HashLife), None]
            .map(|engine| move || on(engine));
    let [on_gpu, on_cpu, on_hashlife, automatic] =
        in_turns(2, sides.each_mut().map(|side| side as &mut dyn FnMut() -> Result<f64>))?;
    bench.note(format!("{name}, {generations} generations: GPU"), on_gpu, "s")?;
    bench.note("  CPU", on_cpu, "s")?;
    bench.note("  HashLife", on_hashlife, "s")?;
    let allowed = 1.3 * on_gpu.min(on_cpu).min(on_hashlife) + 0.2;
    bench.judge("  auto", automatic, "s", AtMost((allowed * 1e3).floor() / 1e3))
}
