//! The small pictures of stops.

use super::{Aim, Showing, Stop, Tour};
use crate::engine::{BoardError, Context};
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::{PictureMaker, Subject};
use crate::render::{PALETTES, Scene, Tiling};
use crate::session::Session;
use std::sync::{Arc, OnceLock};

pub(crate) const PICTURE: Pixels = Pixels::new(192, 120);

const MAX_THUMBNAILS: usize = 500;

/// Rows of RGBA pixels, or `None` if it could not be drawn. Copies of a stop share it.
pub(crate) type Picture = Arc<OnceLock<Option<Vec<u8>>>>;

pub(crate) fn draw(
    session: &mut Session,
    showing: &Showing,
    progress: &Progress,
) -> Option<Vec<u8>> {
    let tiling = Tiling::of(session.board().rule());
    let camera = match showing.aim {
        Aim::At(look) => look.camera(PICTURE),
        _ => tiling.fitting(Subject::of(session.board_mut()).ok()?.rect(), PICTURE, 0.9),
    };
    let scene = Scene {
        tiling,
        view: showing.view,
        palette: showing.palette.unwrap_or(&PALETTES[0]),
        shows_twin: session.compare_futures().ok()?.is_some(),
        repeats: true,
        ..Scene::new(camera, PICTURE)
    };
    let mut maker = PictureMaker::new(session.board().context().gpu().ok()?, scene, false).ok()?;
    maker.draw(session.board_mut(), progress).ok().map(Vec::from)
}

/// The stops that get pictures. Each takes 90 KiB, so the later ones of a very long tour have none.
pub(crate) fn pictured_stops(tour: &Tour) -> &[Stop] {
    &tour.stops[..tour.stops.len().min(MAX_THUMBNAILS)]
}

/// Replays the stops that have none, on a board of its own.
pub(crate) fn draw_missing(
    tour: &Tour,
    context: &Context,
    progress: &Progress,
) -> Result<(), BoardError> {
    let mut session = Session::new(context);
    for Stop { bookmark, showing, picture, .. } in pictured_stops(tour) {
        if picture.get().is_none() {
            let drawn = session.as_mut().ok().and_then(|session| {
                session.pause_checkpoints(true);
                session.go_to(bookmark, progress).ok()?;
                draw(session, showing, progress)
            });
            progress.check()?;
            picture.get_or_init(|| drawn);
        }
    }
    Ok(())
}
