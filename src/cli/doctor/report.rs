//! What `teem doctor` has found, as JSON and as text.

use super::timings::Timing;
use crate::cli::console::Console;
use crate::engine::calibration::Measurement;
use crate::gpu::{self, Gpu, GpuOptions, Needs, Tuning};
use crate::life::numbers::compact;
use crate::memory::{Bytes, system_memory};
use crate::session::guarded;
use anyhow::Result;
use serde::Serialize;
use std::time::Instant;

#[derive(Default, Serialize)]
pub(super) struct Report {
    version: &'static str,
    system: String,
    adapters: Vec<AdapterFacts>,
    /// The adapter that was checked.
    adapter: Option<String>,
    memory_cap: Option<u64>,
    pub tuning: Option<Tuning>,
    pub measurement: Option<Measurement>,
    /// Whether the GPU's clock agreed with the host's.
    pub has_trusted_clock: Option<bool>,
    pub checks: Vec<Check>,
    pub timings: Vec<Timing>,
}

#[derive(Serialize)]
struct AdapterFacts {
    name: String,
    kind: String,
    driver: String,
    max_texture_side: u32,
    max_storage_buffer_bytes: u64,
    /// What the adapter cannot do, and why.
    shortcoming: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Check {
    name: String,
    passed: bool,
    seconds: f64,
    pub error: Option<String>,
}

impl AdapterFacts {
    fn of(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        let limits = adapter.limits();
        let lacks = |needs: Needs, verdict: &str| {
            Some(format!("{verdict}: {}", needs.shortcoming(adapter)?))
        };
        Self {
            name: gpu::describe(&info),
            kind: format!("{:?}", info.device_type),
            driver: format!("{} {}", info.driver, info.driver_info).trim().into(),
            max_texture_side: limits.max_texture_dimension_2d,
            max_storage_buffer_bytes: limits.max_storage_buffer_binding_size,
            shortcoming: lacks(Needs::DRAWING, "cannot run Teem")
                .or(lacks(Needs::STEPPING, "can only draw")),
        }
    }
}

impl Report {
    pub fn new(options: &GpuOptions) -> Self {
        let memory = system_memory().map(|bytes| format!(", with {} of memory", Bytes(bytes)));
        let processor = std::env::consts::ARCH;
        Self {
            version: env!("CARGO_PKG_VERSION"),
            system: format!(
                "{} on {processor}{}",
                gpu::system_version(),
                memory.unwrap_or_default()
            ),
            adapters: gpu::adapters(&gpu::instance(options, None))
                .iter()
                .map(AdapterFacts::of)
                .collect(),
            ..Self::default()
        }
    }

    pub fn note_chosen(&mut self, gpu: &Gpu) {
        self.adapter = Some(gpu.name());
        self.memory_cap = Some(gpu.budget().cap());
    }

    /// Runs a check and records it, and says whether it passed.
    pub fn check(&mut self, name: String, check: impl FnOnce() -> Result<()>) -> bool {
        log::info!("checking {name}");
        let started = Instant::now();
        let error = guarded(check).err().map(|error| format!("{error:#}"));
        let passed = error.is_none();
        self.checks.push(Check { name, passed, seconds: started.elapsed().as_secs_f64(), error });
        passed
    }

    pub fn print_adapters(&self, console: &mut Console) -> Result<()> {
        console.line(format!("Teem {}, {}", self.version, self.system))?;
        for facts in &self.adapters {
            console.line(format!("Adapter: {}", facts.name))?;
            console.line(format!("  kind: {}; driver: {}", facts.kind, facts.driver))?;
            let buffers = Bytes(facts.max_storage_buffer_bytes);
            console.line(format!(
                "  limits: textures {} texels, storage buffers {buffers}",
                facts.max_texture_side
            ))?;
            if let Some(shortcoming) = &facts.shortcoming {
                console.line(format!("  {shortcoming}"))?;
            }
        }
        Ok(())
    }

    pub fn print_results(&self, console: &mut Console) -> Result<()> {
        if let (Some(name), Some(cap)) = (&self.adapter, self.memory_cap) {
            console.line(format!("Chosen: {name}, with a memory cap of {}", Bytes(cap)))?;
        }
        for Check { name, error, .. } in &self.checks {
            let verdict =
                error.as_ref().map_or("passed".into(), |error| format!("FAILED: {error}"));
            console.line(format!("{name}: {verdict}"))?;
        }
        if let Some(Measurement { generations, lanes, cell_updates_per_second }) = self.measurement
        {
            let rate = compact(cell_updates_per_second);
            console.line(format!("Tuning: {generations} generations a pass, {lanes} invocations at once, {rate} cell updates a second"))?;
        } else if self.tuning.is_some() {
            console.line("Tuning: not measured")?;
        }
        if let Some(is_trusted) = self.has_trusted_clock {
            console.line(format!(
                "Work is timed on the {} clock",
                if is_trusted { "GPU's" } else { "host's" }
            ))?;
        }
        for Timing { rule, side, generations_per_second, cell_updates_per_second, .. } in
            &self.timings
        {
            let [generations, updates] =
                [*generations_per_second, *cell_updates_per_second].map(compact);
            console.line(format!("{rule}, {side}x{side}: {generations} generations and {updates} cell updates a second"))?;
        }
        Ok(())
    }
}
