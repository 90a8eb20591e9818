//! Writes MP4 films, by piping frames to `ffmpeg`.

use crate::io::disk::AtomicFile;
use crate::io::printable::printable;
use crate::render::camera::Pixels;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, Stdio};

const HOW_TO_INSTALL: &str = "MP4 needs ffmpeg, which is not on the PATH. Install it (Debian and Ubuntu: apt \
    install ffmpeg; macOS: brew install ffmpeg; Windows: winget install ffmpeg), or write a .gif";

const H264: &[&str] = &["-c:v", "libx264", "-crf", "18", "-preset", "veryfast"];

/// Every ffmpeg has this encoder. Left to itself it aims at 200 kbit/s, which smears the cells.
const MPEG4: &[&str] = &["-c:v", "mpeg4", "-q:v", "2"];

fn ffmpeg() -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new("ffmpeg");
    // A window that has no console would otherwise get one for each film.
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// Says whether ffmpeg is known to lack libx264. One that does not answer is left to fail when it
/// is given the film.
pub(super) fn lacks_x264() -> bool {
    let list = ffmpeg().args(["-hide_banner", "-encoders"]).output();
    list.is_ok_and(|list| {
        let names = String::from_utf8_lossy(&list.stdout);
        list.status.success() && !names.split_whitespace().any(|name| name == "libx264")
    })
}

pub(super) struct Mp4Writer {
    // The fields drop in this order, because ffmpeg must stop before its file is removed.
    ffmpeg: Ffmpeg,
    file: AtomicFile,
}

struct Ffmpeg {
    process: Child,
    /// This is a file because a pipe that nobody reads would fill up and stall ffmpeg.
    stderr_file: File,
}

impl Mp4Writer {
    pub fn start(file: AtomicFile, pixels: Pixels, frame_rate: u32) -> io::Result<Self> {
        let stderr_file = tempfile::tempfile()?;
        // The prefix keeps a name from being read as an option or a protocol.
        let mut output = OsString::from("file:");
        output.push(file.temp_path());
        let process = ffmpeg()
            .args(["-v", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba"])
            .args(["-video_size", &format!("{}x{}", pixels.width, pixels.height)])
            .args(["-framerate", &frame_rate.to_string(), "-i", "pipe:0"])
            // Players need 4:2:0 colour, and that needs even sides.
            .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709"])
            .args(["-pix_fmt", "yuv420p"])
            .args(if lacks_x264() { MPEG4 } else { H264 })
            .args(["-colorspace", "bt709", "-movflags", "+faststart", "-f", "mp4"])
            .arg(output)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(stderr_file.try_clone()?)
            .spawn()
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => io::Error::other(HOW_TO_INSTALL),
                _ => io::Error::other(format!("cannot start ffmpeg: {error}")),
            })?;
        Ok(Self { ffmpeg: Ffmpeg { process, stderr_file }, file })
    }

    pub fn add(&mut self, rgba: &[u8]) -> io::Result<()> {
        let written =
            self.ffmpeg.process.stdin.as_mut().map_or(Ok(()), |frames| frames.write_all(rgba));
        written.or_else(|error| self.ffmpeg.wait().and(Err(error)))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.ffmpeg.wait()?;
        self.file.commit()
    }
}

impl Ffmpeg {
    fn wait(&mut self) -> io::Result<()> {
        let status = self.process.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut message = Vec::new();
        self.stderr_file.rewind()?;
        (&mut self.stderr_file).take(600).read_to_end(&mut message)?;
        let message = String::from_utf8_lossy(&message).replace('\n', " ");
        Err(io::Error::other(format!("ffmpeg failed ({status}): {}", printable(message.trim()))))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        if let Err(error) = self.process.kill().and_then(|()| self.process.wait()) {
            log::warn!("cannot stop ffmpeg: {error}");
        }
    }
}
