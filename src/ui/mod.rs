//! The overlay. It reads the viewer's state and sends commands, and owns no part of the board.

mod action;
mod annotations;
mod bars;
mod captions;
mod context_menu;
mod event_queue;
mod frame;
mod icons;
mod input;
mod layout;
mod messages;
mod overlay;
mod overlay_cache;
mod pacing;
mod panels;
mod question;
mod screen;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod widgets;

pub(crate) use input::command_for;
pub(crate) use pacing::{FrameEnd, FramePacer};
pub(crate) use screen::{FrameOutput, Screen};
pub(crate) use thumbnails::picture_image;
