//! What Teem makes of the environment that it starts in.

use crate::{Home, succeeded};
use std::os::unix::fs::PermissionsExt;

/// A home whose `ffmpeg` is this shell script. The real one is still on the path after it.
fn home_with_ffmpeg(script: &str) -> (Home, String) {
    let home = Home::new();
    home.write("ffmpeg", &format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}\n"));
    std::fs::set_permissions(home.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", home.path("").display(), std::env::var("PATH").unwrap());
    (home, path)
}

/// A child process sees the variable as the GPU's driver does.
#[test]
fn the_runtime_folder_that_drivers_see_exists() {
    let (home, path) = home_with_ffmpeg(r#"printf %s "$XDG_RUNTIME_DIR" > seen; exec ffmpeg "$@""#);
    for (given, expected) in [(None, ".cache"), (Some("missing"), ".cache"), (Some(""), "")] {
        let mut command = home.teem("render glider --frames 1 --pixels 16x16 --out a.mp4");
        command.env("PATH", &path).env_remove("XDG_RUNTIME_DIR");
        command.envs(given.map(|name| ("XDG_RUNTIME_DIR", home.path(name))));
        let output = command.output().unwrap();
        assert!(!String::from_utf8_lossy(&output.stderr).contains("XDG_RUNTIME_DIR"));
        succeeded(output);
        assert_eq!(home.path(expected), std::path::Path::new(&home.read("seen")));
        assert!(home.path(expected).is_dir());
    }
}
