//! The `teem` command: its arguments, its subcommands, and its exit status.

mod arguments;
mod bench;
mod board;
mod census;
mod console;
mod doctor;
mod error;
mod exit;
mod interrupt;
mod launcher;
mod outputs;
mod patterns;
mod register;
mod render;
mod report;
mod rules;
mod run;
mod soup;
mod sweep;
mod tour;
mod values;
mod window;

use crate::io::printable::printable;
use crate::viewer::is_cancellation;
use anyhow::Result;
use arguments::{
    BenchArguments, CensusArguments, DoctorArguments, RenderArguments, RunArguments,
    SweepArguments, WindowArguments,
};
use clap::{CommandFactory, Parser};
use console::{Console, warn};
use error::{UsageError, hint_for};
use std::process::ExitCode;

/// Conway's Game of Life on the GPU. With no subcommand, opens a window
#[derive(Parser)]
#[command(name = "teem", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
    #[command(flatten)]
    window: WindowArguments,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Run a board without a window
    Run(RunArguments),
    /// Draw a board as a PNG, or film it as a GIF or MP4
    Render(RenderArguments),
    /// Name and count the objects on a board
    Census(CensusArguments),
    /// Run a soup for every combination of rules, sizes, densities and seeds
    Sweep(SweepArguments),
    /// List the built-in patterns
    Patterns {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List the built-in rules
    Rules {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Measure speed and memory, beside Golly's bgolly if that is installed
    #[command(mut_arg("only", |only| only.value_parser(bench::SECTIONS.map(|(name, _)| name))))]
    Bench(BenchArguments),
    /// List the GPU adapters, and test the chosen one
    Doctor(DoctorArguments),
    /// Have the desktop open pattern files with this program
    Register {
        /// Remove the registration
        #[arg(long)]
        undo: bool,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// Does what the process's arguments say, as the `teem` program does.
pub fn run_command_line() -> ExitCode {
    let arguments = Arguments::parse();
    // This fails if the calling program has a logger of its own, which then gets the message.
    if let Err(error) =
        env_logger::try_init_from_env(env_logger::Env::new().filter_or("TEEM_LOG", "off"))
    {
        log::debug!("TEEM_LOG is ignored: {error}");
    }
    interrupt::install();
    let mut console = Console::new();
    let outcome = dispatch(arguments, &mut console);
    let status = match outcome.and(console.flush()) {
        Ok(()) if interrupt::has_happened() => interrupt::STATUS,
        Ok(()) => 0,
        Err(error) if is_cancellation(&error) => interrupt::STATUS,
        Err(error) => {
            let text = printable(&format!("{error:#}").replace('\n', " "));
            warn(format!("error: {text}{}", hint_for(&error)));
            if error.is::<UsageError>() { 2 } else { 1 }
        }
    };
    if exit::is_cleanup_skipped() {
        exit::now(status);
    }
    ExitCode::from(status)
}

fn dispatch(arguments: Arguments, console: &mut Console) -> Result<()> {
    crate::engine::Width::allowed().map_err(UsageError)?;
    match arguments.subcommand {
        None => launcher::open_window(|| window::open(&arguments.window, console)),
        Some(Subcommand::Run(arguments)) => run::run(&arguments, console),
        Some(Subcommand::Render(arguments)) => render::render(&arguments),
        Some(Subcommand::Census(arguments)) => census::census(&arguments, console),
        Some(Subcommand::Sweep(arguments)) => sweep::sweep(&arguments, console),
        Some(Subcommand::Patterns { json }) => patterns::list(json, console),
        Some(Subcommand::Rules { json }) => rules::list(json, console),
        Some(Subcommand::Bench(arguments)) => bench::bench(&arguments, console),
        Some(Subcommand::Doctor(arguments)) => doctor::examine(&arguments, console),
        Some(Subcommand::Register { undo }) => register::register(undo, console),
        Some(Subcommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "teem", &mut script);
            console.line(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
