//! Proves that the GPU ran all the work that it was given.
//!
//! Metal reports a command buffer that failed as completed. So every compute pass of an engine ends
//! by adding one to a count on the GPU, and every read-back compares that with the host's count.

use crate::gpu::{Buffer, Gpu, GpuError, Kernel, Readback, Shader, Source, Submission, wgsl};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const COUNT_BYTES: u64 = 4;

#[derive(Debug)]
pub(super) struct ReceiptShader;

impl Shader for ReceiptShader {
    fn source(&self) -> Source {
        Source::default().code(wgsl!("receipt"))
    }
}

pub(super) struct Receipts {
    gpu: Gpu,
    on_gpu: Buffer,
    on_host: AtomicU32,
    kernel: Kernel,
}

/// Bytes on their way from the GPU, which are given out only if all earlier work ran.
pub(super) struct CheckedReadback {
    gpu: Gpu,
    pub readback: Readback,
    expected: u32,
}

impl Receipts {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let on_gpu = gpu.storage("receipts", COUNT_BYTES);
        let kernel = gpu.kernel(&ReceiptShader, "add_receipt", &[("receipts", &on_gpu)])?;
        Ok(Self { gpu: gpu.clone(), on_gpu, on_host: AtomicU32::new(0), kernel })
    }

    /// Ends a compute pass, which must then be submitted.
    pub fn end(&self, pass: &mut wgpu::ComputePass<'_>) {
        self.kernel.dispatch(pass, &(), [1, 1]);
        self.on_host.fetch_add(1, Relaxed);
    }

    /// Records a compute pass, which must then be submitted.
    pub fn record(
        &self,
        label: &str,
        dispatches: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) -> wgpu::CommandEncoder {
        let mut encoder = self.gpu.encoder(label);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        dispatches(&mut pass);
        self.end(&mut pass);
        drop(pass);
        encoder
    }

    pub fn submit(
        &self,
        label: &str,
        dispatches: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) -> Submission {
        self.gpu.submit(self.record(label, dispatches))
    }

    /// Does as [`Gpu::read_buffers`] does, and reads the count after the sources.
    pub fn read(
        &self,
        encoder: wgpu::CommandEncoder,
        sources: &[(&wgpu::Buffer, u64)],
    ) -> CheckedReadback {
        let sources = [sources, &[(&self.on_gpu, COUNT_BYTES)]].concat();
        let readback = self.gpu.read_buffers(encoder, &sources);
        CheckedReadback { gpu: self.gpu.clone(), readback, expected: self.on_host.load(Relaxed) }
    }
}

impl CheckedReadback {
    /// Waits for the bytes, if they have not arrived. A wrong count is a lost device.
    pub fn take<T>(self, convert: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        let converted = self.readback.take(|bytes| {
            let (bytes, count) = bytes.split_last_chunk()?;
            (u32::from_le_bytes(*count) == self.expected).then(|| convert(bytes))
        })?;
        converted.ok_or_else(|| {
            self.gpu.fail(GpuError::Lost("it skipped work that it was given".into()))
        })
    }
}
