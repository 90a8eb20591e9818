// Fills the field, which `src/engine/field.rs` describes.

@bound var<storage, read> summaries: array<vec4u>;
@bound var previous: texture_2d<f32>;

// Adds neighbouring bytes into 16-bit halves.
fn byte_pairs(words: vec4u) -> vec4u {
    return (words & vec4u(0x00ff00ffu)) + ((words >> vec4u(8)) & vec4u(0x00ff00ffu));
}

@compute @workgroup_size(GROUP)
fn place_totals(@builtin(global_invocation_id) id: vec3u) {
    let slot = slot_of(id);
    let index = directory_index(slot);
    if index == NOT_IN_VIEW { return; }
    var pairs = vec4u(0);
    for (var row = 0u; row < 8u; row++) { pairs += byte_pairs(summaries[slot * 8u + row]); }
    let halves = pairs.xz + pairs.yw;
    let totals = (halves & vec2u(0xffffu)) + (halves >> vec2u(16));
    if totals.x != 0u { atomicAdd(&directory_out[2u * index], totals.x); }
    if totals.y != 0u { atomicAdd(&directory_out[2u * index + 1u], totals.y); }
}

fn write_texel(at: vec2u, live: u32, marked: u32) {
    let density = density_of(live);
    var heat = 0.0;
    if CONTRAST {
        // Heat saturates with the count and not the share, so that a small fire shows from afar.
        let half_heat = 0.25 * (sqrt(field.texel_area) - 1.0) + 0.001;
        heat = field.heat_gain * f32(marked) / (f32(marked) + half_heat);
    }
    var age = density * field.assumed_age;
    var was = density * (1.0 + heat);
    if REMEMBER {
        var before = (vec2f(at) + 0.5) * field.previous_scale + field.previous_offset;
        before -= field.previous_lap * floor(before / field.previous_lap);
        if all(before >= vec2f(0)) && all(before < field.previous_size) {
            let old = textureLoad(previous, vec2u(before), 0);
            heat = max(heat, old.g * field.heat_decay);
            if field.elapsed >= 0.0 {
                was = select(old.r * (1.0 + old.g), old.a, field.elapsed == 0.0);
                // A cell that has just died keeps its age, to fade in its own colour.
                age = select(old.b * min(was, 1.0), clamp(old.r * (old.b + field.elapsed), 1.0, OLDEST), live > 0u);
            }
        }
    }
    textureStore(dst, at, vec4f(density, heat, age, was));
}

// In both of these, an invocation writes one tile's share of one row of texels.
@compute @workgroup_size(GROUP)
fn from_cells(@builtin(global_invocation_id) id: vec3u) {
    let side = 1u << field.level;
    let tile_row = id.x * side / TILE_H;
    if tile_row >= field.entries.y { return; }
    let band = sum_rows(directory[tile_row * field.entries.x + id.y].x, id.x * side % TILE_H, side);
    let texels = TILE_W >> field.level;
    for (var x = 0u; x < texels; x++) {
        let at = vec2u(id.y * texels + x, id.x);
        write_texel(at, count_columns(band.live, x * side, side), count_columns(band.marked, x * side, side));
    }
}

@compute @workgroup_size(GROUP)
fn from_summaries(@builtin(global_invocation_id) id: vec3u) {
    let side = 1u << field.level;
    let tile_row = id.x * side / 8u;
    if tile_row >= field.entries.y { return; }
    let first = directory[tile_row * field.entries.x + id.y].x * 8u + id.x * side % 8u;
    var even = vec4u(0); // blocks 0, 2, 4 and 6, live and marked, in 16-bit halves
    var odd = vec4u(0);
    for (var row = first; row < first + side; row++) {
        even += summaries[row] & vec4u(0x00ff00ffu);
        odd += (summaries[row] >> vec4u(8)) & vec4u(0x00ff00ffu);
    }
    var counts = vec2u(0);
    for (var block = 0u; block < 8u; block++) {
        let words = select(even, odd, block % 2u == 1u);
        counts += (select(words.xz, words.yw, block >= 4u) >> vec2u(block % 4u / 2u * 16u)) & vec2u(0xffffu);
        if ((block + 1u) & (side - 1u)) == 0u {
            write_texel(vec2u((id.y * 8u + block) >> field.level, id.x), counts.x, counts.y);
            counts = vec2u(0);
        }
    }
}

@compute @workgroup_size(GROUP)
fn from_totals(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= field.entries.y { return; }
    let totals = directory[id.x * field.entries.x + id.y];
    write_texel(id.yx, totals.x, totals.y);
}
