//! The interface through which the command line opens the window and hears how it went.

use crate::engine::Context;
use crate::gpu::{Gpu, GpuOptions};
use crate::viewer::Viewer;
use anyhow::Result;
use std::time::Duration;

/// A function that loads the first board. It runs on a worker thread.
pub(crate) type InitFn = Box<dyn FnOnce(&mut Viewer) -> Result<()> + Send>;

/// The options of the window, and the callbacks for its start and its end.
pub(crate) trait WindowConfig {
    fn gpu_options(&self) -> GpuOptions;
    /// Passes on a warning, which the window also shows.
    fn warn(&self, text: &str);
    /// Returns a context on `gpu`, with the engine and threads that the user asked for.
    fn context(&self, gpu: &Gpu) -> Context;
    /// Returns how long after its first frame the window should close by itself.
    fn lifetime(&self) -> Option<Duration>;
    /// Returns the function that loads the first board. Any thread can call `quit` to close the
    /// window.
    fn init_fn(&mut self, quit: Box<dyn Fn() + Send>) -> InitFn;
    /// Runs as the window closes, unless there has been an error.
    fn end(&mut self, viewer: &mut Viewer, totals: RunTotals) -> Result<()>;
    /// Runs if the window closes while another thread is still at work.
    fn leave_work_running(&mut self);
}

/// The totals since the first frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunTotals {
    pub elapsed: Duration,
    pub frames: u64,
    pub generations: u64,
}
