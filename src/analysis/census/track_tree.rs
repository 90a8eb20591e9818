//! Finds the tracks that a given track will meet, without comparing it with them all.
//!
//! Tracks with one velocity keep their places among themselves, so a tree of nested boxes that
//! moves with them holds for all time.

use super::track::Track;
use crate::life::geometry::Grid;
use crate::life::progress::{Cancelled, Progress};

pub(super) struct TrackTree {
    grid: Grid,
    /// There is one tree for each velocity.
    trees: Vec<Node>,
}

struct Node {
    hull: Track,
    contents: Contents,
}

enum Contents {
    /// A leaf holds the index of a track.
    One(usize),
    Halves(Box<[Node; 2]>),
    Taken,
}

impl TrackTree {
    pub fn new(tracks: &[Track], grid: Grid, progress: &Progress) -> Result<Self, Cancelled> {
        let velocity =
            |&index: &usize| [tracks[index].x.speed, tracks[index].y.speed].map(f64::to_bits);
        let mut indices = Vec::from_iter(0..tracks.len());
        indices.sort_unstable_by_key(velocity);
        let convoys = indices.chunk_by_mut(|a, b| velocity(a) == velocity(b));
        let trees = convoys.map(|convoy| Node::around(convoy, tracks, progress));
        Ok(Self { grid, trees: trees.collect::<Result<_, _>>()? })
    }

    /// Removes the tracks that may meet `track`, and adds their indices to `found`.
    pub fn take_meeting(&mut self, track: &Track, found: &mut Vec<usize>) {
        self.trees.iter_mut().for_each(|tree| tree.take_meeting(track, self.grid, found));
    }
}

impl Node {
    fn around(
        convoy: &mut [usize],
        tracks: &[Track],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.check()?;
        let hull = convoy.iter().map(|&index| tracks[index]).fold(tracks[convoy[0]], Track::union);
        if let [only] = *convoy {
            return Ok(Self { hull, contents: Contents::One(only) });
        }
        let is_wide = hull.x.high - hull.x.low > hull.y.high - hull.y.low;
        let place = |index: usize| if is_wide { tracks[index].x.low } else { tracks[index].y.low };
        let middle = convoy.len() / 2;
        convoy.select_nth_unstable_by(middle, |&a, &b| place(a).total_cmp(&place(b)));
        let (first, second) = convoy.split_at_mut(middle);
        let halves =
            [Self::around(first, tracks, progress)?, Self::around(second, tracks, progress)?];
        Ok(Self { hull, contents: Contents::Halves(Box::new(halves)) })
    }

    fn is_taken(&self) -> bool {
        matches!(self.contents, Contents::Taken)
    }

    fn take_meeting(&mut self, track: &Track, grid: Grid, found: &mut Vec<usize>) {
        if self.is_taken() || !track.meets(&self.hull, grid) {
            return;
        }
        match &mut self.contents {
            Contents::One(index) => found.push(*index),
            Contents::Halves(halves) => {
                halves.iter_mut().for_each(|half| half.take_meeting(track, grid, found));
                let left = halves.iter().filter(|half| !half.is_taken()).map(|half| half.hull);
                if let Some(hull) = left.reduce(Track::union) {
                    self.hull = hull;
                    return;
                }
            }
            Contents::Taken => {}
        }
        self.contents = Contents::Taken;
    }
}
