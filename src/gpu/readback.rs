//! Reads results back from the GPU. Asking never blocks, and staging buffers are reused.

use super::{Gpu, GpuError, LockedDrop, Submission};
use bytemuck::Pod;
use parking_lot::Mutex;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

const MIN_STAGING: u64 = 1 << 10;

/// Idle staging buffers beyond this many bytes are freed.
const MAX_KEPT: u64 = 48 << 20;

type Staging = LockedDrop<wgpu::Buffer>;

#[derive(Default)]
pub(super) struct StagingPool(Mutex<Vec<Staging>>);

/// Bytes on their way from the GPU.
pub(crate) struct Readback {
    gpu: Gpu,
    staging: Staging,
    length: u64,
    submission: Submission,
    mapping: Arc<OnceLock<Mapping>>,
}

struct Mapping {
    outcome: Result<(), wgpu::BufferAsyncError>,
    arrives_at: Instant,
}

impl Gpu {
    /// Returns a handle to the same device whose read-backs arrive this much late. Tests and the
    /// benchmark use it to give a software driver the latency of a real one.
    pub(crate) fn with_readback_delay(&self, readback_delay: Duration) -> Self {
        Self { readback_delay, ..self.clone() }
    }

    /// Appends copies of the sources to `encoder`, end to end, and submits it. Each source is a
    /// buffer with the number of bytes to read from its start.
    pub(crate) fn read_buffers(
        &self,
        mut encoder: wgpu::CommandEncoder,
        sources: &[(&wgpu::Buffer, u64)],
    ) -> Readback {
        let length = sources.iter().map(|(_, length)| length).sum();
        let staging = self.staging(length);
        if self.info().backend == wgpu::Backend::Gl {
            // OpenGL orders a copy after a shader's writes only with `BUFFER_UPDATE_BARRIER_BIT`, and
            // wgpu sets that bit only for a buffer that is about to be mapped.
            let state = wgpu::BufferUses::COPY_SRC | wgpu::BufferUses::MAP_READ;
            let buffers =
                sources.iter().map(|&(buffer, _)| wgpu::BufferTransition { buffer, state });
            encoder.transition_resources(buffers, std::iter::empty());
        }
        let mut offset = 0;
        for &(source, length) in sources {
            encoder.copy_buffer_to_buffer(source, 0, &staging, offset, length);
            offset += length;
        }
        self.submit_and_map(encoder, staging, length)
    }

    /// Submits `encoder`, waits, and returns the rows of a texture with four bytes a texel.
    pub(crate) fn read_texture(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Texture,
    ) -> Result<Vec<u8>, GpuError> {
        let row_bytes = source.width() * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let length = u64::from(stride) * u64::from(source.height());
        let staging = self.staging(length);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        encoder.copy_texture_to_buffer(source.as_image_copy(), target, source.size());
        self.submit_and_map(encoder, staging, length).take(|bytes| {
            Vec::from_iter(bytes.chunks(stride as usize).map(|row| &row[..row_bytes as usize]))
                .concat()
        })
    }

    fn staging(&self, length: u64) -> Staging {
        let size = length.max(MIN_STAGING).next_power_of_two();
        let mut idle = self.shared.staging.0.lock();
        let found = idle.iter().rposition(|buffer| buffer.size() == size);
        let found = found.map(|index| idle.remove(index));
        drop(idle);
        found.unwrap_or_else(|| {
            self.locked_drop(self.raw_buffer("read-back", size, wgpu::BufferUsages::MAP_READ))
        })
    }

    fn submit_and_map(
        &self,
        encoder: wgpu::CommandEncoder,
        staging: Staging,
        length: u64,
    ) -> Readback {
        let mapping = Arc::new(OnceLock::new());
        let mapped = mapping.clone();
        let delay = self.readback_delay;
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, ..length, move |outcome| {
            mapped.get_or_init(|| Mapping { outcome, arrives_at: Instant::now() + delay });
        });
        Readback { gpu: self.clone(), submission: self.submit(encoder), staging, length, mapping }
    }
}

impl Readback {
    /// Says whether the bytes had arrived when any thread last polled the device.
    pub fn has_arrived(&self) -> bool {
        self.mapping.get().is_some_and(|mapping| mapping.arrives_at <= Instant::now())
    }

    pub fn submission(&self) -> &Submission {
        &self.submission
    }

    /// Waits for the bytes without holding the queue, which a thread in the background should not do.
    pub fn wait_idly(&self) -> Result<(), GpuError> {
        while !self.has_arrived() {
            std::thread::sleep(Duration::from_millis(1));
            self.gpu.poll()?;
        }
        Ok(())
    }

    /// Waits for the bytes, if they have not arrived.
    pub fn take<T>(self, convert: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        let lost = |cause: &dyn std::error::Error| self.gpu.fail(GpuError::Lost(cause.to_string()));
        while !self.has_arrived() {
            self.gpu.wait_for(&self.submission)?;
            // Another thread's poll may be the one that runs the callback.
            std::thread::yield_now();
        }
        self.gpu.check()?;
        self.mapping.wait().outcome.as_ref().map_err(|error| lost(error))?;
        let bytes = self.staging.get_mapped_range(..self.length).map_err(|error| lost(&error))?;
        let converted = convert(&bytes);
        drop(bytes);
        self.gpu.with_gl_lock(|| self.staging.unmap());
        let mut idle = self.gpu.shared.staging.0.lock();
        idle.push(self.staging);
        while idle.iter().map(|buffer| buffer.size()).sum::<u64>() > MAX_KEPT {
            idle.remove(0);
        }
        Ok(converted)
    }

    pub fn take_all<T: Pod>(self) -> Result<Vec<T>, GpuError> {
        self.take(bytemuck::pod_collect_to_vec)
    }
}
