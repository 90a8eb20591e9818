// Advances one generation of a large rule table, by looking up the states of each cell's 3x3 block.
// The host supplies `look_up`, which takes four blocks at once, in reading order.

const WARM_ROWS = 2;
const DRAIN = 2;

var<private> older: Row;
var<private> newer: Row;

// Returns cells 4b..4b+4 of a row, and the cells to their west and east.
fn three_columns(row: Row, b: u32) -> array<vec4u, 3> {
    let own = four_states(row, b);
    return array(vec4u(four_states(row, b - 1u).w, own.xyz), own, vec4u(own.yzw, four_states(row, b + 1u).x));
}

fn begin(site: Site, y: i32) {
    older = Row();
    newer = Row();
}

fn warm_up(site: Site, y: i32) {
    older = newer;
    newer = window(site, y);
}

fn feed(site: Site, y: i32) -> Row {
    let above = older;
    warm_up(site, y);
    let occupied = non_zero(above) | non_zero(older) | non_zero(newer);
    var wanted = select(~0u, occupied.x | occupied.y | occupied.z | occupied.w, SKIPS_EMPTY_ROWS);
    wanted |= (occupied.x >> 1u) | (occupied.w << 1u);
    wanted &= ((1u << (TILE_W / 4u)) - 1u) << (HALO / 4u);
    var next: Row;
    for (; wanted != 0u; wanted &= wanted - 1u) {
        let b = firstTrailingBit(wanted);
        let states = look_up(array(three_columns(above, b), three_columns(older, b), three_columns(newer, b)));
        next[$i] |= ((states >> vec4u($i)) & vec4u(1)) << vec4u(b - HALO / 4u);
    }
    return next;
}

fn has_drained() -> bool { return true; }
