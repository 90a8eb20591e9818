//! Copies of a board: its tree alone, without what is known of its future.

use super::HashLifeEngine;
use crate::engine::{BoardError, Engine, SavedBoard, Snapshot};
use crate::gpu::Gpu;
use crate::life::rule::Rule;
use crate::life::tree::Tree;
use std::any::Any;

pub(super) struct SavedTree {
    pub tree: Tree,
    pub rule: Rule,
    pub generation: u64,
}

impl SavedBoard for SavedTree {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn most_memory(&self) -> u64 {
        self.tree.forest.memory_bytes()
    }

    fn share_of_memory(&self) -> u64 {
        self.most_memory()
    }

    fn has_same_cells(&self, other: &Snapshot) -> bool {
        (&**other as &dyn Any).downcast_ref().is_some_and(|other: &Self| self.tree == other.tree)
    }

    fn rebuild(&self, gpu: &Gpu) -> Result<Box<dyn Engine>, BoardError> {
        let mut engine = HashLifeEngine::empty(gpu, self.rule);
        engine.restore(self)?;
        Ok(Box::new(engine))
    }
}
