fn main() -> std::process::ExitCode {
    if cfg!(target_os = "linux") {
        provide_runtime_folder();
    }
    teem::run_command_line()
}

/// Without `XDG_RUNTIME_DIR`, the Wayland library that GPU drivers probe prints an error that has
/// nothing to do with Teem. If it names no folder, Mesa 26 crashes: it makes its memory there.
fn provide_runtime_folder() {
    const VARIABLE: &str = "XDG_RUNTIME_DIR";
    if std::env::var_os(VARIABLE).is_some_and(|folder| std::path::Path::new(&folder).is_dir()) {
        return;
    }
    // The temporary folder will not do, because other users could put sockets there.
    let cache = directories::BaseDirs::new().map(|folders| folders.cache_dir().to_owned());
    let writable = cache.filter(|cache| {
        std::fs::create_dir_all(cache).and_then(|()| tempfile::tempfile_in(cache)).is_ok()
    });
    // SAFETY: no other thread exists yet.
    unsafe {
        match writable {
            Some(cache) => std::env::set_var(VARIABLE, cache),
            None => std::env::remove_var(VARIABLE),
        }
    }
}
