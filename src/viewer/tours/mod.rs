//! Plays and edits tours in the window.

mod direction;
mod drafts;
mod film;
mod talk;
#[cfg(test)]
mod tests;

pub(crate) use film::TourFilm;
pub(crate) use talk::{TourEdit, TourEditor};
