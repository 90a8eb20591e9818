//! The tours that come with Teem. Each is read when it is first wanted, because some load large
//! patterns from Golly's collection, which may also be missing.

use super::model::Tour;
use crate::io::format::ReadOptions;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::sync::{Arc, LazyLock, OnceLock};

macro_rules! tour_files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../assets/tours/", $name, ".toml")))),+]
    };
}

/// The name and the TOML text of each built-in tour, in the order in which they lead on.
pub(crate) const BUILT_IN: [(&str, &str); 8] =
    tour_files!("rules", "zoo", "soup", "butterfly", "computer", "machines", "worlds", "forever");

#[derive(Debug, Deserialize)]
pub(crate) struct BuiltInTour {
    pub title: String,
    pub summary: String,
    #[serde(skip)]
    index: usize,
    #[serde(skip)]
    loaded: OnceLock<Arc<Tour>>,
}

/// Returns the built-in tours, in the order of [`BUILT_IN`].
pub(crate) fn tours() -> &'static [BuiltInTour] {
    static TOURS: LazyLock<Vec<BuiltInTour>> = LazyLock::new(|| {
        let describe = |(index, (_, text)): (usize, (&str, &str))| {
            let heading = text.split("[[stop]]").next().unwrap_or_default();
            BuiltInTour { index, ..toml::from_str(heading).expect("the built-in tours are valid") }
        };
        BUILT_IN.into_iter().enumerate().map(describe).collect()
    });
    &TOURS
}

impl BuiltInTour {
    pub fn load(&self) -> Result<Arc<Tour>> {
        if let Some(tour) = self.loaded.get() {
            return Ok(tour.clone());
        }
        let (name, text) = BUILT_IN[self.index];
        let mut tour = Tour::read(text, None, &ReadOptions::default())
            .with_context(|| format!("cannot load the tour {name}"))?;
        tour.next = Some((self.index + 1) % BUILT_IN.len());
        Ok(self.loaded.get_or_init(|| tour.into()).clone())
    }
}
