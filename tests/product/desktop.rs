//! An X server of its own for a test, with real keys, a real pointer and screenshots.

use crate::{Home, succeeded, wait_for};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Killed when the test ends, however it ends.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(
            command.spawn().unwrap_or_else(|error| {
                panic!("{command:?}, which scripts/test installs: {error}")
            }),
        )
    }

    /// A figure of the kernel's, such as `VmRSS`. `None` once the process has ended.
    pub fn memory_kib(&self, name: &str) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(name))?;
        line.split_whitespace().nth(1)?.parse().ok()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        wait_for("the exit", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

pub struct Desktop {
    pub home: Home,
    pub display: String,
    pub size: [usize; 2],
    _server: Process,
}

impl Desktop {
    /// With room for a window of 1280x800, which opens at its top left.
    pub fn new() -> Self {
        Self::of_size(1440, 900)
    }

    pub fn of_size(width: usize, height: usize) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(
            format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset").split(' '),
        )
        .stdout(Stdio::piped());
        let (mut server, mut number) = (Process::start(&mut xvfb), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self {
            home: Home::new(),
            display: format!(":{}", number.trim()),
            size: [width, height],
            _server: server,
        }
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.home.command(program);
        command.args(arguments.split_whitespace()).env("DISPLAY", &self.display);
        command
    }

    pub fn xdotool(&self, arguments: &str) {
        succeeded(self.tool("xdotool", arguments).output().unwrap());
    }

    pub fn open(&self, arguments: &str) -> Process {
        let teem = Process::start(self.home.teem(arguments).env("DISPLAY", &self.display));
        self.xdotool("search --sync --onlyvisible --name Teem windowfocus --sync");
        wait_for("the first frame", || (self.green_at(100, 12) > 15).then_some(()));
        teem
    }

    pub fn green_at(&self, x: usize, y: usize) -> u8 {
        self.greens()[y * self.size[0] + x]
    }

    /// Returns the green channel of the whole screen, in reading order.
    pub fn greens(&self) -> Vec<u8> {
        // xwd can fail if a window, such as xclip's, closes while it walks the tree.
        let dump = wait_for("a screenshot", || {
            let output = self.tool("xwd", "-root -silent").output().unwrap();
            output.status.success().then_some(output.stdout)
        });
        let [width, height] = self.size;
        dump[dump.len() - 4 * width * height + 1..].iter().step_by(4).copied().collect()
    }

    pub fn wait_for_cell(&self, x: usize, y: usize, is_alive: bool) {
        wait_for(&format!("the pixel {x},{y}"), || {
            ((self.green_at(x, y) > 200) == is_alive).then_some(())
        });
    }

    pub fn type_line(&self, keys: &str, text: &str) {
        self.xdotool(&format!("key --delay 0 {keys} type --delay 0 -- {text}"));
        self.xdotool("key Return");
    }

    pub fn wait_for_file(&self, name: &str, text: &str) {
        let read = || std::fs::read_to_string(self.home.path(name)).ok();
        wait_for(&format!("{text} in {name}"), || {
            read().filter(|file| file.replace('\n', "").contains(text))
        });
    }

    pub fn wait_for_title(&self, title: &str) {
        let read =
            || self.tool("xdotool", "search --name Teem getwindowname").output().unwrap().stdout;
        wait_for(title, || (String::from_utf8_lossy(&read()).trim() == title).then_some(()));
    }

    pub fn wait_for_clipboard(&self, text: &str) {
        wait_for(text, || {
            self.xdotool("key ctrl+a ctrl+c");
            let copied = self.tool("xclip", "-o -selection clipboard").output().unwrap().stdout;
            String::from_utf8_lossy(&copied).replace('\n', "").contains(text).then_some(())
        });
    }
}
