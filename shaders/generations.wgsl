// Streams rows of 128 cells through GENS generations. If WALLS is set, cells past a bounded edge
// stay dead. The rule's own code supplies:
//   Older                what a stage must remember of the row above.
//   as_older(row)        that much of a row.
//   occupied_in(older)   a mask that is empty if the remembered row affects nothing.
//   next_row(g, older, middle, below, open)   the middle row a generation on, dead outside `open`.
//
// On Mesa's software driver under half of the emitted instructions are Life. The rest are spills and
// a masked copy of each register at the end of the loop, and unrolling does not remove them.

// Stage g does not affect a job's rows until 2g rows have been fed, so half of the stages can skip
// this many rows.
const WARM_ROWS = LAG;
const DRAIN = LAG + 4;

// These return each cell's neighbour to the west, and to the east.
fn west(v: vec4u) -> vec4u { return vec4u(v.w << 1u, v.xyz); }
fn east(v: vec4u) -> vec4u { return vec4u(v.yzw, v.x >> 1u); }

// Stage g remembers the last two rows of generation g. These arrays stay in registers only while
// every index is a constant after inlining, so never loop over the stages.
var<private> older: array<Older, HALO>;
var<private> newer: array<Row, HALO>;
var<private> open_columns: vec4u; // WALLS: the columns of the window that are on the board
var<private> open_rows: u32;      // WALLS: bit n is set if the row fed n rows ago is on the board

// Takes row y of generation g and returns row y - 1 of generation g + 1.
fn stage(g: u32, stages: u32, row: Row) -> Row {
    if g >= stages { return row; }
    let above = older[g];
    let middle = newer[g];
    older[g] = as_older(middle);
    newer[g] = row;
    var open = vec4u(~0u);
    if WALLS { open = open_columns & vec4u(0u - ((open_rows >> (g + 1u)) & 1u)); }
    return next_row(g, above, middle, row, open);
}

fn four_stages(g: u32, stages: u32, row: Row) -> Row {
    return stage(g + 3u, stages, stage(g + 2u, stages, stage(g + 1u, stages, stage(g, stages, row))));
}

// Takes row y and returns row y - stages, that many generations on.
fn through_stages(stages: u32, site: Site, y: i32) -> Row {
    if WALLS {
        open_rows = (open_rows << 1u) | u32(pool.size.y == 0u || u32(site.corner.y + y) < pool.size.y);
    }
    let row = window(site, y);
    return four_stages(8u, stages, four_stages(4u, stages, four_stages(0u, stages, row)));
}

fn open_walls(corner: vec2i, first_row: i32) {
    open_columns = vec4u(~0u);
    if pool.size.x != 0u {
        // The mask is built four cells short and moved up, because `first_cells` stops at 124.
        let room = min(pool.size.x - u32(corner.x), TILE_W + HALO);
        open_columns = shift_up(first_cells(HALO + room - 4u), 4u) | first_cells(4u);
        if corner.x == 0 { open_columns &= ~first_cells(HALO); }
    }
    open_rows = select((1u << u32(clamp(corner.y + first_row, 0, 31))) - 1u, ~0u, pool.size.y == 0u);
}

fn begin(site: Site, y: i32) {
    older = array<Older, HALO>();
    newer = array<Row, HALO>();
    if WALLS { open_walls(site.corner, y); }
}

fn warm_up(site: Site, y: i32) { through_stages((GENS + 1u) / 2u, site, y); }

fn feed(site: Site, y: i32) -> Row { return row_from(through_stages(GENS, site, y), HALO); }

fn held_by(g: u32) -> vec4u { return occupied_in(older[g]) | non_zero(newer[g]); }

fn held_by_four(g: u32) -> vec4u { return held_by(g) | held_by(g + 1u) | held_by(g + 2u) | held_by(g + 3u); }

fn has_drained() -> bool {
    return all((held_by_four(0u) | held_by_four(4u) | held_by_four(8u)) == vec4u(0));
}
