//! The extensions of the files that Teem offers to open.

pub(super) const EXTENSIONS: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "teem"];

#[test]
fn every_system_is_told_of_the_same_extensions() {
    let linux = include_str!("../../../assets/linux/teem.xml");
    let macos = include_str!("../../../assets/macos/Info.plist");
    assert_eq!(linux.matches("<glob ").count(), EXTENSIONS.len());
    for extension in EXTENSIONS {
        assert!(crate::io::files::collections::has_pattern_extension(
            format!("a.{extension}").as_ref()
        ));
        assert!(linux.contains(&format!("\"*.{extension}\"")), "{extension}");
        assert!(macos.contains(&format!("  <string>{extension}</string>")), "{extension}");
    }
}
