//! Draws pictures of the board that go to no file: one for the clipboard, and the preview of an export.

use super::exports::{look_at_size, on_copy_of_board};
use crate::film::Picture;
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::session::Session;
use crate::viewer::documents::PreviewKey;
use crate::viewer::state::{Viewer, WindowRequest};
use crate::viewer::tasks::Activity;
use anyhow::Result;

/// A preview fits in this many points.
const PREVIEW_SIZE: [f64; 2] = [350.0, 200.0];

fn take_picture(
    viewer: &mut Viewer,
    activity: Activity,
    pixels: Pixels,
    then: impl FnOnce(&mut Viewer, Result<Picture>) -> Result<()> + Send + 'static,
) {
    let (scene, annotations) = look_at_size(viewer, pixels);
    let draw = move |session: &mut Session, progress: &Progress| {
        Ok(Picture::of(session, pixels, scene, &annotations, progress)?)
    };
    on_copy_of_board(viewer, activity, draw, then);
}

pub(super) fn copy_picture(viewer: &mut Viewer) {
    take_picture(viewer, Activity::Exporting, viewer.navigator.window, |viewer, picture| {
        viewer.window_requests.push(WindowRequest::CopyPicture(picture?));
        viewer.notices.inform("Copied the picture.");
        Ok(())
    });
}

impl Viewer {
    fn preview_key(&self, pixels: Pixels) -> PreviewKey {
        let status = &self.board.status;
        PreviewKey {
            pixels,
            camera: self.navigator.camera,
            look: (self.appearance.view, self.palette(), self.appearance.shows_marks),
            edit_version: status.edit_version,
            generation: (!self.playback.is_running).then_some(status.generation),
        }
    }

    /// Says whether it is time to preview an export of this size. A preview costs a copy of the board, so
    /// only one is drawn at a time, and none is renewed while the camera moves.
    pub fn needs_export_preview(&self, pixels: Pixels) -> bool {
        let key = self.preview_key(pixels);
        let is_outdated = |last: PreviewKey| {
            let camera = if self.scene().is_moving { last.camera } else { key.camera };
            last != PreviewKey { camera, ..key }
        };
        !self.documents.is_previewing && self.documents.previewed.is_none_or(is_outdated)
    }
}

pub(super) fn preview(viewer: &mut Viewer, pixels: Pixels) {
    viewer.documents.previewed = Some(viewer.preview_key(pixels));
    viewer.documents.is_previewing = true;
    let [width, height] = [pixels.width, pixels.height].map(f64::from);
    let scale =
        (PREVIEW_SIZE[0] / width).min(PREVIEW_SIZE[1] / height) * viewer.navigator.pixel_ratio;
    let [width, height] = [width, height].map(|side| (side * scale).round().max(2.0) as u32);
    take_picture(viewer, Activity::Optional, Pixels::new(width, height), |viewer, picture| {
        viewer.documents.is_previewing = false;
        viewer.documents.export_preview = Some(picture?.into());
        Ok(())
    });
}
