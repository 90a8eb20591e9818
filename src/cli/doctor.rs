//! `teem doctor`.

use super::arguments::GpuArguments;
use super::board::{open_and_warn, stored_measurement};
use super::console::Console;
use crate::engine::AdapterChooser;
use crate::engine::calibration::{Measurement, TEST_ANSWER, self_test};
use crate::gpu::{self, Gpu, Needs};
use crate::io::folders::Folders;
use crate::life::numbers::compact;
use crate::memory::Bytes;
use anyhow::Result;

pub(super) fn examine(arguments: &GpuArguments, console: &mut Console) -> Result<()> {
    for adapter in gpu::adapters(&gpu::instance(&arguments.options(), None)) {
        let info = adapter.get_info();
        let limits = adapter.limits();
        console.line(format!("Adapter: {}", gpu::describe(&info)))?;
        console.line(format!(
            "  kind: {:?}; driver: {}",
            info.device_type,
            format!("{} {}", info.driver, info.driver_info).trim()
        ))?;
        console.line(format!(
            "  limits: textures {} texels and {} layers, storage buffers {}",
            limits.max_texture_dimension_2d,
            limits.max_texture_array_layers,
            Bytes(limits.max_storage_buffer_binding_size)
        ))?;
        if let Some(reason) = Needs::DRAWING.shortcoming(&adapter) {
            console.line(format!("  cannot run Teem: {reason}"))?;
        } else if let Some(reason) = Needs::STEPPING.shortcoming(&adapter) {
            console.line(format!("  can only draw: {reason}"))?;
        }
    }
    console.flush()?;
    let mut chooser = AdapterChooser::new(&arguments.options());
    chooser.retests = true;
    let gpu = open_and_warn(&chooser)?;
    console.line(format!(
        "Chosen: {}, with a memory cap of {}",
        gpu.name(),
        Bytes(gpu.budget().cap())
    ))?;
    console.flush()?;
    gpu.check_stepping()?;
    let known = stored_measurement(&gpu);
    self_test(&gpu, TEST_ANSWER)?;
    console.line("Known-answer test: passed")?;
    let measurement = if known.is_some() { known } else { measure(&gpu)? };
    match measurement {
        Some(Measurement { generations, lanes, cell_updates_per_second }) => console.line(format!(
            "Tuning: {generations} generations a pass, {lanes} invocations at once, {} cell updates a second",
            compact(cell_updates_per_second)
        )),
        None => console.line("Tuning: not measured, for lack of memory"),
    }
}

/// Measures the adapter, tunes it, and remembers the result.
pub(super) fn measure(gpu: &Gpu) -> Result<Option<Measurement>> {
    Ok(Measurement::take(gpu, Folders::of_user().as_ref(), &Default::default())?)
}
