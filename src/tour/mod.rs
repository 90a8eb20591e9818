//! Tours: lists of stops, each with a board, a camera, a caption and a speed. A stop describes
//! everything that it shows, so it looks the same however it is reached, and stops can be put in
//! any order.

mod built_in;
mod editor;
mod file;
mod film;
mod flicker;
mod model;
pub(crate) mod pictures;
mod pieces;
mod player;
mod read;
mod read_board;
mod reader;
mod script;
#[cfg(test)]
pub(crate) mod tests;
mod timing;
mod write;

pub(crate) use built_in::{BUILT_IN, BuiltInTour, tours};
pub(crate) use editor::{TourEdit, TourEditor};
pub(crate) use film::TourFilm;
pub(crate) use flicker::{fade_seconds, would_strobe};
pub(crate) use model::{
    CameraTarget, MAX_LABELS, MAX_SECONDS, MAX_TEXT_LENGTH, Narration, SavedCamera, Stop,
    StopDisplay, StopThumbnail, Tour,
};
pub(crate) use pictures::THUMBNAIL_PIXELS;
pub(crate) use player::{PlayState, TourPlayer, nearest_example};
pub(crate) use read::is_tour_file;
pub(crate) use script::{Script, forum_post};
