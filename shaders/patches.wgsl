// Fills a field from patches, which are squares of counts that the host sends once however often
// they occur.

@bound var<storage, read> directory: array<vec2u>; // the patches of the live and the marked cells
@bound var<storage, read> patches: array<u32>; // two counts, each the upper half of an f32

fn counts_at(number: u32, word: u32) -> vec2f {
    let pair = patches[number * (PATCH_SIDE * PATCH_SIDE / 2u) + word];
    return bitcast<vec2f>(vec2u(pair << 16u, pair & 0xffff0000u));
}

// An invocation writes one row of one patch.
@compute @workgroup_size(GROUP)
fn from_patches(@builtin(global_invocation_id) id: vec3u) {
    if id.x / PATCH_SIDE >= field.entries.y { return; }
    let numbers = directory[id.x / PATCH_SIDE * field.entries.x + id.y];
    for (var x = 0u; x < PATCH_SIDE; x += 2u) {
        let word = (id.x % PATCH_SIDE * PATCH_SIDE + x) / 2u;
        let live = counts_at(numbers.x, word);
        var marked = vec2f(0);
        if CONTRAST { marked = counts_at(numbers.y, word); }
        write_texel(vec2u(id.y * PATCH_SIDE + x, id.x), live.x, marked.x);
        write_texel(vec2u(id.y * PATCH_SIDE + x + 1u, id.x), live.y, marked.y);
    }
}
