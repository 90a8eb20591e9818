//! The `teem` command: its arguments, its subcommands, and its exit status.

mod arguments;
mod bench;
mod board;
mod census;
mod console;
mod doctor;
mod interrupt;
mod patterns;
mod render;
mod report;
mod run;
mod values;
mod window;

use crate::io::format::printable;
use crate::viewer::is_cancellation;
use anyhow::Result;
use arguments::{Arguments, Subcommand};
use clap::{CommandFactory, Parser};
use console::{Console, warn};
use std::process::ExitCode;

/// Arguments that parse, but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// Does what the process's arguments say, as the `teem` program does.
pub fn run_command_line() -> ExitCode {
    let arguments = Arguments::parse();
    interrupt::install();
    let mut console = Console::new();
    let outcome = dispatch(arguments, &mut console);
    match outcome.and(console.flush()) {
        Ok(()) if interrupt::has_happened() => ExitCode::from(interrupt::STATUS),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_cancellation(&error) => ExitCode::from(interrupt::STATUS),
        Err(error) => {
            warn(format!("error: {}", printable(&format!("{error:#}").replace('\n', " "))));
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

fn dispatch(arguments: Arguments, console: &mut Console) -> Result<()> {
    match arguments.subcommand {
        None => window::open(arguments.window),
        Some(Subcommand::Run(arguments)) => run::run(&arguments, console),
        Some(Subcommand::Render(arguments)) => render::render(&arguments),
        Some(Subcommand::Census(arguments)) => census::census(&arguments, console),
        Some(Subcommand::Patterns { json }) => patterns::list(json, console),
        Some(Subcommand::Bench(arguments)) => bench::bench(&arguments, console),
        Some(Subcommand::Doctor(arguments)) => doctor::examine(&arguments, console),
        Some(Subcommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "teem", &mut script);
            console.line(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
