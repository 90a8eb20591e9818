// Reads rows across the edge of a finite torus that is shifted, or narrower than the halo.

// One lap at a time, since `%` of a negative number is undefined in GLSL.
fn wrap(cell: vec2i) -> vec2u {
    let size = vec2i(pool.size);
    var at = cell;
    while any(at < vec2i(0)) || any(at >= size) {
        let laps = vec2i(at >= size) - vec2i(at < vec2i(0));
        at += laps.yx * pool.shift - laps * size;
    }
    return vec2u(at);
}

// The cells from `start` on, pieced together from wherever they lie.
fn window_across_seam(start: vec2i, width: u32) -> vec4u {
    let last = vec2u(pool.last_tile);
    var cells = vec4u(0);
    var at = start;
    for (var filled = 0u; filled < width + 2u * HALO;) {
        let cell = wrap(at);
        let position = select(cell / TILE, last, cell >= vec2u(corner_of(pool.last_tile)));
        let offset = cell - vec2u(corner_of(vec2i(position)));
        let slot = 1u + position.y * (last.x + 1u) + position.x;
        // Two shifts, because one cannot go beyond 124.
        cells |= shift_up(shift_up(shift_down(load_cells(slot, offset.y), offset.x), filled / 2u), filled - filled / 2u);
        let run = tile_width(tiles[slot].shape) - offset.x;
        filled += run;
        at = vec2i(cell + vec2u(run, 0));
    }
    return cells;
}
