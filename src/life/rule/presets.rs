//! The built-in rules, by name.

#[derive(Clone, Copy)]
pub(crate) enum PresetSource {
    LifeLike(&'static str),
    /// A rule string of any other family. A user's table with the same name overrides this kind of
    /// preset, and a built-in table too.
    Other(&'static str),
    /// A built-in table, with the name that files use for it and then its text.
    Table(&'static str, &'static str),
}

macro_rules! table_text {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules/", $name, ".rule"))
    };
}

use PresetSource::{LifeLike, Other, Table};

pub(crate) const PRESETS: &[(&str, PresetSource)] = &[
    ("Life", LifeLike("B3/S23")),
    ("HighLife", LifeLike("B36/S23")),
    ("Day & Night", LifeLike("B3678/S34678")),
    ("Seeds", LifeLike("B2/S")),
    ("Maze", LifeLike("B3/S12345")),
    ("Coral", LifeLike("B3/S45678")),
    ("Diamoeba", LifeLike("B35678/S5678")),
    ("Anneal", LifeLike("B4678/S35678")),
    ("Morley", LifeLike("B368/S245")),
    ("2x2", LifeLike("B36/S125")),
    ("Replicator", LifeLike("B1357/S1357")),
    ("Life without Death", LifeLike("B3/S012345678")),
    ("Brian's Brain", Other("/2/3")),
    ("Star Wars", Other("345/2/4")),
    ("Fireworks", Other("2/13/21")),
    ("Bloomerang", Other("234/34678/24")),
    ("Frozen Spirals", Other("356/23/6")),
    ("Xtasy", Other("1456/2356/16")),
    ("Bombers", Other("345/24/25")),
    ("Faders", Other("2/2/25")),
    ("Bosco", Other("R5,C0,M1,S34..58,B34..45,NM")),
    ("Waffle", Other("R7,C0,M1,S100..200,B75..170,NM")),
    ("Round Waves", Other("R3,C8,M0,S0..0,B5..48,NM")),
    ("Wide Vote", Other("R4,C0,M1,S41..81,B41..81,NM")),
    ("Just Friends", Other("B2-a/S12")),
    ("Hex Life", Other("B2/S34H")),
    ("Snowflake", Other("B135/S0123456H")),
    ("Cyclic spirals", Table("Cyclic14", table_text!("Cyclic14"))),
    ("WireWorld", Table("WireWorld", table_text!("WireWorld"))),
    ("Langton's ant", Table("Langtons-Ant", table_text!("Langtons-Ant"))),
];
