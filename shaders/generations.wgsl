// Streams rows of 128 cells through GENS generations, with every cell's sums bit-sliced.
// The host supplies GENS, WALLS (cells past a bounded edge stay dead), and `even_rule` and
// `odd_rule`, which differ only under B0 on the plane.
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

// Adds each cell to its left and right neighbours. Outputs x and y share one half adder, and z and
// w another.
fn add_across(v: vec4u) -> Sum {
    return add3(v.xxzz, v.yyww, vec4u(v.w << 1u, v.z, v.y, v.x >> 1u));
}

// The rules take a 3x3 block's count as lo.ones + 2 * (lo.twos + hi.ones) + 4 * hi.twos.
// Under Life a cell is alive next if its block holds 3, or holds 4 and it is alive. Those are the
// counts in which the first three terms have even parity and the last factor below is 1.
// The grouping is worth 8% on Mesa's software driver, whose spills it decides.
fn life(lo: Sum, hi: Sum, alive: vec4u) -> vec4u {
    return ((lo.ones | alive) & ~(lo.ones ^ (lo.twos ^ hi.ones))) & ((lo.twos | hi.ones) ^ hi.twos);
}

// Stage g remembers the last two rows of generation g, the older only for its live cells. These
// arrays stay in registers only while every index is a constant after inlining, so never loop over
// the stages.
var<private> older: array<vec4u, HALO>;
var<private> newer: array<Row, HALO>;
var<private> open_columns: vec4u; // WALLS: the columns of the window that are on the board
var<private> open_rows: u32;      // WALLS: bit n is set if the row fed n rows ago is on the board

// Takes row y of generation g and returns row y - 1 of generation g + 1.
fn stage(g: u32, stages: u32, row: Row) -> Row {
    if g >= stages { return row; }
    let middle = newer[g];
    let cells = array(older[g], alive_in(middle), alive_in(row));
    // Summing columns first leaves a stage 8 words to keep; rows first would leave it 20.
    let column = add3(cells[0], cells[1], cells[2]);
    let lo = add_across(column.ones);
    let hi = add_across(column.twos);
    older[g] = cells[1];
    newer[g] = row;
    var lives: vec4u;
    if g % 2u == 0u { lives = even_rule(lo, hi, cells); } else { lives = odd_rule(lo, hi, cells); }
    if WALLS { lives &= open_columns & vec4u(0u - ((open_rows >> (g + 1u)) & 1u)); }
    return aged(middle, lives);
}

fn four_stages(g: u32, stages: u32, row: Row) -> Row {
    return stage(g + 3u, stages, stage(g + 2u, stages, stage(g + 1u, stages, stage(g, stages, row))));
}

// Takes row y and returns row y - stages, that many generations on.
fn through_stages(stages: u32, site: Site, y: i32) -> Row {
    if WALLS {
        open_rows = (open_rows << 1u) | u32(pool.size.y == 0u || u32(site.corner.y + y) < pool.size.y);
    }
    let row = window(site, -i32(HALO), y);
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
    older = array<vec4u, HALO>();
    newer = array<Row, HALO>();
    if WALLS { open_walls(site.corner, y); }
}

fn warm_up(site: Site, y: i32) { through_stages((GENS + 1u) / 2u, site, y); }

fn feed(site: Site, y: i32) -> Row { return row_from(through_stages(GENS, site, y), HALO); }

fn held_by(g: u32) -> vec4u { return older[g] | non_zero(newer[g]); }

fn held_by_four(g: u32) -> vec4u { return held_by(g) | held_by(g + 1u) | held_by(g + 2u) | held_by(g + 3u); }

fn has_drained() -> bool {
    return all((held_by_four(0u) | held_by_four(4u) | held_by_four(8u)) == vec4u(0));
}
