//! `teem doctor`, whose output is what a bug report needs.

mod cell_checks;
mod picture_checks;
mod report;
mod timings;

use super::arguments::DoctorArguments;
use super::board::{open_and_warn, stored_measurement};
use super::console::{Console, with_bar};
use super::interrupt;
use crate::engine::calibration::{Measurement, TEST_ANSWER, self_test};
use crate::engine::{AdapterChooser, EngineKind};
use crate::gpu::Gpu;
use crate::io::folders::Folders;
use crate::life::progress::Progress;
use anyhow::{Result, bail};
use report::Report;

pub(super) fn examine(arguments: &DoctorArguments, console: &mut Console) -> Result<()> {
    let options = arguments.gpu.options();
    let mut report = Report::new(&options);
    // This much is printed first, in case a driver then crashes.
    if !arguments.json {
        report.print_adapters(console)?;
        console.flush()?;
    }
    let mut chooser = AdapterChooser::new(&options);
    chooser.retests = true;
    let opened = open_and_warn(&chooser);
    for rejection in chooser.rejections() {
        report.check(format!("adapter: {}", rejection.adapter), || Err(rejection.cause.into()));
    }
    match opened {
        Ok(gpu) => examine_adapter(&gpu, arguments.full, &mut report)?,
        Err(error) => {
            report.check("opening an adapter".into(), || Err(error.into()));
        }
    }
    if arguments.json {
        console.line(serde_json::to_string(&report)?)?;
    } else {
        report.print_results(console)?;
    }
    console.flush()?;
    match report.checks.iter().filter_map(|check| check.error.as_ref()).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [only] => bail!("{only}"),
        ref failed => bail!("{} of {} checks failed", failed.len(), report.checks.len()),
    }
}

fn examine_adapter(gpu: &Gpu, is_full: bool, report: &mut Report) -> Result<()> {
    report.note_chosen(gpu);
    let can_step = report.check("Known-answer test".into(), || Ok(self_test(gpu, TEST_ANSWER)?));
    if can_step {
        let mut measurement = if is_full { None } else { stored_measurement(gpu) };
        if measurement.is_none() {
            report.check("Known-answer test after tuning".into(), || {
                measurement = measure(gpu)?;
                Ok(())
            });
        }
        report.measurement = measurement;
        report.tuning = Some(gpu.tuning());
    }
    if is_full {
        let progress = interrupt::cancellable();
        with_bar("Checking", &progress, || qualify(gpu, can_step, report, &progress))?;
    }
    Ok(())
}

fn qualify(gpu: &Gpu, can_step: bool, report: &mut Report, progress: &Progress) -> Result<()> {
    report.check("picture: the CPU engine's cells".into(), || {
        picture_checks::close_up(gpu, EngineKind::Cpu)
    });
    if !can_step {
        return Ok(());
    }
    report.check("picture: close up".into(), || picture_checks::close_up(gpu, EngineKind::Gpu));
    report.check("picture: activity from far out".into(), || picture_checks::far_out(gpu));
    let checks = cell_checks::all();
    for (done, check) in (0..).zip(&checks) {
        progress.report(done, checks.len() as u64 + 1)?;
        report.check(check.name.clone(), || check.run(gpu));
    }
    progress.report(checks.len() as u64, checks.len() as u64 + 1)?;
    let mut timings = Vec::new();
    report.check("dense soups".into(), || {
        timings = timings::time_soups(gpu, progress)?;
        Ok(())
    });
    report.timings = timings;
    report.has_trusted_clock =
        Some(gpu.stopwatch().is_trusted.load(std::sync::atomic::Ordering::Relaxed));
    Ok(progress.check()?)
}

/// Measures the adapter, tunes it, and remembers the result.
pub(super) fn measure(gpu: &Gpu) -> Result<Option<Measurement>> {
    Ok(Measurement::take(gpu, Folders::of_user().as_ref(), &Progress::default())?)
}
