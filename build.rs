//! Puts the icon and the manifest into the Windows program.

fn main() -> Result<(), embed_resource::CompilationResult> {
    println!("cargo::rerun-if-changed=assets/windows");
    let version = format!("VERSION={}", env!("CARGO_PKG_VERSION").replace('.', ","));
    // Optional, so that a machine with no resource compiler can still check the code.
    embed_resource::compile("assets/windows/teem.rc", [version]).manifest_optional()
}
