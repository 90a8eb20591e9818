// Reads a tile's rows together with the cells around them.

// A tile, and the slots of the tiles above it, beside it and below it.
struct Site { above: vec3u, level: vec3u, below: vec3u, shape: u32, corner: vec2i }

// Returns 128 cells of the tile's row y, from column `start`, which is a constant multiple of 4.
// Only the cells within LAG of the tile are sure to be right.
fn window(site: Site, start: i32, y: i32) -> Row {
    let width = tile_width(site.shape);
    if ACROSS_SEAM {
        let ends = clamp(vec2i(-LAG, i32(width) + LAG) - start, vec2i(0), vec2i(128));
        return window_across_seam(site.corner + vec2i(start, y), u32(ends.x), u32(ends.y));
    }
    let height = i32(tile_height(site.shape));
    let slots = select(select(site.level, site.below, y >= height), site.above, y < 0);
    let row = u32(y + select(select(0, -height, y >= height), i32(above_height(site.shape)), y < 0));
    let skipped = u32(abs(start));
    let own = load_cells(slots.y, row);
    let right = load_cells(slots.z, row);
    if start > 0 { return joined(row_from(own, skipped), row_at(right, max(width, skipped) - skipped)); }
    let left = row_from(row_at(load_cells(slots.x, row), skipped), left_width(site.shape));
    return joined(left, row_at(joined(own, row_at(right, width)), skipped));
}
