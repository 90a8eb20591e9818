//! Coarse counts for each tile, so that a distant view reads only the tiles that changed.

use crate::engine::{Board, Contrast, Revision, slot_ranges};
use crate::gpu::shaders::Shader;
use crate::gpu::{GpuError, KernelSpec};

const BYTES_PER_SLOT: u64 = 128;

#[derive(Default)]
pub(crate) struct Summaries(Option<Counted>);

struct Counted {
    buffer: wgpu::Buffer,
    revision: Revision,
    contrast: Option<Contrast>,
}

/// A kernel of `tally.wgsl`'s family, set to mark cells for `contrast`.
pub(super) fn tallying(
    shader: Shader,
    entry: &'static str,
    contrast: Option<Contrast>,
) -> KernelSpec {
    KernelSpec::new(shader, entry)
        .with("CONTRAST", contrast.is_some())
        .with("MARK_DEAD", contrast == Some(Contrast::Twin))
}

impl Summaries {
    /// Refreshes in pieces, leaving the queue free for frames in between.
    pub fn refresh_gently(
        &mut self,
        board: &Board,
        contrast: Option<Contrast>,
    ) -> Result<(), GpuError> {
        self.refresh_with(board, contrast, || drop(board.gpu().wait()));
        board.gpu().check()
    }

    pub(super) fn refresh(&mut self, board: &Board, contrast: Option<Contrast>) -> wgpu::Buffer {
        self.refresh_with(board, contrast, || {})
    }

    fn refresh_with(
        &mut self,
        board: &Board,
        contrast: Option<Contrast>,
        between: impl Fn(),
    ) -> wgpu::Buffer {
        let (gpu, pool, revision) = (board.gpu(), board.pool(), board.revision());
        let size = u64::from(pool.capacity()) * BYTES_PER_SLOT;
        let last = self
            .0
            .take()
            .filter(|last| last.revision.board == revision.board && last.buffer.size() == size);
        let since =
            last.as_ref().filter(|last| last.contrast == contrast).map(|last| last.revision.stamp);
        let buffer = last.map_or_else(|| gpu.storage("summaries", size), |last| last.buffer);
        for slots in slot_ranges(board.slots()).filter(|_| since != Some(revision.stamp)) {
            let groups = slots.len().div_ceil(64) as u32;
            let kernel = gpu.kernel(
                &tallying(Shader::Summarise, "summarise", contrast),
                &[
                    (0, &pool.uniform(gpu, slots, since.unwrap_or(0))),
                    (1, &pool.cells[0]),
                    (2, &pool.cells[1]),
                    (3, &pool.stamps),
                    (4, &buffer),
                    (5, &gpu.uniform("refresh all", &u32::from(since.is_none()))),
                ],
            );
            let mut encoder = gpu.encoder("summarise");
            kernel.record(&mut encoder, [groups, 1]);
            gpu.submit(encoder);
            between();
        }
        self.0 = Some(Counted { buffer: buffer.clone(), revision, contrast });
        buffer
    }
}
