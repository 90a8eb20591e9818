//! Has an engine fill the field for a scene, and adds its glow.

use super::camera::{PixelPos, Pixels};
use super::shaders::{Filled, GLOW_SHRINK, GROUP_SIDE, RenderShader};
use super::{Scene, View};
use crate::engine::{
    BoardError, Contrast, Engine, FIELD_FORMAT, Fading, FieldRequest, Lattice, Revision, Viewport,
};
use crate::gpu::{Gpu, Named, Sampler, Texture};
use crate::life::geometry::{CellRect, Grid};
use std::sync::Arc;
use std::time::Duration;

/// Halos need this many texels from beyond the picture's edge.
const HALO_MARGIN: f64 = 16.0;

/// How far a moving camera may get before the next field, as a share of the picture and in pixels.
const LEAD_SHARE: f64 = 1.0 / 16.0;
const LONGEST_LEAD: f64 = 96.0;

pub(super) struct FieldTextures {
    pub cells: Texture,
    pub glow: Texture,
}

/// A field whose filling has been submitted, so that anything submitted later can draw it. It does
/// not change for as long as it is held.
#[derive(Clone)]
pub(crate) struct Field {
    pub(super) textures: Arc<FieldTextures>,
    pub(super) lattice: Lattice,
    pub(super) grid: Grid,
    pub(super) contrast: Option<Contrast>,
    /// Counts the fields of one maker.
    pub number: u64,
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
    framing: Framing,
    revision: Revision,
    generation: u64,
    has_heat: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Framing {
    lattice: Lattice,
    contrast: Option<Contrast>,
    view: View,
    is_damped: bool,
    faintest: f32,
}

struct Canvases {
    gpu: Gpu,
    size: [u32; 2],
    /// The latest field's, then those that the next is made in.
    turns: [Arc<FieldTextures>; 2],
    /// The step on the way to the glow.
    shrunk: Texture,
    bilinear: Sampler,
}

/// Makes the fields of one picture, each of which may fade from the last.
#[derive(Default)]
pub(crate) struct FieldMaker {
    canvases: Option<Canvases>,
    contents: Option<Contents>,
    made: u64,
}

/// Rounded up, so that resizing a window seldom makes new textures.
fn size_for(pixels: Pixels) -> [u32; 2] {
    [pixels.width, pixels.height].map(|side| {
        let side = f64::from(side) + 2.0 * (HALO_MARGIN + lead_for(side));
        Lattice::most_texels(side).next_multiple_of(128)
    })
}

fn lead_for(side: u32) -> f64 {
    (f64::from(side) * LEAD_SHARE).min(LONGEST_LEAD)
}

fn viewport(scene: &Scene) -> Viewport {
    let Scene { camera, pixels, is_moving, .. } = *scene;
    let [x, y] = [pixels.width, pixels.height].map(|side| {
        let lead = if is_moving { lead_for(side) } else { 0.0 };
        let margin = HALO_MARGIN * camera.zoom.clamp(1.0, 64.0) + lead;
        [-margin, f64::from(side) + margin]
    });
    let [first, last] = [0, 1].map(|end| camera.cell_at(PixelPos { x: x[end], y: y[end] }, pixels));
    Viewport { cells: CellRect::spanning(first, last), zoom: camera.zoom }
}

impl Contents {
    fn of(engine: &dyn Engine, scene: &Scene) -> Self {
        let (lattice, contrast) = (engine.lattice(&viewport(scene)), scene.contrast());
        let Scene { view, faintest, damping, .. } = *scene;
        Self {
            framing: Framing { lattice, contrast, view, is_damped: damping > 0.0, faintest },
            revision: engine.revision(),
            generation: engine.generation(),
            has_heat: contrast.is_some() && engine.contrast() == contrast,
        }
    }
}

impl FieldMaker {
    /// Whether the field for a picture of this size fits in a texture.
    pub fn can_make(gpu: &Gpu, pixels: Pixels) -> bool {
        size_for(pixels).iter().all(|&side| side <= gpu.device().limits().max_texture_dimension_2d)
    }

    pub fn staleness(&self, engine: &dyn Engine, scene: &Scene) -> Staleness {
        let wanted = Contents::of(engine, scene);
        match self.contents {
            Some(made) if made == wanted => Staleness::Current,
            Some(made)
                if made.framing == wanted.framing
                    && made.revision.board == wanted.revision.board =>
            {
                Staleness::BoardMoved
            }
            _ => Staleness::SceneChanged,
        }
    }

    /// False while someone still holds the field before the latest.
    pub fn is_free(&self) -> bool {
        self.canvases.as_ref().is_none_or(|canvases| Arc::strong_count(&canvases.turns[1]) == 1)
    }

    /// Makes the next field without regard to the last.
    pub fn forget(&mut self) {
        self.contents = None;
    }

    /// Queues the work, if the latest field is stale. It also returns about how long that takes.
    pub fn make(
        &mut self,
        engine: &mut dyn Engine,
        scene: &Scene,
    ) -> Result<(Field, Duration), BoardError> {
        let (gpu, size) = (engine.gpu().clone(), size_for(scene.pixels));
        if self.canvases.take_if(|old| old.size != size || !old.gpu.is_same_device(&gpu)).is_some()
        {
            self.forget();
        }
        let canvases = self.canvases.get_or_insert_with(|| Canvases::new(&gpu, size));
        let contents = Contents::of(engine, scene);
        let Framing { lattice, contrast, faintest, .. } = contents.framing;
        let mut cost = Duration::ZERO;
        if self.contents != Some(contents) {
            let [latest, next] = &canvases.turns;
            let fading =
                self.contents.and_then(|last| fading(&last, &contents, scene, &latest.cells));
            let viewport = viewport(scene);
            let request =
                FieldRequest { target: &next.cells, viewport, contrast, faintest, fading };
            cost = engine.fill_field(&request)?;
            if contrast.is_some() {
                canvases.add_glow(lattice.texels)?;
            }
            canvases.turns.swap(0, 1);
            (self.contents, self.made) = (Some(contents), self.made + 1);
        }
        let textures = canvases.turns[0].clone();
        Ok((Field { textures, lattice, grid: engine.grid(), contrast, number: self.made }, cost))
    }
}

fn fading<'a>(
    last: &Contents,
    next: &Contents,
    scene: &Scene,
    texture: &'a Texture,
) -> Option<Fading<'a>> {
    // Going back in time, or to another board, forgets what was seen.
    let elapsed = next.generation.checked_sub(last.generation)? as f32;
    if last.revision.board != next.revision.board || last.framing.contrast != next.framing.contrast
    {
        return None;
    }
    let heat = match (next.framing.contrast, scene.view) {
        (Some(_), _) if !next.has_heat => 1.0,
        // A track lasts some generations when slow, and some frames when fast.
        (Some(Contrast::Activity), View::Trails) => {
            (-(elapsed / 48.0).min(0.1 * elapsed.sqrt().min(3.0))).exp()
        }
        _ => 0.0,
    };
    // A damped picture holds still between generations, unless it has to be made anew.
    let lattice = last.framing.lattice;
    let is_same_picture =
        lattice.texel_cells == next.framing.lattice.texel_cells && last.framing.is_damped;
    let density = if is_same_picture && elapsed > 0.0 { scene.damping } else { 0.0 };
    (heat > 0.0 || density > 0.0).then_some(Fading { texture, lattice, heat, density })
}

impl Canvases {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let glow = || gpu.texture("glow", size.map(|side| side / GLOW_SHRINK), FIELD_FORMAT, usage);
        let textures = |()| {
            let cells = gpu.texture("field", size, FIELD_FORMAT, usage);
            Arc::new(FieldTextures { cells, glow: glow() })
        };
        let (turns, bilinear) = ([(); 2].map(textures), gpu.bilinear_sampler());
        Self { gpu: gpu.clone(), size, turns, shrunk: glow(), bilinear }
    }

    fn add_glow(&self, texels: [u32; 2]) -> Result<(), BoardError> {
        let (next, shrunk) = (&self.turns[1], texels.map(|side| side.div_ceil(GLOW_SHRINK)));
        let steps = [
            ("shrink", texels, &next.cells, &self.shrunk),
            ("blur", shrunk, &self.shrunk, &next.glow),
        ];
        let mut encoder = self.gpu.encoder("glow");
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (entry, filled, from, to) in steps {
            let resources: &Named<'_> = &[("src", from), ("bilinear", &self.bilinear), ("dst", to)];
            self.gpu.kernel(&RenderShader::Glow, entry, resources)?.dispatch(
                &mut pass,
                &Filled { texels: filled.map(|side| side as f32) },
                shrunk.map(|side| side.div_ceil(GROUP_SIDE)),
            );
        }
        drop(pass);
        self.gpu.submit(encoder);
        Ok(())
    }
}
