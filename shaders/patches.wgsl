// Fills a field from patches, which are squares of counts that the host has made.

@bound var<storage, read> directory: array<vec4u>; // where each layer of each patch starts
@bound var<storage, read> patches: array<u32>; // two counts, each the upper half of an f32

fn two_counts_at(index: u32) -> vec2f {
    let pair = patches[index / 2u];
    return bitcast<vec2f>(vec2u(pair << 16u, pair & 0xffff0000u));
}

// `colour` is the sum of the live cells' colours, each from 0 to 255.
fn write_tint(at: vec2u, live: f32, colour: vec3f) {
    textureStore(dst, at, density_of(live) * vec4f(1.0, colour / (255.0 * max(live, 0.5))));
}

// An invocation writes one row of one patch.
@compute @workgroup_size(GROUP)
fn from_patches(@builtin(global_invocation_id) id: vec3u) {
    if id.x / PATCH_SIDE >= field.entries.y { return; }
    let row = directory[id.x / PATCH_SIDE * field.entries.x + id.y] + id.x % PATCH_SIDE * field.stride;
    for (var x = 0u; x < PATCH_SIDE; x += 2u) {
        let at = vec2u(id.y * PATCH_SIDE + x, id.x);
        let live = two_counts_at(row.x + x);
        if TINTED {
            let red = two_counts_at(row.y + x);
            let green = two_counts_at(row.z + x);
            let blue = two_counts_at(row.w + x);
            write_tint(at, live.x, vec3f(red.x, green.x, blue.x));
            write_tint(at + vec2u(1, 0), live.y, vec3f(red.y, green.y, blue.y));
        } else {
            var marked = vec2f(0);
            if CONTRAST { marked = two_counts_at(row.y + x); }
            write_texel(at, live.x, marked.x);
            write_texel(at + vec2u(1, 0), live.y, marked.y);
        }
    }
}
