//! Making buffers and textures, and reading them back.

use super::{Gpu, GpuError};
use bytemuck::Pod;
use wgpu::BufferUsages;

impl Gpu {
    /// A zeroed storage buffer.
    pub(crate) fn storage(&self, label: &str, size: u64) -> wgpu::Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        self.buffer(label, size, usage)
    }

    pub(crate) fn storage_from<T: Pod>(&self, label: &str, items: &[T]) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let buffer = self.storage(label, bytes.len() as u64);
        self.queue().write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub(crate) fn uniform<T: Pod>(&self, label: &str, value: &T) -> wgpu::Buffer {
        let buffer =
            self.buffer(label, size_of::<T>().next_multiple_of(16) as u64, BufferUsages::UNIFORM);
        self.queue().write_buffer(&buffer, 0, bytemuck::bytes_of(value));
        buffer
    }

    // Never mapped at creation, which panics on a lost device.
    fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device().create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// A texture of `[width, height, layers]`. More than one layer makes an array.
    pub(crate) fn texture(
        &self,
        label: &str,
        [width, height, layers]: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device().create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        });
        texture
            .create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
    }

    /// Submits `encoder`, waits, and returns what `source` then holds.
    pub(crate) fn read_buffer<T: Pod>(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Buffer,
    ) -> Result<Vec<T>, GpuError> {
        let staging = self.buffer("read-back", source.size(), BufferUsages::MAP_READ);
        encoder.copy_buffer_to_buffer(source, 0, &staging, 0, source.size());
        self.read_staging(encoder, &staging, bytemuck::pod_collect_to_vec)
    }

    /// Submits `encoder`, waits, and returns the rows of a texture with four bytes a texel.
    pub(crate) fn read_texture(
        &self,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Texture,
    ) -> Result<Vec<u8>, GpuError> {
        let row_bytes = source.width() * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(stride) * u64::from(source.height());
        let staging = self.buffer("read-back", size, BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        encoder.copy_texture_to_buffer(source.as_image_copy(), target, source.size());
        self.read_staging(encoder, &staging, |bytes| {
            let rows: Vec<&[u8]> =
                bytes.chunks(stride as usize).map(|row| &row[..row_bytes as usize]).collect();
            rows.concat()
        })
    }

    fn read_staging<T>(
        &self,
        encoder: wgpu::CommandEncoder,
        staging: &wgpu::Buffer,
        convert: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        self.submit(encoder);
        self.check()?;
        let (sender, mapped) = std::sync::mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.wait()?;
        // Another thread's poll may be the one that runs the callback.
        let lost = |cause: &dyn std::error::Error| GpuError::Lost(cause.to_string());
        mapped.recv().map_err(|error| lost(&error))?.map_err(|error| lost(&error))?;
        Ok(convert(&staging.get_mapped_range(..).map_err(|error| lost(&error))?))
    }
}
