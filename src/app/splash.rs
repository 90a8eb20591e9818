//! Until the shaders have compiled, the window shows a glider that is drawn without any.

use super::surface::Surface;
use crate::gpu::GpuError;
use crate::render::{PALETTES, begin_pass};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use winit::window::Window;

/// The three rows of each of the glider's phases, as bits.
const GLIDER: [[u8; 3]; 4] = [[2, 1, 7], [5, 3, 2], [1, 5, 3], [4, 3, 6]];

/// The side of the picture, in points. wgpu copies rows only in multiples of 64 pixels.
const SIDE: u32 = 64;

pub(super) fn show(surface: &mut Surface, window: &Window, phase: usize) -> Result<(), GpuError> {
    let Some(frame) = surface.next_texture(window)? else { return Ok(()) };
    let gpu = &surface.gpu;
    let target = &frame.texture;
    let mut encoder = gpu.encoder("splash");
    drop(begin_pass(&mut encoder, &target.create_view(&Default::default()), &PALETTES[0]));
    let side = SIDE * window.scale_factor().round().max(1.0) as u32;
    let has_room = target.width().min(target.height()) >= side;
    if has_room
        && target.usage().contains(wgpu::TextureUsages::COPY_DST)
        && let Some(contents) = &pixels(phase, side, target.format())
    {
        let usage = wgpu::BufferUsages::COPY_SRC;
        let descriptor = BufferInitDescriptor { label: None, contents, usage };
        let buffer = &gpu.locked_drop(gpu.device().create_buffer_init(&descriptor));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..Default::default() };
        let [x, y] = [target.width(), target.height()].map(|whole| (whole - side) / 2);
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer, layout },
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..target.as_image_copy()
            },
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        );
    }
    gpu.submit(encoder);
    surface.present(window, frame);
    Ok(())
}

fn pixels(phase: usize, side: u32, format: wgpu::TextureFormat) -> Option<Vec<u8>> {
    let [dead, alive] = [PALETTES[0].outside, PALETTES[0].density[1]].map(|colour| {
        let [red, green, blue] = colour.bytes();
        match format {
            wgpu::TextureFormat::Rgba8Unorm => Some([red, green, blue, 255]),
            wgpu::TextureFormat::Bgra8Unorm => Some([blue, green, red, 255]),
            _ => None,
        }
    });
    let (dead, alive) = dead.zip(alive)?;
    let rows = GLIDER[phase % GLIDER.len()];
    let pitch = side / 3;
    let cell = |at: u32| (at / pitch < 3 && at % pitch >= pitch / 6).then_some(at / pitch);
    let pixel = |index: u32| match cell(index % side).zip(cell(index / side)) {
        Some((x, y)) if rows[y as usize] & (4 >> x) != 0 => alive,
        _ => dead,
    };
    Some((0..side * side).flat_map(pixel).collect())
}
