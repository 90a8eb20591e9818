//! Loading by content, and saving that never harms the old file.

use crate::io::disk::AtomicFile;
use crate::io::files::{check_target, load, load_with, save, save_with};
use crate::io::format::{Format, ReadOptions, read_text};
use crate::life::geometry::CellPos;
use crate::life::pattern::{BlockPos, Cells, Pattern};
use crate::life::progress::Progress;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use tempfile::{TempDir, tempdir};

fn glider() -> Pattern {
    read_text("x = 3, y = 3\nbo$2bo$3o!").unwrap()
}

fn folder_with_old_file(name: &str) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[track_caller]
fn assert_only_file_holds(folder: &TempDir, expected: &str) {
    let read =
        |entry: std::io::Result<fs::DirEntry>| fs::read_to_string(entry.unwrap().path()).unwrap();
    assert_eq!(fs::read_dir(folder).unwrap().map(read).collect::<Vec<_>>(), [expected]);
}

#[test]
fn the_extension_picks_the_writer_but_not_the_reader() {
    let folder = tempdir().unwrap();
    for (name, start) in [
        ("a.rle", &b"#CXRLE"[..]),
        ("a.CELLS", b".O.\n"),
        ("a.lif", b"#Life 1.05"),
        ("a.mc", b"[M2]"),
        ("a.teem", b"\x89TEEM"),
        ("a.rle.gz", b"\x1f\x8b"),
        ("a.mc.GZ", b"\x1f\x8b"),
    ] {
        let (path, renamed) = (folder.path().join(name), folder.path().join("renamed.cells"));
        save(&glider(), &path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        fs::rename(&path, &renamed).unwrap();
        assert_eq!(load(&renamed).unwrap().cells, glider().cells, "{name}");
    }
}

#[track_caller]
fn assert_loads_again(cells: Cells, names: &[&str]) {
    let (folder, pattern) = (tempdir().unwrap(), Pattern { cells, ..Pattern::default() });
    for name in names {
        save(&pattern, folder.path().join(name)).unwrap();
        assert_eq!(load(folder.path().join(name)).unwrap().cells, pattern.cells, "{name}");
    }
}

#[test]
fn a_pattern_far_larger_in_memory_than_its_file_loads_again() {
    let dots = (0..900 * 900).map(|at| CellPos::new(at % 900 * 64, at / 900 * 64));
    assert_loads_again(dots.collect(), &["a.rle", "a.rle.gz"]);
}

#[test]
fn text_that_packs_to_almost_nothing_loads_again() {
    let mut diagonals = Cells::new();
    for at in 0..100_000 {
        diagonals.update_block(BlockPos { x: at % 300, y: at / 300 }, |block| {
            *block = std::array::from_fn(|y| 1 << y);
        });
    }
    assert_loads_again(diagonals, &["a.lif.gz"]);
}

#[test]
fn load_errors_give_the_path_and_the_cause() {
    let (folder, path) = folder_with_old_file("wide.rle");
    fs::write(&path, "x = 5, y = 1, rule = B3/S23:P4,4\n5o!").unwrap();
    let message = load(&path).unwrap_err().to_string();
    assert!(message.contains("wide.rle") && message.contains("5x1"), "{message}");
    let error = load(folder.path().join("missing\x1b.rle")).unwrap_err();
    assert!(error.to_string().contains("missing.rle") && !error.is_cancelled());
}

#[test]
fn targets_are_checked_without_a_trace() {
    let (folder, path) = folder_with_old_file("a.mc.gz");
    assert_eq!(check_target(&path).unwrap(), Format::Macrocell);
    assert_eq!(check_target(&folder.path().join("new.teem")).unwrap(), Format::Teem);
    for (name, cause) in
        [("a.txt", "extension"), ("a.gz", "extension"), ("no/a.rle", "does not exist")]
    {
        let message = check_target(&folder.path().join(name)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_only_file_holds(&folder, "old");
}

#[test]
fn the_old_file_stays_until_the_commit() {
    let (folder, path) = folder_with_old_file("a.rle");
    let start = || {
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"new").and_then(|()| file.flush()).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        file
    };
    drop(start());
    assert_only_file_holds(&folder, "old");
    start().commit().unwrap();
    assert_only_file_holds(&folder, "new");
}

#[test]
fn a_rename_is_retried_while_the_file_is_held() {
    for (failure, failures, retries, expected) in [
        (ErrorKind::PermissionDenied, 3, 3, "new"),
        (ErrorKind::PermissionDenied, usize::MAX, 8, "old"),
        (ErrorKind::StorageFull, 1, 0, "old"),
    ] {
        let (folder, path) = folder_with_old_file("a.rle");
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        let (mut attempts, mut waits) = (0, Vec::new());
        let outcome = file.commit_by(
            |from, to| {
                attempts += 1;
                if attempts > failures { fs::rename(from, to) } else { Err(failure.into()) }
            },
            |wait| waits.push(wait),
        );
        assert_eq!(outcome.err().map(|error| error.kind()), (expected == "old").then_some(failure));
        assert!(waits.len() == retries && waits.is_sorted_by(|a, b| a < b), "{waits:?}");
        assert_only_file_holds(&folder, expected);
    }
}

#[test]
fn another_program_can_fill_the_temporary_file() {
    let (folder, path) = folder_with_old_file("film.mp4");
    let file = AtomicFile::create(&path).unwrap();
    assert_eq!(file.temp_path().extension().unwrap(), "mp4");
    fs::write(file.temp_path(), "frames").unwrap();
    file.commit().unwrap();
    assert_only_file_holds(&folder, "frames");
}

#[test]
fn a_refused_or_cancelled_save_leaves_the_old_file() {
    let (folder, path) = folder_with_old_file("a.cells.gz");
    let error = save(&read_text("o5000000bo!").unwrap(), &path).unwrap_err();
    assert!(error.to_string().contains("too large for plaintext") && !error.is_cancelled());
    let progress = Progress::default();
    progress.cancel();
    assert!(save_with(&glider(), &path, &progress).unwrap_err().is_cancelled());
    assert_only_file_holds(&folder, "old");
}

#[test]
fn loading_reports_progress_and_can_be_cancelled() {
    for name in ["a.rle", "a.rle.gz", "a.teem"] {
        let (_folder, path) = folder_with_old_file(name);
        save(&glider(), &path).unwrap();
        let (options, length) = (ReadOptions::default(), fs::metadata(&path).unwrap().len());
        load_with(&path, &options).unwrap();
        assert_eq!(options.progress.position(), (length, length));
        options.progress.cancel();
        assert!(load_with(&path, &options).unwrap_err().is_cancelled());
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::path::Path;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn permissions_are_kept_and_respected() {
        let (folder, path) = folder_with_old_file("a.rle");
        let fresh = folder.path().join("fresh.rle");
        save(&glider(), &fresh).unwrap();
        assert_eq!(mode(&fresh), mode(&path));
        fs::remove_file(fresh).unwrap();

        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(save(&glider(), &path).unwrap_err().to_string().contains("read-only"));
        assert_only_file_holds(&folder, "old");

        fs::set_permissions(&path, fs::Permissions::from_mode(0o604)).unwrap();
        save(&glider(), &path).unwrap();
        assert_eq!(mode(&path), 0o604);
    }

    #[test]
    fn links_are_followed_even_to_a_file_that_is_not_there_yet() {
        let (folder, _) = folder_with_old_file("old.rle");
        for target in ["old.rle", "new.rle"] {
            let link = folder.path().join(format!("to-{target}"));
            symlink(target, &link).unwrap();
            save(&glider(), &link).unwrap();
            assert!(link.is_symlink());
            assert_eq!(load(folder.path().join(target)).unwrap().cells, glider().cells);
        }
        let circle = folder.path().join("circle.rle");
        symlink(&circle, &circle).unwrap();
        assert!(save(&glider(), &circle).is_err());
    }

    #[test]
    fn a_fifo_is_written_through() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("pipe.rle");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        check_target(&path).unwrap();
        let reader = std::thread::spawn({
            let path = path.clone();
            move || load(path).unwrap()
        });
        save(&glider(), &path).unwrap();
        assert!(fs::metadata(&path).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap().cells, glider().cells);
    }
}
