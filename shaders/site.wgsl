// Reads a tile's rows together with the cells around them.

// A tile, and the slots of the tiles above it, beside it and below it.
struct Site { above: vec3u, level: vec3u, below: vec3u, shape: u32, corner: vec2i }

// Returns 128 cells of the tile's row y, starting HALO cells to its left.
// Only the cells within LAG of the tile are sure to be right.
fn window(site: Site, y: i32) -> Row {
    let width = tile_width(site.shape);
    if ACROSS_SEAM {
        return window_across_seam(site.corner + vec2i(-i32(HALO), y), HALO - u32(LAG), HALO + width + u32(LAG));
    }
    let height = i32(tile_height(site.shape));
    let slots = select(select(site.level, site.below, y >= height), site.above, y < 0);
    let row = u32(y + select(select(0, -height, y >= height), i32(above_height(site.shape)), y < 0));
    let own = load_cells(slots.y, row);
    let right = load_cells(slots.z, row);
    let left = row_from(row_at(load_cells(slots.x, row), HALO), left_width(site.shape));
    return joined(left, row_at(joined(own, row_at(right, width)), HALO));
}
