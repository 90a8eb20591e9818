//! The GPU that tests run on. Without one they fail; they never skip.

use crate::engine::{Board, EngineKind, Soup};
use crate::gpu::{Gpu, GpuOptions, Tuning};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::Rule;
use std::sync::LazyLock;

/// A device for a test that changes its tuning, fills its memory or breaks it.
pub fn own(max_memory: Option<u64>) -> Gpu {
    for_engine(Some(EngineKind::Gpu), max_memory)
}

/// With `None`, its boards choose their engine.
pub fn for_engine(engine: Option<EngineKind>, max_memory: Option<u64>) -> Gpu {
    let gpu =
        Gpu::open(&GpuOptions { max_memory, ..GpuOptions::default() }).unwrap_or_else(|error| {
            panic!("these tests need a GPU adapter, which scripts/test installs: {error}")
        });
    EngineKind::ask(engine, &gpu);
    gpu
}

/// Its boards stay on the GPU.
pub fn shared() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| own(None));
    &GPU
}

/// Its boards choose their engine, as they do for users.
pub fn choosing() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| for_engine(None, None));
    &GPU
}

/// What software, a large card and an integrated one get. The last has Direct3D's way of reading,
/// and no clock.
pub fn tunings() -> [Tuning; 3] {
    let guess = |kind| Tuning::guess(shared(), kind);
    let integrated = guess(wgpu::DeviceType::IntegratedGpu);
    [
        guess(wgpu::DeviceType::Cpu),
        guess(wgpu::DeviceType::DiscreteGpu),
        Tuning { samples_cells: true, uses_timestamps: false, ..integrated },
    ]
}

pub fn advance(pattern: &Pattern, generations: u64) -> Pattern {
    let mut board = Board::new(shared(), pattern).unwrap();
    board.step(generations).unwrap();
    board.read_pattern().unwrap()
}

pub fn pattern(cells: Cells, rule: Rule, grid: Grid) -> Pattern {
    Pattern { cells, rule, grid, ..Pattern::default() }
}

pub fn board(cells: &Cells, rule: Rule, grid: Grid) -> Board {
    Board::new(shared(), &pattern(cells.clone(), rule, grid)).unwrap()
}

pub fn torus_soup(side: u32, density: f64, seed: u64) -> Board {
    let grid = Grid::torus(side.into(), side.into()).unwrap();
    Board::random(shared(), &Soup { width: side, height: side, density, seed }, grid, Rule::LIFE)
        .unwrap()
}

pub fn cells_of(board: &mut Board) -> Cells {
    board.read_pattern().unwrap().cells
}

/// A library pattern's cells, with its centre moved to (x, y).
pub fn named(name: &str, x: i64, y: i64) -> Cells {
    crate::io::library::find(name).unwrap().pattern().cells.translated(CellPos::new(x, y))
}
