// Reads rows across the edge of a finite board that is shifted, twisted, or narrower than the halo.

// The first slot of the board that is being advanced, since a pool may hold several boards.
var<private> first_slot: u32;

// Returns the cell on the board that a cell just outside it stands for. It must agree with
// `src/life/geometry/twist.rs`.
fn across_twist(cell: vec2i, size: vec2i) -> vec2i {
    let inside = clamp(cell, vec2i(0), size - 1);
    let is_outside = inside != cell;
    let reverses = vec2(pool.twist != KLEIN_COLUMNS, pool.twist != KLEIN_ROWS);
    if all(is_outside & reverses) { return inside; }
    if pool.twist == SPHERE { return select(cell, inside.yx, any(is_outside)); }
    let joined = select(cell, size - 1 - pool.shift - cell, is_outside.yx & reverses);
    return vec2i(vec2u(joined + 2 * size) % vec2u(size));
}

// Moves a cell that is off a torus back by one side's length. A cell goes back by such steps, because
// `%` of a negative number is undefined in GLSL.
fn lap(cell: vec2i) -> vec2i {
    let size = vec2i(pool.size);
    let laps = vec2i(cell >= size) - vec2i(cell < vec2i(0));
    return cell + laps.yx * pool.shift - laps * size;
}

fn is_on_board(cell: vec2i) -> bool { return all(vec2u(cell) < pool.size); }

fn wrap(cell: vec2i) -> vec2u {
    if pool.twist != 0u { return vec2u(across_twist(cell, vec2i(pool.size))); }
    var at = cell;
    while !is_on_board(at) { at = lap(at); }
    return vec2u(at);
}

fn find_first_slot(slot: u32) {
    first_slot = slot - u32(dot(tiles[slot].position, vec2i(1, pool.last_tile.x + 1)));
}

// A cell, as its tile's slot and its offset in that tile.
struct Place { slot: u32, offset: vec2u }

fn place_of(cell: vec2u) -> Place {
    let last = vec2u(pool.last_tile);
    let position = select(cell / TILE, last, cell >= vec2u(corner_of(pool.last_tile)));
    return Place(first_slot + position.y * (last.x + 1u) + position.x, cell - vec2u(corner_of(vec2i(position))));
}

// Returns cells first..end of the row that begins at `start`, pieced together from the tiles that
// hold them.
fn window_across_seam(start: vec2i, first: u32, end: u32) -> Row {
    var cells: Row;
    var at = start + vec2i(i32(first), 0);
    for (var filled = first; filled < end;) {
        let cell = wrap(at);
        let place = place_of(cell);
        let is_twisted = pool.twist != 0u && any(at != vec2i(cell));
        let run = select(tile_width(tiles[place.slot].shape) - place.offset.x, 1u, is_twisted);
        let piece = row_within(row_from(load_cells(place.slot, place.offset.y), place.offset.x), first_cells(run));
        // This takes two shifts, because one cannot go beyond 124.
        cells = joined(cells, row_at(row_at(piece, filled / 2u), filled - filled / 2u));
        filled += run;
        at = select(vec2i(cell), at, is_twisted) + vec2i(i32(run), 0);
    }
    return cells;
}
