fn main() -> std::process::ExitCode {
    // Without this variable, the Wayland library that GPU drivers probe prints an error that has
    // nothing to do with Teem.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
    teem::run_command_line()
}
