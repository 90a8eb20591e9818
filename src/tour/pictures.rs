//! Draws the thumbnails of a tour's stops.

use super::model::{CameraTarget, Stop, StopDisplay, Tour};
use crate::engine::{BoardError, Context};
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::PictureMaker;
use crate::render::{FitBounds, PALETTES, Scene, Tiling};
use crate::session::Session;
use anyhow::Result;

pub(crate) const THUMBNAIL_PIXELS: Pixels = Pixels::new(192, 120);

const MAX_THUMBNAILS: usize = 500;

/// Draws the board as it is now. A stop can do without a thumbnail, so a failure is only logged.
pub(crate) fn draw(
    session: &mut Session,
    display: &StopDisplay,
    progress: &Progress,
) -> Option<Vec<u8>> {
    logged(try_draw(session, display, progress))
}

fn logged<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| log::debug!("cannot draw a stop's thumbnail: {error:#}")).ok()
}

fn try_draw(session: &mut Session, display: &StopDisplay, progress: &Progress) -> Result<Vec<u8>> {
    let tiling = Tiling::of(session.board().rule(), session.board().grid());
    let camera = match display.target {
        CameraTarget::At(look) => look.camera(THUMBNAIL_PIXELS),
        _ => tiling.fitting(FitBounds::of(session.board_mut())?.rect(), THUMBNAIL_PIXELS, 0.9),
    };
    let scene = Scene {
        tiling,
        view: display.view,
        palette: display.palette.unwrap_or(&PALETTES[0]),
        shows_twin: session.compare_with_twin()?.is_some(),
        repeats: true,
        ..Scene::new(camera, THUMBNAIL_PIXELS)
    };
    let mut maker = PictureMaker::new(session.board().context().gpu()?, scene, false)?;
    Ok(maker.draw(session.board_mut(), progress)?.to_vec())
}

/// Returns the stops that get thumbnails. Each takes 90 KiB, so the later stops of a very long tour
/// have none.
pub(crate) fn stops_with_thumbnails(tour: &Tour) -> &[Stop] {
    &tour.stops[..tour.stops.len().min(MAX_THUMBNAILS)]
}

/// Draws the missing thumbnails, by replaying their stops on a session of its own.
pub(crate) fn draw_missing(
    tour: &Tour,
    context: &Context,
    progress: &Progress,
) -> Result<(), BoardError> {
    let mut session = logged(Session::new(context).map_err(Into::into));
    for Stop { bookmark, display, picture, .. } in stops_with_thumbnails(tour) {
        if picture.get().is_none() {
            let drawn = session.as_mut().and_then(|session| {
                session.pause_checkpoints(true);
                logged(session.go_to(bookmark, progress).map_err(Into::into))?;
                draw(session, display, progress)
            });
            progress.check()?;
            picture.get_or_init(|| drawn);
        }
    }
    Ok(())
}
