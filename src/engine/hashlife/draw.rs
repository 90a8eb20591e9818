//! Shows a HashLife board. Each distinct node in view is counted into one patch of texels.

use super::HashLifeEngine;
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, Draw, FieldRequest, Lattice, Viewport};
use crate::engine::host_fields::{self, Layer, PatchBuffers, Patches};
use crate::life::tree::{Node, Root};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::time::{Duration, Instant};

impl Draw for HashLifeEngine {
    fn revision(&self) -> u64 {
        self.revision
    }

    fn contrast(&self) -> Option<Contrast> {
        self.heat.map(|heat| heat.contrast)
    }

    fn prepare_activity(&mut self) -> Result<bool, BoardError> {
        Ok(self.contrast() == Some(Contrast::Activity) || self.look_ahead())
    }

    fn prepare_twin(&mut self, twin: &mut dyn Any) -> Result<u128, BoardError> {
        let twin: &mut Self = twin.downcast_mut().expect("a twin is on the same engine");
        let theirs = self.forest.add_tree(&twin.forest, twin.root);
        let differing = self.forest.merged(self.root, theirs, |ours, theirs| ours ^ theirs);
        let count = self.summaries.of(&self.forest, differing).population;
        self.set_heat(Contrast::Twin, differing);
        Ok(count)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        host_fields::lattice(viewport)
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        let started = Instant::now();
        let patches = self.count_patches(request);
        let prepared = self.contrast();
        let buffers = self.patch_buffers.get_or_insert_with(|| PatchBuffers::new(request.gpu));
        buffers.upload(&patches);
        // Compiling the shader happens only once, so it is left out of the cost.
        let cost = started.elapsed();
        buffers.fill_field(&patches, prepared, request)?;
        Ok(cost)
    }
}

impl HashLifeEngine {
    fn count_patches(&mut self, request: &FieldRequest<'_>) -> Patches {
        let mut layers = vec![(Layer::Live, self.root)];
        if let Some(heat) = self.heat
            && request.contrast == Some(heat.contrast)
        {
            layers.push((Layer::Heat, heat.cells));
        }
        let mut patches = Patches::covering(&request.viewport);
        let level = patches.level();
        let mut counted: FxHashMap<Node, u32> = FxHashMap::default();
        for (layer, root) in layers {
            let root = self.forest.widened(root, level + 1);
            for (corner, node) in self.forest.nodes_in(root, level, request.viewport.cells) {
                let Some(place) = patches.place_at(corner) else { continue };
                let patch = *counted.entry(node).or_insert_with(|| {
                    let patch = patches.add_patch();
                    self.summaries.count_squares(
                        &self.forest,
                        Root { node, level },
                        [0; 2],
                        patches.texel_level,
                        &mut |texel, count| patches.set_count(patch, texel, count),
                    );
                    patch
                });
                patches.show(place, layer, patch);
            }
        }
        patches
    }
}
