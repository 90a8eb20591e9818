//! Times Golly's machines with many states, and rules with a long range.

use super::races::race_all;
use super::{Bench, seconds};
use crate::engine::{Board, EngineKind};
use crate::life::geometry::Grid;
use crate::life::soup::Soup;
use anyhow::Result;

/// These are all the files of WireWorld, Loops and Self-Rep that can keep Golly busy for half a
/// second, each with the power of two of the generations that do.
const ON_THE_PLANE: [(&str, u32); 23] = [
    ("Loops/Evoloop-finite.rle", 14),
    ("Loops/Evoloop.rle", 14),
    ("Loops/Langtons-Loops.rle", 21),
    ("Loops/SDSR-Loop.rle", 13),
    ("Loops/Tempesti-Loop.rle", 17),
    ("Self-Rep/Banks/Banks-II-demo.rle", 26),
    ("Self-Rep/Banks/Banks-III-demo.rle", 30),
    ("Self-Rep/Banks/Banks-IV-constructor.rle.gz", 21),
    ("Self-Rep/Codd/Goucher-replicator.mc.gz", 21),
    ("Self-Rep/Codd/echo-switch-demo.rle", 23),
    ("Self-Rep/Devore/Devore-rep.rle", 23),
    ("Self-Rep/JvN/Boustrophedon-replicator.rle", 13),
    ("Self-Rep/JvN/Hutton-replicator.rle", 15),
    ("Self-Rep/JvN/JvN-loop-replicator.rle.gz", 9),
    ("Self-Rep/JvN/N-compressed-replicator.rle", 21),
    ("Self-Rep/JvN/NP-mutation.rle.gz", 22),
    ("Self-Rep/JvN/NP-replicator.rle.gz", 22),
    ("Self-Rep/JvN/codon4-auto-retract.rle", 23),
    ("Self-Rep/JvN/codon5-auto-retract.rle", 23),
    ("Self-Rep/JvN/partial-constructor.mc.gz", 14),
    ("Self-Rep/JvN/small-JvN-self-replicator.rle", 14),
    ("Self-Rep/JvN/sphinx.mc.gz", 21),
    ("WireWorld/primes.mc", 20),
];

/// Golly cannot leap on a board with edges, so these would flatter the mean of the others.
const WITH_EDGES: [(&str, u32); 11] = [
    ("WireWorld/NickGardner.mcl", 19),
    ("WireWorld/NylesHeise.mcl", 17),
    ("WireWorld/circuit.mcl", 19),
    ("WireWorld/clocks.mcl", 19),
    ("WireWorld/flip-flop.mcl", 20),
    ("WireWorld/gate-AND.mcl", 20),
    ("WireWorld/gate-NOT.mcl", 20),
    ("WireWorld/gate-OR.mcl", 20),
    ("WireWorld/gate-XOR.mcl", 20),
    ("WireWorld/memory-cell.mcl", 20),
    ("WireWorld/unary-multiplier.mcl", 15),
];

const LONG_RANGES: [(&str, u32); 3] = [
    ("Larger-than-Life/R100-NN-bug.rle", 8),
    ("Larger-than-Life/R100-alien-bug.rle", 11),
    ("Larger-than-Life/R500-alien-bug.rle", 6),
];

pub(super) fn machines(bench: &mut Bench<'_>) -> Result<()> {
    race_all(bench, "Many states on the plane, against Golly", &ON_THE_PLANE, "auto", [1.2, 0.6])?;
    race_all(bench, "WireWorld with dead edges, against Golly", &WITH_EDGES, "auto", [1.2, 0.6])
}

pub(super) fn ranges(bench: &mut Bench<'_>) -> Result<()> {
    race_all(bench, "Ranges 100 and 500, against Golly", &LONG_RANGES, "auto", [1.0, 1.0])?;
    for shape in ["M", "N", "C"] {
        for range in [20, 100, 500] {
            for (engine, side) in [(EngineKind::Cpu, 4096), (EngineKind::Gpu, 1024)] {
                // Every cell survives, so the board stays dense.
                let rule = format!("R{range},C0,S0-{},B,N{shape}", 2 * range * range);
                let soup = Soup { width: side, height: side, density: 0.3, seed: 1 };
                let grid = Grid::torus(side.into(), side.into())?;
                let mut board =
                    Board::random(bench.context.with_engine(engine), &soup, grid, rule.parse()?)?;
                board.step(1)?;
                let nanoseconds =
                    1e9 * seconds(|| Ok(board.step(2)?))? / (2.0 * f64::from(side).powi(2));
                let name = format!("Range {range}, N{shape}, {side}x{side}, {}", engine.title());
                bench.note(name, nanoseconds, "ns/cell")?;
            }
        }
    }
    Ok(())
}
