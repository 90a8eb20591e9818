//! The `teem` program, run as users run it.

#[cfg(target_os = "linux")]
mod adapters;
#[cfg(target_os = "linux")]
mod camera;
mod collection;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod environment;
mod experiments;
#[cfg(all(target_os = "linux", debug_assertions))]
mod fallback;
mod films;
mod leaps;
mod outputs;
mod readme;
mod refusals;
mod reloading;
mod rules;
mod soups;
#[cfg(target_os = "linux")]
mod window;

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

/// These variables hide every graphics driver on Linux.
#[cfg(target_os = "linux")]
const NO_DRIVER: [(&str, &str); 3] = [
    ("VK_ICD_FILENAMES", "none.json"),
    ("VK_DRIVER_FILES", "none.json"),
    ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"),
];

/// An empty home and working folder, with no display.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        for name in
            ["DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"]
        {
            command.env_remove(name);
        }
        command
    }

    fn teem(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_teem"));
        command.args(arguments.split_whitespace());
        command
    }

    fn output(&self, arguments: &str) -> String {
        succeeded(self.teem(arguments).output().unwrap())
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }
}

fn succeeded(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The deadline only ends a test that has hung.
#[cfg(unix)]
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    use std::time::{Duration, Instant};
    let started = Instant::now();
    loop {
        match look() {
            Some(found) => return found,
            None => {
                assert!(started.elapsed() < Duration::from_secs(90), "gave up waiting for {what}")
            }
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}
