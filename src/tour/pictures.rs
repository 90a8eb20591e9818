//! Draws the thumbnails of a tour's stops.

use super::model::{Aim, Showing, Stop, Tour};
use crate::engine::{BoardError, Context};
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::PictureMaker;
use crate::render::{PALETTES, Scene, Subject, Tiling};
use crate::session::Session;
use anyhow::Result;

pub(crate) const PICTURE: Pixels = Pixels::new(192, 120);

const MAX_THUMBNAILS: usize = 500;

/// Draws the board as it is now. A stop can do without a thumbnail, so a failure is only logged.
pub(crate) fn draw(
    session: &mut Session,
    showing: &Showing,
    progress: &Progress,
) -> Option<Vec<u8>> {
    logged(try_draw(session, showing, progress))
}

fn logged<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| log::debug!("cannot draw a stop's thumbnail: {error:#}")).ok()
}

fn try_draw(session: &mut Session, showing: &Showing, progress: &Progress) -> Result<Vec<u8>> {
    let tiling = Tiling::of(session.board().rule());
    let camera = match showing.aim {
        Aim::At(look) => look.camera(PICTURE),
        _ => tiling.fitting(Subject::of(session.board_mut())?.rect(), PICTURE, 0.9),
    };
    let scene = Scene {
        tiling,
        view: showing.view,
        palette: showing.palette.unwrap_or(&PALETTES[0]),
        shows_twin: session.compare_futures()?.is_some(),
        repeats: true,
        ..Scene::new(camera, PICTURE)
    };
    let mut maker = PictureMaker::new(session.board().context().gpu()?, scene, false)?;
    Ok(maker.draw(session.board_mut(), progress)?.to_vec())
}

/// Returns the stops that get thumbnails. Each takes 90 KiB, so the later stops of a very long tour
/// have none.
pub(crate) fn pictured_stops(tour: &Tour) -> &[Stop] {
    &tour.stops[..tour.stops.len().min(MAX_THUMBNAILS)]
}

/// Draws the missing thumbnails, by replaying their stops on a session of its own.
pub(crate) fn draw_missing(
    tour: &Tour,
    context: &Context,
    progress: &Progress,
) -> Result<(), BoardError> {
    let mut session = logged(Session::new(context).map_err(Into::into));
    for Stop { bookmark, showing, picture, .. } in pictured_stops(tour) {
        if picture.get().is_none() {
            let drawn = session.as_mut().and_then(|session| {
                session.pause_checkpoints(true);
                logged(session.go_to(bookmark, progress).map_err(Into::into))?;
                draw(session, showing, progress)
            });
            progress.check()?;
            picture.get_or_init(|| drawn);
        }
    }
    Ok(())
}
