//! Measures start-up time and peak memory, each in a fresh process.

use super::Target::AtMost;
use super::{Bench, seconds};
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};
use std::time::Duration;

const MIB: f64 = (1 << 20) as f64;

/// Runs a command and returns its peak resident memory in MiB, on systems that report it.
pub(super) fn peak_of(command: &mut Command) -> Result<Option<f64>> {
    // Start-up is timed with the shaders compiled afresh.
    let mut child =
        command.stdout(Stdio::null()).env("MESA_SHADER_CACHE_DISABLE", "true").spawn()?;
    let status_file = format!("/proc/{}/status", child.id());
    let mut peak = None;
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(&status_file).unwrap_or_default();
        let kibibytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
        });
        peak = kibibytes.map(|kibibytes| kibibytes / 1024.0).or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(peak)
}

impl Bench<'_> {
    fn peak_of(&self, arguments: &str) -> Result<Option<f64>> {
        peak_of(&mut self.teem_on_gpu(arguments)?)
    }
}

pub(super) fn memory(bench: &mut Bench<'_>) -> Result<()> {
    let start_up =
        seconds(|| bench.peak_of("run --size 4096 --soup 0.5 --seed 1 --gens 1").map(drop))?;
    bench.judge(
        "Start to the first generation of a 4096x4096 soup, and exit",
        start_up,
        "s",
        AtMost(3.0),
    )?;
    if let Some((short, long)) =
        bench.peak_of("run glider --gens 2000")?.zip(bench.peak_of("run glider --gens 200000")?)
    {
        bench.judge(
            "A glider: resident for 200,000 generations, over 2,000",
            100.0 * long / short,
            "%",
            AtMost(110.0),
        )?;
    }
    for side in [16_384u32, 65_536] {
        // This fails if the board does not fit, so that a small GPU skips what it cannot hold.
        let on_gpu =
            super::torus(side)?.build(&bench.context, &Default::default())?.memory_bytes() as f64;
        bench.gpu.wait()?;
        let cells = f64::from(side).powi(2);
        bench.judge(
            format!("{side}x{side} soup, on the GPU"),
            8.0 * on_gpu / cells,
            "bits/cell",
            AtMost(2.6),
        )?;
        if let Some(peak) =
            bench.peak_of(&format!("run --size {side} --soup 0.5 --seed 1 --gens 24"))?
        {
            bench.judge(
                "  resident",
                peak,
                "MiB",
                AtMost((cells * 2.6 / 8.0 / MIB + 300.0).floor()),
            )?;
        }
    }
    Ok(())
}

pub(super) fn census(bench: &mut Bench<'_>) -> Result<()> {
    let board = "--size 16384 --soup 0.5 --seed 1 --gens 2400";
    match bench.peak_of(&format!("run {board}"))?.zip(bench.peak_of(&format!("census {board}"))?) {
        Some((running, counting)) => bench.judge(
            "16384x16384 at generation 2,400: extra memory",
            counting - running,
            "MiB",
            AtMost(1024.0),
        ),
        None => Ok(()),
    }
}
