// Colours each pixel from the field. Colours are sRGB-encoded throughout, as egui's are.
// Under CLOSE a texel is a cell, and is large enough to have a shape.

@bound var<uniform> look: Look;
@bound var field: texture_2d<f32>;
@bound var glow: texture_2d<f32>;
@bound var bilinear: sampler;

fn density_colour(level: f32) -> vec3f {
    let along = saturate(vec4f(level * 4.0) - vec4f(0, 1, 2, 3));
    let low = mix(mix(look.ground.rgb, look.density_ramp[0].rgb, along.x), look.density_ramp[1].rgb, along.y);
    return mix(mix(low, look.density_ramp[2].rgb, along.z), look.density_ramp[3].rgb, along.w);
}

fn heat_colour(heat: f32) -> vec3f {
    let along = saturate(vec2f(heat * 2.0) - vec2f(0, 1));
    return mix(mix(look.heat_ramp[0].rgb, look.heat_ramp[1].rgb, along.x), look.heat_ramp[2].rgb, along.y);
}

// The share of a pixel that a rounded, inset cell covers.
fn cell_cover(within: vec2f) -> f32 {
    let radius = 0.2 * look.shaping;
    let beyond = abs(within - 0.5) - (0.5 - 0.06 * look.shaping - radius);
    let distance = length(max(beyond, vec2f(0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return mix(1.0, saturate(0.5 - distance / look.texels_per_pixel.x), saturate(4.0 * look.shaping));
}

fn grid_cover(at: vec2f) -> f32 {
    let nearest = round(at);
    let cover = saturate(0.5 + 0.5 * look.line_width - abs(at - nearest) / look.texels_per_pixel);
    let is_major = fract((nearest + look.major_phase + 0.5) / 10.0) < vec2f(0.1);
    let weighted = cover * select(vec2f(0.45), vec2f(1.0), is_major);
    return max(weighted.x, weighted.y) * look.grid;
}

@fragment
fn compose(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = look.first_texel + pixel.xy * look.texels_per_pixel;
    // One bilinear tap is an exact box filter once its slope is squeezed into one pixel.
    let border = round(at);
    let sharpened = border + clamp((at - border) / min(look.texels_per_pixel, vec2f(1)), vec2f(-0.5), vec2f(0.5));
    let size = vec2f(textureDimensions(field));
    let is_filled = all(at > vec2f(-1)) && all(at < look.used + 1.0);
    var sample = textureSampleLevel(field, bilinear, clamp(sharpened, vec2f(0.5), look.used - 0.5) / size, 0.0).rg;
    sample *= f32(is_filled);

    var colour: vec3f;
    var cover = 1.0;
    var level = sample.r;
    if CLOSE {
        cover = cell_cover(fract(at));
        level *= cover;
        colour = mix(mix(look.ground.rgb, look.lines.rgb, grid_cover(at)), density_colour(sample.r * look.ash_brightness), cover * saturate(4.0 * sample.r));
    } else {
        // A root keeps both ash (3% alive) and fresh soup (50%) readable.
        level = mix(level, 1.25 * sqrt(level) - 0.25 * level, look.remoteness);
        colour = density_colour(level * look.ash_brightness);
    }

    if HEAT {
        let quarter = clamp(at / f32(GLOW_SHRINK), vec2f(0.5), ceil(look.used / f32(GLOW_SHRINK)) - 0.5);
        let nearby = textureSampleLevel(glow, bilinear, quarter / vec2f(textureDimensions(glow)), 0.0).g * f32(is_filled);
        colour = mix(colour, heat_colour(0.3 * nearby), look.halo * nearby / (nearby + 0.06));
        let heat = sample.g * mix(look.wake, 1.0, saturate(2.0 * level));
        // Between near and far a cell is about a pixel, and shares its heat with its neighbours.
        let shown = select(sqrt(heat) * mix(1.0, sqrt(heat), 0.6), heat, CLOSE);
        colour = mix(colour, heat_colour(shown), saturate(2.5 * shown) * cover);
    }

    let outward = max(look.board.xy - pixel.xy, pixel.xy - look.board.zw);
    let beyond = max(outward.x, outward.y);
    let frame = mix(look.lines.rgb, look.outside.rgb, saturate(beyond - look.line_width));
    return vec4f(mix(colour, frame, saturate(beyond + 0.5)), 1.0);
}
