//! Tests of tours.

mod files;
mod playing;

use super::Tour;
use crate::io::format::ReadOptions;

pub fn tour(text: &str) -> anyhow::Result<Tour> {
    Tour::read(text, Some("tour.toml".as_ref()), &ReadOptions::default())
}
