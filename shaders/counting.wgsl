// What the rules that count live neighbours share: adding bits, and dying through STATES states.

// A number 0..=3 for each of 128 cells.
struct Sum { ones: vec4u, twos: vec4u }

fn add3(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    let odd = a ^ b;
    return Sum(odd ^ c, (a & b) | (odd & c));
}

fn alive_in(row: Row) -> vec4u { return in_state(row, 1u); }

// `lives` is what the rule says of cells that are alive or empty. All others go up one state.
fn aged(row: Row, lives: vec4u) -> Row {
    var next: Row;
    if STATES == 2u {
        next[0] = lives;
        return next;
    }
    let kept = lives & (alive_in(row) | ~non_zero(row));
    let remains = ~in_state(row, STATES - 1u);
    var carry = non_zero(row) & ~kept;
    next[$i] = (row[$i] ^ carry) & remains; carry &= row[$i];
    next[0] |= kept;
    return next;
}
