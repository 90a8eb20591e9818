// Samples the field on an even grid, for the host to choose an exposure from.

var<immediate> filled: Filled;
@bound var field: texture_2d<f32>;
@bound var glow: texture_2d<f32>;
@bound var<storage, read_write> samples: array<Sample>;

@compute @workgroup_size(GROUP_SIDE, GROUP_SIDE)
fn meter(@builtin(global_invocation_id) id: vec3u) {
    let first = id.xy * vec2u(filled.texels) / METER_SIDE;
    let size = max((id.xy + 1u) * vec2u(filled.texels) / METER_SIDE - first, vec2u(1));
    let texel = textureLoad(field, first, 0);
    // A grid alone would miss nearly all of a sparse machine.
    var nearest = texel.r;
    var most_heat = texel.g;
    for (var y = 0u; (nearest == 0.0 || filled.finds_heat != 0u) && y < size.y; y++) {
        for (var x = 0u; x < size.x; x++) {
            let near = textureLoad(field, first + vec2u(x, y), 0);
            nearest = max(nearest, near.r);
            most_heat = max(most_heat, near.g);
        }
    }
    let heat = select(texel.g, most_heat, filled.finds_heat != 0u);
    let halo = textureLoad(glow, first / GLOW_SHRINK, 0).g;
    samples[id.y * METER_SIDE + id.x] = Sample(vec4f(filled.tint_gain * texel.gba / max(texel.r, 1e-4), 0), texel.r, nearest, heat, halo);
}
