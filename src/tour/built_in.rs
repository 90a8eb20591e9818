//! The tours that come with Teem.

use super::model::Tour;
use crate::io::format::ReadOptions;
use std::sync::{Arc, LazyLock};

macro_rules! tour_files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../assets/tours/", $name, ".toml")))),+]
    };
}

/// The name and the TOML text of each built-in tour.
pub(crate) const BUILT_IN: [(&str, &str); 7] =
    tour_files!("rules", "zoo", "soup", "butterfly", "computer", "worlds", "forever");

/// Returns the built-in tours, in the order of [`BUILT_IN`].
pub(crate) fn tours() -> &'static [Arc<Tour>] {
    static TOURS: LazyLock<Vec<Arc<Tour>>> = LazyLock::new(|| {
        let read = |(_, text): (&str, &str)| Tour::read(text, None, &ReadOptions::default());
        BUILT_IN.map(|file| Arc::new(read(file).expect("the built-in tours are valid"))).into()
    });
    &TOURS
}
