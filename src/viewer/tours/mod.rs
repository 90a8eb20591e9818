//! Plays and edits tours in the window.

mod direction;
mod drafts;
mod film;
mod own_tour;
#[cfg(test)]
mod tests;

pub(crate) use film::TourFilm;
pub(crate) use own_tour::{TourEdit, TourEditor};
