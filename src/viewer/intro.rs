//! The first ten seconds: the camera pulls back from single cells until the whole board is in
//! view, and its activity glows.

use super::appearance::Appearance;
use super::playback::{DEFAULT_SPEED, Playback};
use crate::render::camera::Camera;
use crate::render::{Navigator, View};
use crate::session::{Speed, Start, Status};
use std::time::Instant;

const SECONDS: f64 = 10.0;

/// The camera starts at this many points a cell.
const FIRST_ZOOM: f64 = 36.0;

/// Each entry is a time in seconds, and the generations a second from then on.
const SPEEDS: [(f64, f64); 6] =
    [(0.0, 4.0), (1.5, 8.0), (2.5, 15.0), (3.5, 30.0), (4.5, 60.0), (5.5, 120.0)];

/// The glow of activity fades in during these seconds.
const WARMING: std::ops::Range<f64> = 2.5..5.5;

/// The intro exists for as long as its hint is shown.
pub(crate) struct Intro {
    /// This becomes `None` when the camera and the speed pass to the user.
    elapsed: Option<f64>,
    is_taken_over: bool,
    started: Instant,
}

impl Intro {
    pub fn start(
        status: &Status,
        navigator: &mut Navigator,
        playback: &mut Playback,
        look: &mut Appearance,
    ) -> Self {
        let cell = match &status.origin.start {
            Start::Soup(spec) => spec.coast(),
            Start::Pattern(_) => status.subject.rect().middle(),
        };
        let close_up = Camera::on_cell(cell, FIRST_ZOOM * navigator.pixel_ratio);
        navigator.fly_to_fit(close_up, status.subject, SECONDS);
        let mut intro = Self { elapsed: Some(0.0), is_taken_over: false, started: Instant::now() };
        intro.tick(0.0, playback, look);
        intro
    }

    pub(super) fn is_playing(&self) -> bool {
        self.elapsed.is_some()
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_taken_over && self.started.elapsed().as_secs_f64() > SECONDS
    }

    pub(super) fn tick(&mut self, seconds: f64, playback: &mut Playback, look: &mut Appearance) {
        let Some(before) = self.elapsed else { return };
        let elapsed = before + seconds;
        self.elapsed = (elapsed < SECONDS).then_some(elapsed);
        let (_, rate) = SPEEDS[SPEEDS.partition_point(|(from, _)| *from <= elapsed) - 1];
        playback.speed = Speed::Limited(rate);
        look.view = if elapsed > WARMING.start { View::Activity } else { View::Cells };
    }

    pub(super) fn warmth(&self) -> f32 {
        let Some(elapsed) = self.elapsed else { return 1.0 };
        ((elapsed - WARMING.start) / (WARMING.end - WARMING.start)).clamp(0.0, 1.0) as f32
    }

    /// Hands the camera and the speed to the user.
    pub(super) fn take_over(&mut self, navigator: &mut Navigator, playback: &mut Playback) {
        self.is_taken_over = true;
        if self.elapsed.take().is_some() {
            navigator.halt();
            if playback.speed.rank() < DEFAULT_SPEED.rank() {
                playback.speed = DEFAULT_SPEED;
            }
        }
    }
}
