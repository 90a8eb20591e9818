//! The first ten seconds: from single cells, the camera pulls back until fires show.

use super::Viewer;
use super::playback::Playback;
use crate::render::View;
use crate::render::camera::Camera;
use crate::session::Speed;
use std::time::Instant;

const SECONDS: f64 = 10.0;

/// In points a cell.
const FIRST_ZOOM: f64 = 36.0;
const LAST_ZOOM: f64 = 1.0;

/// Generations a second, from each second on.
const SPEEDS: [(f64, f64); 6] =
    [(0.0, 4.0), (1.5, 8.0), (2.5, 15.0), (3.5, 30.0), (4.5, 60.0), (5.5, 120.0)];

/// The seconds between which heat fades in.
const WARMING: [f64; 2] = [2.5, 5.5];

/// It lasts for as long as its hint is shown.
pub(crate) struct Intro {
    /// `None` once the camera and the clock are the user's.
    elapsed: Option<f64>,
    is_taken_over: bool,
    started: Instant,
}

impl Viewer {
    pub fn start_intro(&mut self) {
        let camera = |zoom: f64| Camera {
            centre: Default::default(),
            zoom: zoom * self.navigator.pixel_ratio,
        };
        let (from, to) = (camera(FIRST_ZOOM), camera(LAST_ZOOM));
        self.navigator.fly_between(from, to, SECONDS);
        self.intro =
            Some(Intro { elapsed: Some(0.0), is_taken_over: false, started: Instant::now() });
        self.play_intro(0.0);
    }

    pub(super) fn is_intro_playing(&self) -> bool {
        self.intro.as_ref().is_some_and(|intro| intro.elapsed.is_some())
    }

    pub(super) fn play_intro(&mut self, seconds: f64) {
        self.intro.take_if(|intro| {
            intro.is_taken_over && intro.started.elapsed().as_secs_f64() > SECONDS
        });
        let Some(Intro { elapsed: clock @ Some(_), .. }) = &mut self.intro else { return };
        let elapsed = clock.unwrap_or(0.0) + seconds;
        *clock = (elapsed < SECONDS).then_some(elapsed);
        let (_, rate) = SPEEDS[SPEEDS.partition_point(|(from, _)| *from <= elapsed) - 1];
        self.playback.speed = Speed::Limited(rate);
        self.appearance.view = if elapsed > WARMING[0] { View::Activity } else { View::Cells };
    }

    pub(super) fn warmth(&self) -> f32 {
        let elapsed = self.intro.as_ref().and_then(|intro| intro.elapsed);
        elapsed.map_or(1.0, |now| {
            ((now - WARMING[0]) / (WARMING[1] - WARMING[0])).clamp(0.0, 1.0) as f32
        })
    }

    pub(super) fn take_over_from_intro(&mut self) {
        let Some(intro) = &mut self.intro else { return };
        intro.is_taken_over = true;
        if intro.elapsed.take().is_some() {
            self.navigator.halt();
            let usual = Playback::default().speed;
            if self.playback.speed.rank() < usual.rank() {
                self.playback.speed = usual;
            }
        }
    }
}
