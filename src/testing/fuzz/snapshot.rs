//! Converts a `.teem` file to and from a form without checksums and compression, which would
//! otherwise reject all damage before it reached the parser.

const SIGNATURE: &[u8] = b"\x89TEEM\r\n\x1a";
const BETWEEN_CHUNKS: &[u8] = b"<chunk>";

/// The header, the rule and the count before each tree of version 4 are stored as they are.
fn is_packed(version: u8, index: usize, length: usize) -> bool {
    index > usize::from(version > 1) && !(version == 4 && length == 8)
}

/// Returns the version as one byte, followed by the chunks.
pub fn unpacked(file: &[u8]) -> Vec<u8> {
    let (version, mut rest, mut chunks) = (file[8], &file[12..], Vec::new());
    while let Some((length, tail)) = rest.split_first_chunk() {
        let (chunk, tail) = tail.split_at(u32::from_le_bytes(*length) as usize);
        chunks.push(match is_packed(version, chunks.len(), chunk.len()) {
            true => lz4_flex::block::decompress(chunk, 1 << 20).unwrap(),
            false => chunk.to_vec(),
        });
        rest = &tail[4..];
    }
    [vec![version], chunks.join(BETWEEN_CHUNKS)].concat()
}

pub fn packed(plain: &[u8]) -> Vec<u8> {
    let Some((&version, plain)) = plain.split_first() else { return Vec::new() };
    let (mut file, mut checksum) =
        ([SIGNATURE, &[version, 0, 0, 0]].concat(), crc32fast::Hasher::new());
    checksum.update(&file);
    let (ends, mut start) = (memchr::memmem::find_iter(plain, BETWEEN_CHUNKS), 0);
    for (index, end) in ends.chain([plain.len()]).enumerate() {
        let chunk = match is_packed(version, index, end - start) {
            true => lz4_flex::block::compress(&plain[start..end]),
            false => plain[start..end].to_vec(),
        };
        let framed = [&(chunk.len() as u32).to_le_bytes(), &chunk[..]].concat();
        checksum.update(&framed);
        file.extend(framed.into_iter().chain(checksum.clone().finalize().to_le_bytes()));
        start = end + BETWEEN_CHUNKS.len();
    }
    file
}
