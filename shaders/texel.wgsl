// Writes one texel of a field, which `src/engine/field.rs` describes.

@bound var previous: texture_2d<f32>;

fn write_texel(at: vec2u, live: f32, marked: f32) {
    let density = density_of(live);
    var heat = 0.0;
    if CONTRAST {
        // Heat saturates with the count and not the share, so that a small fire shows from afar.
        let half_heat = 0.25 * (sqrt(field.texel_area) - 1.0) + 0.001;
        // It has a floor, so that one glider in a vast texel is not rounded away.
        heat = field.heat_gain * max(marked / (marked + half_heat), min(marked, 0.02));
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
                age = select(old.b * min(was, 1.0), clamp(old.r * (old.b + field.elapsed), 1.0, OLDEST), live > 0.0);
            }
        }
    }
    textureStore(dst, at, vec4f(density, heat, age, was));
}
