//! A viewer with an offscreen window, for tests that look at frames.

use crate::engine::Context;
use crate::gpu::{Gpu, GpuError, Texture};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::camera::Pixels;
use crate::render::{PICTURE_FORMAT, picture_target};
use crate::session::Origin;
use crate::ui::{FrameOutput, Screen};
use crate::viewer::tests::viewer_on;
use crate::viewer::{Command, Viewer};

pub const SIZE: Pixels = Pixels::new(320, 200);

pub fn small_soup(seed: u64) -> Origin {
    let soup = Soup { width: 300, height: 200, density: 0.4, seed };
    Origin::soup(soup, Grid::torus(300, 200).unwrap(), Rule::LIFE)
}

pub struct Window {
    pub viewer: Viewer,
    pub screen: Screen,
    gpu: Gpu,
    target: Texture,
}

impl Window {
    pub fn new(context: &Context) -> Self {
        let gpu = context.gpu().unwrap().clone();
        let screen = Screen::new(&gpu, PICTURE_FORMAT);
        Self { viewer: viewer_on(context, None), screen, target: picture_target(&gpu, SIZE), gpu }
    }

    pub fn perform<const N: usize>(&mut self, commands: [Command; N]) {
        commands.into_iter().for_each(|command| self.viewer.perform(command));
    }

    /// Draws a frame as the real window does, without waiting for the board.
    pub fn draw(&mut self, seconds: f64) -> FrameOutput {
        let input = Screen::input_for(SIZE, 200.0);
        self.screen.draw(&mut self.viewer, input, seconds, &self.target).unwrap()
    }

    /// Returns the RGBA pixels of the last call of `draw`.
    pub fn read(&self) -> Vec<u8> {
        self.gpu.read_texture(self.gpu.encoder("test"), self.target.texture()).unwrap()
    }

    pub fn capture(&mut self, pixels: Pixels, points_high: f32) -> Result<Vec<u8>, GpuError> {
        self.screen.capture(&mut self.viewer, pixels, points_high)
    }
}
