//! The window's state, without the window. Input becomes a [`Command`], the [`Viewer`] executes it,
//! and the overlay reads the result.
//!
//! The files in this folder are the viewer's parts. Each owns its state, and executes the commands
//! that concern nothing else. The functions in `actions` coordinate several parts. The board lives
//! on the runner's thread and slow work runs on worker threads, so a frame waits for neither.

mod actions;
mod appearance;
mod board_client;
mod callbacks;
mod camera;
mod catalogue;
mod census;
mod command;
mod command_state;
mod destination;
mod documents;
mod experiments;
mod followed_ship;
mod intro;
mod new_board;
mod notices;
mod own_files;
mod own_tour;
mod playback;
mod pointer;
mod preferences;
mod previews;
mod question;
pub(crate) mod rule_gallery;
mod selection;
mod settings;
mod settling;
mod source;
mod state;
mod tasks;
#[cfg(test)]
pub(crate) mod tests;
mod tuner;
mod unsaved;

pub(crate) use appearance::{AppearanceCommand, Panel};
pub(crate) use camera::CameraCommand;
pub(crate) use catalogue::Topic;
pub(crate) use command::{
    BoardCommand, CensusCommand, ClipboardCommand, Command, FileCommand, TourCommand, commands,
    variants,
};
pub(crate) use destination::Destination;
pub(crate) use documents::{ExportRequest, FilePurpose};
pub(crate) use experiments::{ExperimentCommand, PlottedRow, SweepResults};
pub(crate) use new_board::NewBoard;
pub(crate) use notices::is_cancellation;
pub(crate) use playback::PlaybackCommand;
pub(crate) use pointer::{Button, PointerCommand, Tool};
pub(crate) use previews::{PreviewRequest, PreviewSubject};
pub(crate) use selection::SelectionCommand;
pub(crate) use settings::{Settings, SettingsCommand};
pub(crate) use source::Source;
pub(crate) use state::{Viewer, WindowRequest};
pub(crate) use unsaved::UnsavedItem;
