//! Keeps what the driver has compiled from one run to the next. wgpu can do that only on Vulkan.

use super::Gpu;
use crate::io::folders::{Folders, store};
use std::path::PathBuf;

/// Every rule that is tried adds to the file, so a file larger than this is discarded.
const MAX_FILE_BYTES: usize = 32 << 20;

pub(super) struct StoredPipelines {
    pub cache: wgpu::PipelineCache,
    file: PathBuf,
    loaded_checksum: Option<u32>,
}

impl Gpu {
    /// Loads the pipelines that earlier runs stored, and stores them again when the device is
    /// dropped. The file is only a cache, so whatever cannot be read is compiled again.
    pub(crate) fn keep_pipelines_for_user(&self) {
        let Some(folders) = Folders::of_user() else { return };
        if !self.device().features().contains(wgpu::Features::PIPELINE_CACHE) {
            return;
        }
        let Some(name) = wgpu::util::pipeline_cache_key(self.info()) else { return };
        let file = folders.pipelines.join(name);
        let stored = std::fs::read(&file).unwrap_or_default();
        let data = intact(&stored).filter(|data| data.len() <= MAX_FILE_BYTES);
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data, fallback: true };
        // SAFETY: the checksum shows that this is what `get_data` gave, and wgpu checks the driver.
        let cache = unsafe { self.device().create_pipeline_cache(&descriptor) };
        let loaded_checksum = data.map(crc32fast::hash);
        self.shared.stored_pipelines.get_or_init(|| StoredPipelines {
            cache,
            file,
            loaded_checksum,
        });
    }
}

fn intact(stored: &[u8]) -> Option<&[u8]> {
    let (checksum, data) = stored.split_first_chunk()?;
    (crc32fast::hash(data).to_le_bytes() == *checksum).then_some(data)
}

impl Drop for StoredPipelines {
    fn drop(&mut self) {
        let Some(data) = self.cache.get_data() else { return };
        let checksum = crc32fast::hash(&data);
        if self.loaded_checksum == Some(checksum) {
            return;
        }
        let outcome = store(&self.file, |file| {
            file.write_all(&checksum.to_le_bytes())?;
            file.write_all(&data)
        });
        if let Err(error) = outcome {
            log::warn!("the compiled pipelines could not be stored: {error}");
        }
    }
}
