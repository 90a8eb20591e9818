// Code for the rules that count live neighbours: adders, and dying through STATES states.

// A number 0..=3 for each of 128 cells.
struct Sum { ones: vec4u, twos: vec4u }

fn add3(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    let odd = a ^ b;
    return Sum(odd ^ c, (a & b) | (odd & c));
}

fn alive_in(row: Row) -> vec4u { return in_state(row, 1u); }

// Returns the next states. `lives` is the rule's answer for cells that are in state 0 or 1, and all
// others go up one state.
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
