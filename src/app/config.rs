//! The interface through which the command line opens the window and hears how it went.

use crate::engine::EngineKind;
use crate::gpu::GpuOptions;
use crate::viewer::Viewer;
use anyhow::Result;
use std::time::Duration;

/// Loads the first board, away from the window's thread.
pub(crate) type InitFn = Box<dyn FnOnce(&mut Viewer) -> Result<()> + Send>;

/// What the window is opened for.
pub(crate) trait WindowConfig {
    fn gpu_options(&self) -> GpuOptions;

    /// Returns the engine that the user asked for, if any.
    fn engine(&self) -> Option<EngineKind>;
    /// How long after its first frame the window closes by itself.
    fn lifetime(&self) -> Option<Duration>;
    /// `quit` closes the window, from any thread.
    fn init_fn(&mut self, quit: Box<dyn Fn() + Send>) -> InitFn;
    /// Called as the window closes, unless it has failed.
    fn end(&mut self, viewer: &mut Viewer, totals: RunTotals) -> Result<()>;
    /// Called if the window closes while another thread is still at work.
    fn leave_work_running(&mut self);
}

/// What has happened since the first frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunTotals {
    pub elapsed: Duration,
    pub frames: u64,
    pub generations: u64,
}
