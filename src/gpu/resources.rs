//! Buffers and textures that shaders bind.

use super::{Gpu, LockedDrop};
use bytemuck::Pod;
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use wgpu::{BindingResource, BufferUsages};

pub(crate) type ResourceId = u64;

/// Something that a shader can bind.
pub(crate) trait Resource {
    fn binding(&self, element: usize) -> (ResourceId, BindingResource<'_>);
}

/// A wgpu resource with an identity. Dropping it also drops the bind groups that contain it.
pub(crate) struct Owned<T> {
    raw: LockedDrop<T>,
    id: ResourceId,
    gpu: Gpu,
}

pub(crate) type Buffer = Owned<wgpu::Buffer>;
pub(crate) type Texture = Owned<wgpu::TextureView>;
pub(crate) type Sampler = Owned<wgpu::Sampler>;

impl<T> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.raw
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        self.gpu.shared.pipelines.forget(self.id);
    }
}

impl Resource for Buffer {
    fn binding(&self, _: usize) -> (ResourceId, BindingResource<'_>) {
        (self.id, self.as_entire_binding())
    }
}

impl Resource for Texture {
    fn binding(&self, _: usize) -> (ResourceId, BindingResource<'_>) {
        (self.id, BindingResource::TextureView(self))
    }
}

impl Resource for Sampler {
    fn binding(&self, _: usize) -> (ResourceId, BindingResource<'_>) {
        (self.id, BindingResource::Sampler(self))
    }
}

impl<T: Resource> Resource for Vec<T> {
    fn binding(&self, element: usize) -> (ResourceId, BindingResource<'_>) {
        self[element].binding(0)
    }
}

impl Buffer {
    /// Writes `items` at the start of the buffer, before the next submission runs.
    pub fn write<T: Pod>(&self, items: &[T]) {
        self.gpu.queue().write_buffer(self, 0, bytemuck::cast_slice(items));
    }

    /// Replaces a storage buffer with a larger one if it has fewer than `size` bytes. Its contents
    /// are then lost.
    pub fn reserve(&mut self, size: u64) {
        if size > self.size() {
            *self = self.gpu.storage("scratch", size.next_power_of_two());
        }
    }

    pub fn refill<T: Pod>(&mut self, items: &[T]) {
        self.reserve(size_of_val(items) as u64);
        self.write(items);
    }
}

impl Texture {
    /// Writes every texel, before the next submission runs.
    pub fn fill<T: Pod>(&self, texels: &[T]) {
        let texture = self.texture();
        let bytes = bytemuck::cast_slice(texels);
        let bytes_per_row = Some(bytes.len() as u32 / texture.height());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.gpu.queue().write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }
}

impl Gpu {
    /// Makes a storage buffer that is filled with zeros.
    pub(crate) fn storage(&self, label: &str, size: u64) -> Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        self.own(self.raw_buffer(label, size, usage))
    }

    pub(crate) fn storage_from<T: Pod>(&self, label: &str, items: &[T]) -> Buffer {
        let buffer = self.storage(label, size_of_val(items) as u64);
        buffer.write(items);
        buffer
    }

    pub(crate) fn uniform<T: Pod>(&self, label: &str, value: T) -> Buffer {
        let size = size_of::<T>().next_multiple_of(16) as u64;
        let buffer = self.own(self.raw_buffer(label, size, BufferUsages::UNIFORM));
        buffer.write(&[value]);
        buffer
    }

    // Buffers are never mapped at creation, because that panics on a lost device.
    pub(super) fn raw_buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.note_created();
        self.device().create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn texture(
        &self,
        label: &str,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Texture {
        self.note_created();
        let texture = self.device().create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        });
        self.own(texture.create_view(&Default::default()))
    }

    pub(crate) fn bilinear_sampler(&self) -> Sampler {
        self.own(self.device().create_sampler(&wgpu::SamplerDescriptor {
            label: Some("bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        }))
    }

    /// Counts the buffers, textures and bind groups that have been made on this device.
    #[cfg(test)]
    pub(crate) fn objects_created(&self) -> u64 {
        self.shared.created.load(Relaxed)
    }

    pub(super) fn note_created(&self) {
        self.shared.created.fetch_add(1, Relaxed);
    }

    fn own<T>(&self, raw: T) -> Owned<T> {
        let id = self.shared.last_id.fetch_add(1, Relaxed);
        Owned { raw: self.locked_drop(raw), id, gpu: self.clone() }
    }
}
