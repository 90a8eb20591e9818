//! Keeps what the driver has compiled from one run to the next. wgpu can do that only on Vulkan.

use super::Gpu;
use crate::io::folders::{Folders, store};
use std::path::PathBuf;

/// Every rule that is tried adds to the file. Beyond this it starts afresh.
const MAX_FILE_BYTES: usize = 32 << 20;

pub(super) struct StoredPipelines {
    pub cache: wgpu::PipelineCache,
    file: PathBuf,
    loaded_checksum: Option<u32>,
}

impl Gpu {
    /// The folder is only a cache: whatever cannot be read or written is compiled again.
    pub(crate) fn keep_pipelines_for_user(&self) {
        let Some(folders) = Folders::of_user() else { return };
        let can_keep = self.device().features().contains(wgpu::Features::PIPELINE_CACHE);
        let Some(name) = wgpu::util::pipeline_cache_key(self.info()).filter(|_| can_keep) else {
            return;
        };
        let file = folders.pipelines.join(name);
        let stored = std::fs::read(&file).unwrap_or_default();
        let data = intact(&stored).filter(|data| data.len() <= MAX_FILE_BYTES);
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data, fallback: true };
        // SAFETY: the checksum shows that this is what `get_data` gave, and wgpu checks the driver.
        let cache = unsafe { self.device().create_pipeline_cache(&descriptor) };
        let loaded_checksum = data.map(crc32fast::hash);
        drop(self.shared.stored_pipelines.set(StoredPipelines { cache, file, loaded_checksum }));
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
        if self.loaded_checksum != Some(checksum) {
            drop(store(&self.file, |file| {
                file.write_all(&checksum.to_le_bytes()).and_then(|()| file.write_all(&data))
            }));
        }
    }
}
