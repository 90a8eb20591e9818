// Refreshes the tinted summaries of stale tiles.

// Each block has its count, and then its mean red, green and blue.
@bound var<storage, read_write> summaries: array<u32>;

fn take_tint(block: vec2u, sums: vec4u) {
    let bytes = vec4u(sums.x, (sums.yzw + sums.x / 2u) / max(sums.x, 1u)) << vec4u(0, 8, 16, 24);
    summaries[block.y * 8u + block.x] = bytes.x | bytes.y | bytes.z | bytes.w;
}

@compute @workgroup_size(GROUP)
fn summarise(@builtin(global_invocation_id) id: vec3u) {
    let slot = span.first + id.x;
    if !is_stale(slot) { return; }
    for (var row = 0u; row < 8u; row++) {
        for_each_tint(strip_of(slot, row * BLOCK_H), BLOCK_H, BLOCK_W, vec2u(0, slot * 8u + row));
    }
}
