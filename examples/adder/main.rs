//! Generates the library's four-bit adder from guns, eaters and reflectors.
//!
//! `cargo run --example adder` writes `assets/patterns/adder.rle`, and prints the `circuit` of its
//! entry in `assets/library.toml`. A test checks that both are up to date.

mod layout;
mod parts;

use layout::Adder;
use teem::{CellPos, Pattern};

fn pattern(adder: &Adder) -> Pattern {
    let mut pattern = Pattern::default();
    pattern.cells = adder.cells().map(|(x, y)| CellPos::new(x, y)).collect();
    pattern
}

fn main() -> Result<(), teem::FileError> {
    let adder = Adder::new();
    teem::save(
        &pattern(&adder),
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/patterns/adder.rle"),
    )?;
    print!("{}", adder.circuit());
    Ok(())
}

#[test]
fn the_library_has_what_this_generates() {
    let adder = Adder::new();
    assert_eq!(Pattern::builtin("adder").unwrap().cells, pattern(&adder).cells);
    assert!(include_str!("../../assets/library.toml").contains(&adder.circuit()));
}
