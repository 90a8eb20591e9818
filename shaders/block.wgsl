// One generation of a rule on a 3x3 block, with every cell's sums bit-sliced. The host supplies
// `even_rule` and `odd_rule`, which differ only under B0 on the plane.

// Only the live cells of the row above matter.
alias Older = vec4u;

fn as_older(row: Row) -> Older { return alive_in(row); }
fn occupied_in(older: Older) -> vec4u { return older; }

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

fn next_row(g: u32, above: Older, middle: Row, below: Row, open: vec4u) -> Row {
    let cells = array<vec4u, 3>(above, alive_in(middle), alive_in(below));
    // Summing columns first leaves a stage 8 words to keep; rows first would leave it 20.
    let column = add3(cells[0], cells[1], cells[2]);
    let lo = add_across(column.ones);
    let hi = add_across(column.twos);
    var lives: vec4u;
    if g % 2u == 0u { lives = even_rule(lo, hi, cells); } else { lives = odd_rule(lo, hi, cells); }
    return aged(middle, lives & open);
}
