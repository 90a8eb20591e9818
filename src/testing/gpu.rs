//! The GPU that tests run on. Without one they fail; they never skip.

use crate::engine::{Board, Context, EngineKind};
use crate::gpu::{Gpu, GpuOptions, Tuning};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use std::sync::LazyLock;

/// Opens a device for a test that changes its tuning, fills its memory or breaks it.
pub fn own(max_memory: Option<u64>) -> Context {
    let context = Context::new(&GpuOptions { max_memory, ..GpuOptions::default() });
    if let Err(error) = context.gpu() {
        panic!("these tests need a GPU adapter, which scripts/test installs: {error}")
    }
    context.with_engine(EngineKind::Gpu)
}

/// Returns a context that all tests share, whose boards stay on the GPU.
pub fn shared() -> &'static Context {
    static CONTEXT: LazyLock<Context> = LazyLock::new(|| own(None));
    &CONTEXT
}

/// Returns a context on the same device whose boards choose their engine, as they do for users.
pub fn choosing() -> &'static Context {
    static CONTEXT: LazyLock<Context> = LazyLock::new(|| shared().with_engine(None));
    &CONTEXT
}

/// Returns the device of [`shared`] and [`choosing`].
pub fn device() -> &'static Gpu {
    shared().gpu().unwrap()
}

/// Returns a context on the same device as `context`, whose boards stay on the GPU under `tuning`.
pub fn tuned(context: &Context, tuning: Tuning) -> Context {
    Context::from(&context.gpu().unwrap().with_tuning(tuning)).with_engine(EngineKind::Gpu)
}

/// Returns the tunings that software, a large card and an integrated one get. The last also has
/// Direct3D's way of reading cells, and no clock.
pub fn tunings() -> [Tuning; 3] {
    let guess = |kind| Tuning::guess(kind, device().info().backend, &device().device().limits());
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

/// Returns a library pattern's cells, with its centre moved to (x, y).
pub fn named(name: &str, x: i64, y: i64) -> Cells {
    crate::io::library::find(name).unwrap().pattern().cells.translated(CellPos::new(x, y))
}
