// Streams rows of 128 cells through GENS generations, with every cell's sums bit-sliced.
// The host supplies GENS, WALLS (cells past a bounded edge stay dead), and `even_rule` and
// `odd_rule`, which differ only under B0 on the plane.
//
// On Mesa's software driver under half of the emitted instructions are Life. The rest are spills and
// a masked copy of each register at the end of the loop, and unrolling does not remove them.

// A number 0..=3 for each of 128 cells.
struct Sum { ones: vec4u, twos: vec4u }

fn add3(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    let odd = a ^ b;
    return Sum(odd ^ c, (a & b) | (odd & c));
}

// Each cell plus its left and right neighbour. Outputs x, y share one half adder; z, w another.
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

// Stage g remembers the last two rows of generation g. These arrays stay in registers only while
// every index is a constant after inlining, so never loop over the stages.
var<private> older: array<vec4u, HALO>;
var<private> newer: array<vec4u, HALO>;
var<private> open_columns: vec4u; // WALLS: the columns of the window that are on the board
var<private> open_rows: u32;      // WALLS: bit n is set if the row fed n rows ago is on the board

// Takes row y of generation g and returns row y - 1 of generation g + 1.
fn stage(g: u32, stages: u32, row: vec4u) -> vec4u {
    if g >= stages { return row; }
    let middle = newer[g];
    // Summing columns first leaves a stage 8 words to keep; rows first would leave it 20.
    let column = add3(older[g], middle, row);
    let lo = add_across(column.ones);
    let hi = add_across(column.twos);
    older[g] = middle;
    newer[g] = row;
    var next: vec4u;
    if g % 2u == 0u { next = even_rule(lo, hi, middle); } else { next = odd_rule(lo, hi, middle); }
    if WALLS { next &= open_columns & vec4u(0u - ((open_rows >> (g + 1u)) & 1u)); }
    return next;
}

fn four_stages(g: u32, stages: u32, row: vec4u) -> vec4u {
    return stage(g + 3u, stages, stage(g + 2u, stages, stage(g + 1u, stages, stage(g, stages, row))));
}

fn held_by_four(g: u32) -> vec4u {
    return older[g] | newer[g] | older[g + 1u] | newer[g + 1u] | older[g + 2u] | newer[g + 2u] | older[g + 3u] | newer[g + 3u];
}

fn empty_stages() {
    older = array<vec4u, HALO>();
    newer = array<vec4u, HALO>();
}

fn stages_are_empty() -> bool {
    return all((held_by_four(0u) | held_by_four(4u) | held_by_four(8u)) == vec4u(0));
}

// Takes row y and returns row y - stages, that many generations on.
fn feed(stages: u32, row: vec4u) -> vec4u {
    return four_stages(8u, stages, four_stages(4u, stages, four_stages(0u, stages, row)));
}
