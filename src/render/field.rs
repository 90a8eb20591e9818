//! Asks an engine to fill the field for a scene. Trails and ages carry over from each field to the
//! next.

use super::camera::{Camera, PixelPos, Pixels};
use super::exposure::Exposure;
use super::field_targets::{FieldTargets, FieldTextures};
use super::samples::Samples;
use super::shaders::Sample;
use super::{Palette, Scene, View, state_colours};
use crate::engine::{
    Board, BoardError, Contrast, Fading, FieldRequest, Lattice, OLDEST, Revision, Viewport,
};
use crate::gpu::{Readback, Texture};
use crate::life::geometry::{CellPos, CellRect, Grid};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// Halos need this many texels from beyond the picture's edge.
const HALO_MARGIN: f64 = 16.0;

/// How far a moving camera may get before the next field, as a share of the picture and in pixels.
const LEAD_SHARE: f64 = 1.0 / 16.0;
const MAX_LEAD: f64 = 96.0;

/// The sides of textures are multiples of this, so that resizing a window seldom makes new ones.
const SIZE_STEP: u32 = 128;

/// A field whose filling has been submitted, so that anything submitted later can draw it. It does
/// not change for as long as it is held.
#[derive(Clone)]
pub(crate) struct Field {
    pub(super) textures: Arc<FieldTextures>,
    pub(super) lattice: Lattice,
    pub(super) grid: Grid,
    pub(super) contrast: Option<Contrast>,
    pub(super) is_tinted: bool,
    /// The exposure measured from this field, or from a slightly earlier one while the board runs.
    pub(super) exposure: Exposure,
    /// These are the samples that the exposure was measured from.
    pub(super) samples: Arc<Samples>,
    pub(super) board: u64,
    pub(super) generation: u64,
    /// The fields of one maker are numbered in order.
    pub number: u64,
}

impl Field {
    /// Says whether the field's samples have a live cell in `area`.
    pub fn has_life_in(&self, area: CellRect) -> bool {
        self.samples.has_life_in(area)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Staleness {
    Current,
    BoardMoved,
    SceneChanged,
}

/// What a field was made from. While this stays the same, so does the field.
#[derive(Clone, Copy, PartialEq)]
struct Contents {
    spec: FieldSpec,
    revision: Revision,
    generation: u64,
    has_heat: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct FieldSpec {
    lattice: Lattice,
    contrast: Option<Contrast>,
    view: Option<View>,
    /// The palette of the states' colours, if the field shows them.
    tint: Option<&'static Palette>,
}

/// Makes the successive fields of one picture, each of which may fade from the last.
#[derive(Default)]
pub(crate) struct FieldMaker {
    /// Each sample then has the most heat that is near it, so that none is missed.
    pub(super) finds_heat: bool,
    targets: Option<FieldTargets>,
    contents: Option<Contents>,
    /// The number of the latest field.
    made: u64,
    /// Since this generation, each field has followed on from the one before.
    continuous_since: u64,
    /// The samples that are being read back, with the lattice and the number of their field.
    pending_samples: VecDeque<(Readback, Lattice, u64)>,
    /// The last samples that arrived, with the number of their field.
    samples: Option<(Arc<Samples>, u64)>,
}

/// Returns the most pixels that a field must cover along each axis.
fn covered_pixels(scene: &Scene) -> [f64; 2] {
    let [first, last] = scene.tiling.unslanted_corners(scene.pixels);
    [last.x - first.x, last.y - first.y].map(|side| side + 2.0 * (HALO_MARGIN + lead_for(side)))
}

/// Returns the factor by which texels must be larger than usual, for the field to fit in a texture.
fn coarsening(scene: &Scene, board: &Board) -> f64 {
    let Some(gpu) = board.context().gpu_if_open() else { return 1.0 };
    let [width, height] = covered_pixels(scene);
    (width.max(height) / Lattice::most_pixels(gpu.max_texture_side() - SIZE_STEP)).max(1.0)
}

fn texture_size(scene: &Scene, board: &Board) -> [u32; 2] {
    let coarsening = coarsening(scene, board);
    covered_pixels(scene)
        .map(|side| Lattice::most_texels(side / coarsening).next_multiple_of(SIZE_STEP))
}

fn lead_for(side: f64) -> f64 {
    (side * LEAD_SHARE).min(MAX_LEAD)
}

fn viewport(scene: &Scene, board: &Board) -> Viewport {
    let Scene { camera, pixels, is_moving, tiling, .. } = scene.at(board.generation());
    let [first, last] = tiling.unslanted_corners(pixels);
    let [x, y] = [(first.x, last.x), (first.y, last.y)].map(|(start, end)| {
        let lead = if is_moving { lead_for(end - start) } else { 0.0 };
        let margin = HALO_MARGIN * camera.zoom.clamp(1.0, 64.0) + lead;
        [start - margin, end + margin]
    });
    let [first, last] = [0, 1].map(|end| camera.cell_at(PixelPos { x: x[end], y: y[end] }, pixels));
    let zoom = camera.zoom / coarsening(scene, board);
    Viewport { cells: CellRect::spanning(first, last), zoom, repeats: scene.repeats }
}

impl Scene {
    /// Says whether this scene shows heat that `board` has yet to prepare.
    pub fn lacks_contrast(&self, board: &Board) -> bool {
        self.contrast()
            .is_some_and(|wanted| board.contrast_in(&viewport(self, board)) != Some(wanted))
    }

    /// Does a slice of the work that this scene's activity needs, and says whether it is all done.
    pub fn prepare_activity(&self, board: &mut Board) -> Result<bool, BoardError> {
        board.prepare_activity(Some(&viewport(self, board)))
    }
}

impl Contents {
    fn wanted(board: &Board, scene: &Scene) -> Self {
        let lattice = board.lattice(&viewport(scene, board));
        let contrast = scene.contrast();
        let view = scene.shown_view();
        let tint =
            (board.rule().states() > 2 && view == Some(View::Cells)).then_some(scene.palette);
        Self {
            spec: FieldSpec { lattice, contrast, view, tint },
            revision: board.revision(),
            generation: board.generation(),
            has_heat: contrast.is_some() && !scene.lacks_contrast(board),
        }
    }
}

impl FieldMaker {
    pub fn staleness(&self, board: &Board, scene: &Scene) -> Staleness {
        let wanted = Contents::wanted(board, scene);
        match self.contents {
            Some(made) if made == wanted => Staleness::Current,
            Some(made)
                if made.spec == wanted.spec && made.revision.board == wanted.revision.board =>
            {
                Staleness::BoardMoved
            }
            _ => Staleness::SceneChanged,
        }
    }

    /// Says whether the next field can be made. It cannot while someone still holds the field
    /// before the latest.
    pub fn is_free(&self) -> bool {
        self.targets.as_ref().is_none_or(|targets| Arc::strong_count(&targets.back) == 1)
    }

    /// Makes the next field without regard to the last.
    pub fn forget(&mut self) {
        self.contents = None;
    }

    /// Lets the next field follow on from the last, although the last was made from a copy of
    /// `board`.
    pub fn carry_over_to(&mut self, board: &Board) {
        if let Some(contents) = &mut self.contents {
            contents.revision = Revision { number: u64::MAX, ..board.revision() };
        }
    }

    /// Says whether the latest field has seen every earlier generation that `scene` needs, back to
    /// `first_generation`.
    pub fn has_lookback(&self, scene: &Scene, first_generation: u64) -> bool {
        let needed = scene.lookback().zip(self.contents).map(|(memory, contents)| {
            contents.generation.saturating_sub(memory.generations).max(first_generation)
        });
        needed.is_none_or(|needed| self.continuous_since <= needed)
    }

    /// Says whether the exposure was measured from the latest field, and not from an earlier one.
    pub fn is_metered(&self) -> bool {
        self.samples.as_ref().is_some_and(|(_, number)| *number == self.made)
    }

    pub(super) fn samples(&self) -> &[Sample] {
        self.samples.as_ref().map_or(&[], |(samples, _)| &samples.values)
    }

    /// Queues the filling of a new field if the latest is stale, and returns about how long that
    /// will take. No cell is older than `first_generation`, at which the board began.
    pub fn fill(
        &mut self,
        board: &mut Board,
        scene: &Scene,
        first_generation: u64,
    ) -> Result<Duration, BoardError> {
        let gpu = board.context().gpu()?.clone();
        let size = texture_size(scene, board);
        if self.targets.take_if(|old| old.size != size || !old.gpu.is_same_device(&gpu)).is_some() {
            self.forget();
        }
        let targets = self.targets.get_or_insert_with(|| FieldTargets::new(&gpu, size));
        let contents = Contents::wanted(board, scene);
        if self.contents == Some(contents) {
            return Ok(Duration::ZERO);
        }
        let now = contents.generation;
        let last = self.contents.filter(|last| {
            last.revision.board == contents.revision.board && last.spec.contrast == scene.contrast()
        });
        if last.is_none() {
            self.pending_samples = VecDeque::new();
            self.samples = None;
        }
        let fading = last.and_then(|last| fading(&last, &contents, &targets.front.cells));
        let skips = |fading: Fading<'_>| {
            fading.generations_ago > 1
                && scene.lookback().is_some_and(|memory| memory.needs_every_generation)
        };
        self.continuous_since = match last.zip(fading) {
            None => now,
            Some((last, fading)) if last.spec != contents.spec || skips(fading) => {
                now.saturating_add(1)
            }
            _ => self.continuous_since,
        };
        // Most cells that come into view are ash.
        let assumed_age =
            now.saturating_sub(first_generation).min(u64::from(OLDEST) - 1) as u32 + 1;
        let target = &targets.back.cells;
        let viewport = viewport(scene, board);
        let contrast = scene.contrast();
        let colours = contents.spec.tint.map(|palette| state_colours(board.rule(), palette));
        let colours = colours.as_deref();
        let request =
            FieldRequest { gpu: &gpu, target, viewport, contrast, colours, assumed_age, fading };
        let cost = board.fill_field(&request)?;
        std::mem::swap(&mut targets.front, &mut targets.back);
        self.contents = Some(contents);
        self.made += 1;
        Ok(cost)
    }

    /// Returns the field that [`Self::fill`] last filled. If `waits` is set, or the field is a
    /// board's first, this waits for the field's own exposure.
    pub fn finish(&mut self, grid: Grid, waits: bool) -> Result<Field, BoardError> {
        let (targets, contents) =
            self.targets.as_ref().zip(self.contents).expect("a field is watched first");
        let FieldSpec { lattice, contrast, tint, .. } = contents.spec;
        let take = |readback: Readback, lattice: Lattice| {
            readback.take_all().map(|values| Arc::new(Samples { values, lattice, grid }))
        };
        while let Some((readback, lattice, number)) =
            self.pending_samples.pop_front_if(|(readback, ..)| waits || readback.has_arrived())
        {
            self.samples = Some((take(readback, lattice)?, number));
        }
        if !self.is_metered() {
            let readback = targets.finish(
                lattice.texels,
                contrast.is_some(),
                tint.is_some(),
                self.finds_heat,
            )?;
            if waits || self.samples.is_none() {
                self.samples = Some((take(readback, lattice)?, self.made));
            } else {
                self.pending_samples.push_back((readback, lattice, self.made));
            }
        }
        let (samples, _) = self.samples.clone().expect("the first samples are waited for");
        Ok(Field {
            textures: targets.front.clone(),
            lattice,
            grid,
            contrast,
            is_tinted: tint.is_some(),
            exposure: Exposure::measure(&samples.values, contrast.is_some()),
            samples,
            board: contents.revision.board,
            generation: contents.generation,
            number: self.made,
        })
    }
}

/// Says what lasts from the last field into the next, if anything does.
fn fading<'a>(last: &Contents, next: &Contents, texture: &'a Texture) -> Option<Fading<'a>> {
    if last.spec.tint.is_some() || next.spec.tint.is_some() {
        return None;
    }
    // Going back in time forgets what was seen.
    let generations_ago = next.generation.checked_sub(last.generation)?;
    let elapsed = generations_ago as f32;
    let lattice = last.spec.lattice;
    let heat = match (next.spec.contrast, next.spec.view) {
        (Some(_), _) if !next.has_heat => 1.0,
        // A trail lasts some generations when the board runs slowly, and some frames when it runs
        // fast.
        (_, Some(View::Trails)) => (-(elapsed / 48.0).min(0.1 * elapsed.sqrt().min(3.0))).exp(),
        _ => 0.0,
    };
    let follows_cells = lattice.has_texel_per_cell() && next.spec.lattice.has_texel_per_cell();
    (heat > 0.0 || follows_cells).then_some(Fading { texture, lattice, heat, generations_ago })
}

/// Compiles the kernels that the activity view needs at every zoom, by making a few tiny fields.
pub(crate) fn warm_up_activity(board: &mut Board) -> Result<(), BoardError> {
    for zoom in [8.0, 0.2, 0.005] {
        let mut maker = FieldMaker::default();
        // The second field may remember the first, which takes another kernel.
        for zoom in [zoom, zoom / 8.0] {
            let camera = Camera::on_cell(CellPos::default(), zoom);
            let scene = Scene { view: View::Activity, ..Scene::new(camera, Pixels::new(256, 256)) };
            while !scene.prepare_activity(board)? {}
            maker.fill(board, &scene, 0)?;
        }
        maker.finish(board.grid(), true)?;
    }
    Ok(())
}
