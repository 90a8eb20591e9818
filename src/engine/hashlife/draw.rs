//! Shows a HashLife board. Each distinct node in view is counted into one patch of texels.

use super::kernel::Kernel;
use super::{HashLifeEngine, Heat, toggled};
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, Draw, FieldRequest, Lattice, Viewport};
use crate::engine::host_fields::{PATCH_LEVEL, PATCH_SIDE, PatchBuffers, Patches};
use crate::life::geometry::{CellPos, Grid};
use crate::life::tree::{CENTRE, MAX_LEVEL, Node, Root};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::time::{Duration, Instant};

impl<K: Kernel> Draw for HashLifeEngine<K> {
    fn revision(&self) -> u64 {
        self.revision
    }

    fn contrast(&self) -> Option<Contrast> {
        self.heat.map(|heat| heat.contrast)
    }

    fn prepare_activity(&mut self, _: Option<&Viewport>) -> Result<bool, BoardError> {
        Ok(self.contrast() == Some(Contrast::Activity) || self.look_ahead())
    }

    fn prepare_twin(&mut self, twin: &mut dyn Any) -> Result<u128, BoardError> {
        let twin: &mut Self = twin.downcast_mut().expect("a twin is on the same engine");
        let theirs = self.forest.add_tree(&twin.forest, twin.root);
        let differing = self.forest.merged(self.root, theirs, toggled);
        let count = self.summaries.of(&self.forest, differing).population;
        self.set_heat(Contrast::Twin, differing);
        Ok(count)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        lattice(viewport)
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        let started = Instant::now();
        let patches = self.count_patches(request);
        let prepared = self.contrast();
        let buffers = self.patch_buffers.get_or_insert_with(|| PatchBuffers::new(request.gpu));
        buffers.fill_field(&patches, prepared, request, started)
    }
}

impl<K: Kernel> HashLifeEngine<K> {
    fn count_patches(&mut self, request: &FieldRequest<'_>) -> Patches {
        let Self { forest, summaries, tints, .. } = self;
        let mut patches = Patches::shared(lattice(&request.viewport));
        let grain = texel_level(request.viewport.zoom);
        // A patch lies where a node of this level does.
        let level = grain + PATCH_LEVEL;
        let is_shown =
            |heat: &Heat| request.colours.is_none() && request.contrast == Some(heat.contrast);
        let heat = self.heat.filter(is_shown).map(|heat| heat.cells);
        // This has the patch of each node's counts, and in a tinted field those of its colours.
        let mut counted: FxHashMap<Node, Vec<u32>> = FxHashMap::default();
        for (first_layer, root) in [self.root].into_iter().chain(heat).enumerate() {
            let root = forest.widened(root, level + 1);
            for (corner, node) in forest.nodes_in(root, level, request.viewport.cells) {
                let origin = patches.lattice.corner;
                let offset = [corner.x.abs_diff(origin.x), corner.y.abs_diff(origin.y)];
                let Some(place) = patches.place_at(offset.map(|cells| cells >> level)) else {
                    continue;
                };
                let layers = counted.entry(node).or_insert_with(|| {
                    let root = Root { node, level };
                    let mut layers = vec![patches.add_patch()];
                    summaries.count_squares(forest, root, grain, |texel, count| {
                        patches.set_count(layers[0], texel, count)
                    });
                    if let Some(colours) = request.colours {
                        layers.extend([(); 3].map(|()| patches.add_patch()));
                        tints.add_up_squares(forest, root, grain, colours, |texel, tint| {
                            for (&patch, sum) in layers[1..].iter().zip(tint) {
                                patches.set_count(patch, texel, sum);
                            }
                        });
                    }
                    layers
                });
                for (layer, &patch) in (first_layer..).zip(&*layers) {
                    patches.show(place, layer, patch);
                }
            }
        }
        patches
    }
}

/// Returns the finest level whose texels are large enough on the screen.
fn texel_level(zoom: f64) -> u32 {
    const COARSEST: u32 = MAX_LEVEL - 1 - PATCH_LEVEL;
    let is_large_enough = |level: &u32| (1u64 << level) as f64 * zoom >= Lattice::MIN_TEXEL_PIXELS;
    (0..COARSEST).find(is_large_enough).unwrap_or(COARSEST)
}

fn lattice(viewport: &Viewport) -> Lattice {
    let texel_level = texel_level(viewport.zoom);
    let level = texel_level + PATCH_LEVEL;
    let seen = viewport.cells.intersection(Grid::PLANE.extent()).unwrap_or(viewport.cells);
    let patch_of = |cell: CellPos| [(cell.x - CENTRE.x) >> level, (cell.y - CENTRE.y) >> level];
    let first = patch_of(seen.top_left());
    let last = patch_of(CellPos::new(seen.right() - 1, seen.bottom() - 1));
    Lattice {
        corner: CENTRE + CellPos::new(first[0] << level, first[1] << level),
        texel_cells: [(1u64 << texel_level) as f64; 2],
        texels: [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32 * PATCH_SIDE),
        lap: [0; 2],
    }
}
