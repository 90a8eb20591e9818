// Blurs the field's heat at a quarter of its resolution, for the halo around what is active.

var<immediate> filled: Filled;
@bound var src: texture_2d<f32>;
@bound var bilinear: sampler;
@bound var dst: texture_storage_2d<rgba16float, write>;

fn tap(at: vec2f) -> vec4f {
    let inside = clamp(at, vec2f(0.5), filled.texels - 0.5);
    return textureSampleLevel(src, bilinear, inside / vec2f(textureDimensions(src)), 0.0);
}

fn four_taps(at: vec2f, reach: vec2f) -> vec4f {
    let turned = vec2f(-reach.y, reach.x);
    return 0.25 * (tap(at + reach) + tap(at - reach) + tap(at + turned) + tap(at - turned));
}

@compute @workgroup_size(GROUP_SIDE, GROUP_SIDE)
fn shrink(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(dst)) { return; }
    textureStore(dst, id.xy, four_taps(f32(GLOW_SHRINK) * (vec2f(id.xy) + 0.5), vec2f(1.0)));
}

@compute @workgroup_size(GROUP_SIDE, GROUP_SIDE)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(dst)) { return; }
    let at = vec2f(id.xy) + 0.5;
    textureStore(dst, id.xy, 0.7 * four_taps(at, vec2f(0.6)) + 0.3 * four_taps(at, vec2f(1.8, 0.0)));
}
