//! Writes looping GIFs. One colour table, made from the palette and the rule, serves every frame, so colours do
//! not flicker and a frame need hold only the pixels that changed.

use crate::io::disk::AtomicFile;
use crate::render::colour::along_ramp;
use crate::render::{Palette, Rgb, Scene};
use std::io;

/// The index that leaves a pixel as it was in the frame before.
const TRANSPARENT: u8 = 255;

/// Browsers slow down a delay of under two hundredths of a second.
pub(super) const MAX_FRAME_RATE: u32 = 50;

type Colour = [f32; 3];

pub(super) struct GifWriter {
    encoder: gif::Encoder<AtomicFile>,
    size: [u16; 2],
    frame_rate: u32,
    frames: u64,
    /// A frame with any other colours than these carries its own table.
    global_colours: Vec<[u8; 3]>,
    colours: Vec<[u8; 3]>,
    /// Caches the nearest table entry, indexed by the top six bits of each channel. An entry is
    /// `TRANSPARENT` until it is first needed.
    nearest: Vec<u8>,
    shown: Vec<u8>,
}

impl GifWriter {
    pub fn new(file: AtomicFile, scene: &Scene, frame_rate: u32) -> io::Result<Self> {
        let size = [scene.pixels.width as u16, scene.pixels.height as u16];
        let colours = colour_table(scene.palette);
        let table = padded(&colours);
        let mut encoder =
            gif::Encoder::new(file, size[0], size[1], &table).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            size,
            frame_rate: frame_rate.min(MAX_FRAME_RATE),
            frames: 0,
            global_colours: colours.clone(),
            colours,
            nearest: vec![TRANSPARENT; 1 << 18],
            shown: Vec::new(),
        })
    }

    pub fn use_colours(&mut self, palette: &Palette, state_colours: &[[u8; 3]]) {
        let colours = match state_colours {
            [] => colour_table(palette),
            _ => table_for_states(palette, state_colours),
        };
        if self.colours != colours {
            self.colours = colours;
            self.shown = Vec::new();
            self.nearest.fill(TRANSPARENT);
        }
    }

    pub fn add(&mut self, rgba: &[u8]) -> io::Result<()> {
        let indices: Vec<u8> = rgba
            .chunks_exact(4)
            .map(|pixel| self.index_of([pixel[0], pixel[1], pixel[2]]))
            .collect();
        let mut changes = indices.clone();
        for (index, shown) in changes.iter_mut().zip(&self.shown) {
            if index == shown {
                *index = TRANSPARENT;
            }
        }
        // Where most of the picture changes, transparent pixels only break up the runs that
        // compress well.
        let runs = |indices: &[u8]| indices.chunk_by(u8::eq).count();
        let buffer = if runs(&changes) < runs(&indices) { &changes } else { &indices };
        let frame = gif::Frame {
            width: self.size[0],
            height: self.size[1],
            delay: (self.start_of(self.frames + 1) - self.start_of(self.frames)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: (self.global_colours != self.colours).then(|| padded(&self.colours)),
            buffer: buffer.into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        self.shown = indices;
        self.frames += 1;
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.commit()
    }

    /// Returns when a frame starts, in hundredths of a second. Rounding each start, and not each
    /// delay, keeps the frame rate true.
    fn start_of(&self, frame: u64) -> u64 {
        (100.0 * frame as f64 / f64::from(self.frame_rate)).round() as u64
    }

    fn index_of(&mut self, colour: [u8; 3]) -> u8 {
        let key = colour.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        if self.nearest[key] == TRANSPARENT {
            let distance = |entry: &[u8; 3]| -> u32 {
                entry.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let closest = self.colours.iter().zip(0..).min_by_key(|(entry, _)| distance(entry));
            self.nearest[key] = closest.map_or(0, |(_, index)| index);
        }
        self.nearest[key]
    }
}

fn padded(colours: &[[u8; 3]]) -> Vec<u8> {
    let mut table = colours.concat();
    table.resize(3 * 256, 0);
    table
}

/// Returns `steps` evenly spaced colours along a gradient, leaving out its start.
fn ramp(gradient: &[Colour], steps: usize) -> Vec<Colour> {
    (1..=steps).map(|step| along_ramp(gradient, step as f32 / steps as f32)).collect()
}

/// Lists the mixtures of colours that the renderer and the captions make.
fn colour_table(palette: &Palette) -> Vec<[u8; 3]> {
    let colour = |rgb: Rgb| rgb.bytes().map(f32::from);
    let ground = colour(palette.ground);
    let density = palette.density.map(colour);
    let heat = palette.heat.map(colour);
    let mut colours = vec![ground, colour(palette.outside)];
    colours.extend(ramp(&[&[ground], &density[..]].concat(), 32));
    colours.extend(ramp(&[ground, density[3]], 12));
    colours.extend(ramp(&[ground, colour(palette.lines)], 4));
    colours.extend(ramp(&[[0.0; 3], [255.0; 3]], 12));
    for hot in [heat[0]].into_iter().chain(ramp(&heat, 8)) {
        colours.extend(ramp(&[ground, hot], 10));
        colours.extend(ramp(&[density[0], hot], 4));
        colours.extend(ramp(&[density[1], hot], 3));
        colours.extend(ramp(&[density[3], hot], 3));
    }
    for mark in [palette.birth, palette.death] {
        colours.extend(ramp(&[ground, colour(mark)], 6));
    }
    as_bytes(colours)
}

/// Lists the colours of some states, their mixtures with the background, and then colours from all over
/// the spectrum, which stand for mixtures of states.
fn table_for_states(palette: &Palette, states: &[[u8; 3]]) -> Vec<[u8; 3]> {
    let colour = |rgb: Rgb| rgb.bytes().map(f32::from);
    let ground = colour(palette.ground);
    let mut colours = vec![ground, colour(palette.outside)];
    colours.extend(ramp(&[ground, colour(palette.lines)], 2));
    colours.extend(ramp(&[[0.0; 3], [255.0; 3]], 6));
    let room = usize::from(TRANSPARENT) - colours.len();
    let shades = (room / 2 / states.len()).clamp(1, 12);
    for state in states.iter().step_by(states.len().div_ceil(room)) {
        colours.extend(ramp(&[ground, state.map(f32::from)], shades));
    }
    let levels = ((usize::from(TRANSPARENT) - colours.len()) as f32).cbrt() as usize;
    let channel = |level: usize| 255.0 * (level % levels) as f32 / (levels - 1).max(1) as f32;
    let mixture = |index: usize| [index, index / levels, index / levels / levels].map(channel);
    colours.extend((0..levels.pow(3)).map(mixture));
    as_bytes(colours)
}

fn as_bytes(colours: Vec<Colour>) -> Vec<[u8; 3]> {
    let usable = colours.into_iter().take(TRANSPARENT.into());
    usable.map(|colour| colour.map(|channel| channel.round() as u8)).collect()
}
