// Erases part of a layer, or lays it over the picture. Its colours are premultiplied.

@bound var layer: texture_2d<f32>;

@fragment
fn erase() -> @location(0) vec4f {
    return vec4f(0);
}

@fragment
fn lay_over(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(layer, vec2u(pixel.xy), 0);
}
