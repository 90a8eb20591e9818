// Colours each pixel from the field. Colours are sRGB-encoded throughout, as egui's are. If CLOSE
// is set, a texel is one cell, and is large enough on the screen to have a shape.

@bound var<uniform> look: ComposeUniforms;
@bound var field: texture_2d<f32>;
@bound var glow: texture_2d<f32>;
@bound var shades: texture_2d<f32>;
@bound var bilinear: sampler;

var<private> switches: u32;

fn has(part: u32) -> bool {
    if IS_GENERAL { return (switches & part) != 0u; }
    return (SWITCHES & part) != 0u;
}

fn shade(density: f32) -> vec4f {
    return textureSampleLevel(shades, bilinear, vec2f((sqrt(density) * (SHADES - 1.0) + 0.5) / SHADES, 0.5), 0.0);
}

fn heat_colour(heat: f32) -> vec3f {
    let along = saturate(vec2f(heat * 2.0) - vec2f(0, 1));
    return mix(mix(look.heat_ramp[0].rgb, look.heat_ramp[1].rgb, along.x), look.heat_ramp[2].rgb, along.y);
}

// A cell is born hot, and cools by equal steps each time that its age doubles.
fn age_colour(age: f32) -> vec3f {
    let cooled = 3.0 * log2(max(age, 1.0)) / log2(OLDEST);
    return mix(heat_colour(1.0 - cooled / 2.0), look.aged.rgb, saturate(cooled - 2.0));
}

// Many states average to much the same dull colour everywhere, so what differs from that mean is
// stretched. A region that is all in one state is far from the mean, and keeps its own colour.
fn far_tint(tint: vec3f) -> vec3f {
    let difference = tint - look.mean_tint.rgb;
    let size = length(difference);
    let stretch = max(1.0, look.mean_tint.a / (1.0 + 1.6 * size * look.mean_tint.a));
    let base = mix(look.vivid_tint.rgb, look.mean_tint.rgb, saturate(size / 0.35));
    return saturate(base + stretch * difference);
}

// Returns the share of a pixel that a rounded, inset cell covers.
fn cell_cover(within: vec2f, shrinkage: f32) -> f32 {
    let radius = 0.2 * look.shaping;
    let beyond = abs(within - 0.5) - (0.5 - 0.06 * look.shaping - shrinkage - radius);
    let distance = length(max(beyond, vec2f(0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return mix(1.0, saturate(0.5 - distance / look.texels_per_pixel.x), saturate(4.0 * look.shaping));
}

fn grid_cover(at: vec2f, major_phase: vec2f) -> f32 {
    let nearest = round(at);
    let cover = saturate(0.5 + 0.5 * look.line_width - abs(at - nearest) / look.texels_per_pixel);
    let is_major = fract((nearest + major_phase + 0.5) / 10.0) < vec2f(0.1);
    let weighted = cover * select(vec2f(0.45), vec2f(1.0), is_major);
    return max(weighted.x, weighted.y) * look.grid;
}

// Returns the middle of the nearest hexagon, and how far inside it `at` is. It must agree with
// `src/render/tiling.rs`.
fn nearest_hexagon(at: vec2f) -> vec3f {
    let rows = floor(at.y - 0.5) + vec2f(0.5, 1.5);
    let along = at.x - (at.y - rows) / 2.0;
    let across = abs(fract(along) - 0.5);
    let depths = 0.5 - max(across, 0.5 * across + ROW_PITCH * ROW_PITCH * abs(at.y - rows));
    let columns = floor(along) + 0.5;
    return select(vec3f(columns.x, rows.x, depths.x), vec3f(columns.y, rows.y, depths.y), depths.y > depths.x);
}

// Returns the middle of the cell whose triangle `at` is in, and how far inside that it is. It must
// agree with `src/render/tiling.rs`.
fn nearest_triangle(at: vec2f) -> vec3f {
    let cell = floor(at);
    let is_odd = fract((cell.x + cell.y + look.major_phase.x) / 2.0) > 0.25;
    let across = at.x - cell.x - 0.5;
    let half_width = select(1.0 - fract(at.y), fract(at.y), is_odd);
    let is_beside = abs(across) > half_width;
    let from_base = 2.0 * select(1.0 - half_width, half_width, is_beside);
    let depth = ROW_PITCH * min(abs(half_width - abs(across)), from_base);
    return vec3f(cell + vec2f(0.5 + select(0.0, sign(across), is_beside), 0.5), depth);
}

@fragment
fn compose(@builtin(position) seen: vec4f) -> @location(0) vec4f {
    // The index hides that this is a uniform. If a shader branches on a plain uniform, Mesa 22
    // compiles it again for every draw, and leaks each result.
    switches = look.switches[u32(seen.x) % 4u];
    var pixel = seen.xy - look.corner;
    let has_squares = !has(HEXAGONS | TRIANGLES);
    if !has_squares {
        let down = (pixel.y - look.middle.y) / look.slant_and_pitch.y;
        pixel = vec2f(pixel.x + down * look.slant_and_pitch.x, look.middle.y + down);
    }
    var at = look.first_texel + pixel * look.texels_per_pixel;
    var framed = pixel;
    var shape: vec3f;
    if !has_squares && has(CLOSE) {
        if has(HEXAGONS) { shape = nearest_hexagon(at); } else { shape = nearest_triangle(at); }
        at = shape.xy;
        framed = (at - look.first_texel) / look.texels_per_pixel;
    }
    var major_phase = look.major_phase.xy;
    if has(REPEATS) {
        at -= look.period * floor(at / look.period);
        major_phase = select(major_phase, look.major_phase.zw, at >= look.board_end);
        at += select(vec2f(0), look.margin, at >= look.board_end);
    }
    // One bilinear tap is an exact box filter once its slope is squeezed into one pixel.
    let border = round(at);
    let sharpened = border + clamp((at - border) / min(look.texels_per_pixel, vec2f(1)), vec2f(-0.5), vec2f(0.5));
    let size = vec2f(textureDimensions(field));
    let is_filled = all(at > vec2f(-1)) && all(at < look.used + 1.0);
    var sample = textureSampleLevel(field, bilinear, clamp(sharpened, vec2f(0.5), look.used - 0.5) / size, 0.0);
    sample *= f32(is_filled);

    var colour: vec3f;
    var cover = 1.0;
    var level = sample.r;
    var heat = sample.g;
    let was_alive = min(sample.a, 1.0);
    let age = sample.b / max(max(sample.r, was_alive), 0.01);
    let tint = sample.gba / max(sample.r, FAINTEST / 16.0);
    if has(CLOSE) {
        var shrinkage = 0.0;
        if !has(TINTED) {
            level = mix(was_alive, sample.r, look.transition);
            heat = max(heat, (sample.a - was_alive) * (1.0 - sample.r) * f32(look.transition < 1.0));
            shrinkage = 0.25 * (1.0 - level) * abs(was_alive - sample.r) * f32(look.transition < 1.0);
        }
        var lines: f32;
        if !has_squares {
            let depth = (shape.z - 0.05 * look.shaping - shrinkage) / look.texels_per_pixel.x;
            cover = mix(1.0, saturate(0.5 + depth), saturate(4.0 * look.shaping));
            lines = 0.6 * look.grid * saturate(0.5 + 0.5 * look.line_width - shape.z / look.texels_per_pixel.x);
        } else {
            cover = cell_cover(fract(at), shrinkage);
            lines = grid_cover(at, major_phase);
        }
        var cell = shade(1.0).rgb;
        if has(AGE) { cell = age_colour(age); }
        if has(TINTED) { cell = tint; }
        colour = mix(mix(look.ground.rgb, look.lines.rgb, lines), cell, cover * level);
    } else if has(TINTED) {
        colour = mix(look.ground.rgb, mix(tint, far_tint(tint), look.remoteness), shade(level).a);
    } else if has(AGE) {
        colour = mix(look.ground.rgb, age_colour(age), level);
    } else {
        colour = shade(level).rgb;
    }

    if has(HEAT) {
        let quarter = clamp(at / f32(GLOW_SHRINK), vec2f(0.5), ceil(look.used / f32(GLOW_SHRINK)) - 0.5);
        let glowing = textureSampleLevel(glow, bilinear, quarter / vec2f(textureDimensions(glow)), 0.0).g;
        let nearby = saturate((glowing - look.haze) * look.heat_gain) * f32(is_filled);
        colour = mix(colour, heat_colour(0.3 * nearby), look.warmth * look.halo * nearby / (nearby + 0.06));
        heat = saturate((heat - look.cold) * look.heat_gain);
        var shown: f32;
        var opacity: f32;
        if has(CLOSE) {
            shown = heat * mix(look.wake, 1.0, f32(level > 0.0));
            opacity = saturate(2.5 * shown) * cover * mix(saturate(4.0 * look.wake), 1.0, level);
        } else {
            // Between near and far a cell is about a pixel, and shares its heat with its neighbours.
            heat *= mix(look.wake, 1.0, saturate(level / mix(0.5, FAINTEST, look.remoteness)));
            shown = sqrt(heat) * mix(1.0, sqrt(heat), 0.6);
            opacity = saturate(2.5 * shown);
        }
        colour = mix(colour, heat_colour(shown), look.warmth * opacity);
    }

    if has(REPEATS) {
        let along = pixel - look.seam;
        let away = abs(along - look.seam_gap * round(along / look.seam_gap));
        let line = saturate(0.5 + 0.5 * look.line_width - min(away.x, away.y));
        colour = mix(colour, look.seam_colour.rgb, look.seam_strength * line);
        // Each cell is bright only once, so that one outbreak does not look like two.
        let past = abs(pixel - look.focus) - 0.5 * look.seam_gap;
        colour = mix(colour, look.outside.rgb, 0.72 * saturate(max(past.x, past.y) + 0.5));
    }
    if !has(FRAMED) { return vec4f(colour, 1.0); }
    let outward = max(look.board.xy - framed, framed - look.board.zw);
    let beyond = max(outward.x, outward.y);
    let frame = mix(look.lines.rgb, look.outside.rgb, saturate(beyond - look.line_width));
    return vec4f(mix(colour, frame, saturate(beyond + 0.5)), 1.0);
}
