// One generation of a small rule table. The host supplies `table_circuit`, which is bitwise gates.

alias Older = Row;

fn as_older(row: Row) -> Older { return row; }
fn occupied_in(older: Older) -> vec4u { return non_zero(older); }

fn next_row(g: u32, above: Older, middle: Row, below: Row, open: vec4u) -> Row {
    return row_within(table_circuit(above, middle, below), open);
}
