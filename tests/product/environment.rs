//! What Teem makes of the environment that it starts in.

use crate::{Home, succeeded};
use std::os::unix::fs::PermissionsExt;

/// A home whose `program` is this shell script. The real one is still on the path after it.
fn home_with(program: &str, script: &str) -> (Home, String) {
    let home = Home::new();
    home.write(program, &format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}\n"));
    std::fs::set_permissions(home.path(program), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", home.path("").display(), std::env::var("PATH").unwrap());
    (home, path)
}

/// A child process sees the variable as the GPU's driver does.
#[test]
fn the_runtime_folder_that_drivers_see_exists() {
    let (home, path) =
        home_with("ffmpeg", r#"printf %s "$XDG_RUNTIME_DIR" > seen; exec ffmpeg "$@""#);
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

/// Stands for a build without libx264, whose default for MP4 is then MPEG-4.
const WITHOUT_X264: &str = r#"case "$*" in
    *-encoders*) ffmpeg "$@" | grep -v libx264 ;;
    *libx264*) exit 1 ;;
    *) exec ffmpeg "$@" ;;
esac"#;

#[test]
fn an_mp4_is_sharp_without_x264() {
    let (home, path) = home_with("ffmpeg", WITHOUT_X264);
    let film = "render --size 160x100 --soup 0.5 --seed 1 --pixels 640x400 --frames 30 --out";
    home.output(&format!("{film} h264.mp4"));
    let output = home.teem(&format!("{film} other.mp4")).env("PATH", path).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no libx264"));
    succeeded(output);
    let comparison = "-i h264.mp4 -i other.mp4 -lavfi psnr -f null -".split(' ');
    let said = home.command("ffmpeg").args(comparison).output().unwrap().stderr;
    let said = String::from_utf8_lossy(&said);
    let decibels = said.split("average:").nth(1).and_then(|rest| rest.split(' ').next());
    assert!(said.contains("Video: mpeg4"), "{said}");
    assert!(decibels.unwrap().parse::<f64>().unwrap() > 32.0, "{said}");
}

#[test]
fn registering_tells_the_desktop_and_can_be_undone() {
    let home = Home::new();
    assert!(home.output("register --undo").contains("no longer"));
    home.output("register");
    let entry = ".local/share/applications/teem.desktop";
    crate::succeeded(home.command("desktop-file-validate").arg(entry).output().unwrap());
    let program = std::fs::canonicalize(env!("CARGO_BIN_EXE_teem")).unwrap();
    assert!(home.read(entry).contains(&format!("Exec=\"{}\" %f", program.display())));
    let is_known = || {
        [
            ("mime/globs2", "text/x-life:*.rle"),
            ("applications/mimeinfo.cache", "x-life=teem.desktop"),
        ]
        .map(|(index, line)| home.read(&format!(".local/share/{index}")).contains(line))
    };
    assert_eq!(is_known(), [true; 2]);
    home.output("register --undo");
    assert_eq!((is_known(), home.path(entry).exists()), ([false; 2], false));
}

#[test]
fn a_failed_start_from_the_desktop_shows_a_dialog() {
    let (home, path) = home_with("zenity", r#"printf %s "$*" > dialog"#);
    for (log, is_shown) in [("errors.txt", false), (".xsession-errors", true)] {
        let errors = std::fs::File::create(home.path(log)).unwrap();
        assert_eq!(
            home.teem("").env("PATH", &path).stderr(errors).status().unwrap().code(),
            Some(1)
        );
        assert_eq!(home.path("dialog").exists(), is_shown);
    }
    assert!(home.read("dialog").contains("no display"));
}

#[test]
fn registering_says_which_files_another_program_opens() {
    let (home, path) = home_with(
        "xdg-mime",
        r#"[ "$3" = text/x-life ] && echo golly.desktop || echo teem.desktop"#,
    );
    let said = succeeded(home.teem("register").env("PATH", path).output().unwrap());
    assert!(said.contains("is registered for .teem\nAnother program opens .rle "), "{said}");
}
