//! Times saving a board to a file, and loading it again.

use super::Target::{AtLeast, AtMost};
use super::{Bench, golly, quickest, seconds, torus};
use crate::engine::Board;
use crate::io::files::{load, save};
use anyhow::Result;

impl Bench<'_> {
    /// Returns the seconds to save, and the seconds to load.
    fn round_trip(&self, side: u32, name: &str) -> Result<[f64; 2]> {
        let mut board = self.board(&torus(side)?)?;
        let path = self.path(name);
        let saving = quickest(3, || seconds(|| Ok(save(&board.read_pattern()?, &path)?)))?;
        drop(board);
        Ok([
            saving,
            quickest(3, || seconds(|| Ok(Board::new(&self.gpu, &load(&path)?).map(drop)?)))?,
        ])
    }
}

pub(super) fn files(bench: &mut Bench<'_>) -> Result<()> {
    let [saving, loading] = bench.round_trip(4096, "soup.rle")?;
    bench.note("4096x4096 soup as RLE: save", saving, "s")?;
    bench.note("  load", loading, "s")?;
    if bench.has_golly {
        let input = bench.path("soup.rle");
        let their_loading = golly::command_seconds((&input, crate::Rule::LIFE), 0, None, 3)?;
        let their_saving = golly::command_seconds(
            (&input, crate::Rule::LIFE),
            0,
            Some(&bench.path("theirs.rle")),
            3,
        )? - their_loading;
        bench.judge("  save, against bgolly", their_saving / saving, "times", AtLeast(1.0))?;
        bench.judge("  load, against bgolly", their_loading / loading, "times", AtLeast(1.0))?;
    }
    let [larger_saving, larger_loading] = bench.round_trip(12_953, "larger.rle")?;
    bench.judge("  ten times the cells: save", larger_saving / saving, "times", AtMost(12.0))?;
    bench.judge("  ten times the cells: load", larger_loading / loading, "times", AtMost(12.0))?;

    let native: f64 = bench.round_trip(16_384, "soup.teem")?.iter().sum();
    bench.note("16384x16384 soup as .teem: save and load", native, "s")?;
    let running = bench.stepping_seconds(&torus(16_384)?, 1000, 1)?;
    bench.judge(
        "  share of the time of 1,000 generations",
        100.0 * native / running,
        "%",
        AtMost(100.0),
    )
}
