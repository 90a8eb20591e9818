//! Times compute passes on the GPU's own clock, which waiting for a display does not advance.

use super::Gpu;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use wgpu::BufferUsages;

pub(crate) struct Stopwatch {
    queries: Option<wgpu::QuerySet>,
    /// The timestamps at the start and end of the last pass. They stay 0 on a device with no clock.
    pub readings: wgpu::Buffer,
    /// Whether the readings have been found to agree with the host's clock.
    pub is_trusted: AtomicBool,
    nanoseconds_per_tick: f64,
}

impl Gpu {
    /// Returns the device's stopwatch. One serves every thread, because submissions run in order.
    pub(crate) fn stopwatch(&self) -> &Stopwatch {
        self.shared.stopwatch.get_or_init(|| Stopwatch::new(self))
    }
}

impl Stopwatch {
    pub const BYTES: u64 = 16;

    fn new(gpu: &Gpu) -> Self {
        let has_clock = gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        Self {
            queries: has_clock.then(|| gpu.device().create_query_set(&descriptor)),
            readings: gpu.raw_buffer("timestamps", Self::BYTES, usage),
            is_trusted: AtomicBool::new(false),
            nanoseconds_per_tick: gpu.queue().get_timestamp_period().into(),
        }
    }

    pub fn time(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        let timestamp_writes =
            self.queries.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            });
        let descriptor = wgpu::ComputePassDescriptor { label: None, timestamp_writes };
        record(&mut encoder.begin_compute_pass(&descriptor));
        if let Some(queries) = &self.queries {
            encoder.resolve_query_set(queries, 0..2, &self.readings, 0);
        }
    }

    pub fn elapsed(&self, readings: &[u8]) -> Option<Duration> {
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(readings);
        (0 < start && start < end).then(|| {
            Duration::from_nanos(((end - start) as f64 * self.nanoseconds_per_tick) as u64)
        })
    }
}
