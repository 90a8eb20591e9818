// Advances one generation of a rule that counts the live cells up to LAG away, with the counts
// bit-sliced.
//
// The host supplies `Count`, `with_row`, which adds up a row of the neighbourhood, and `lives`. If
// the range passes the halo, a tile is read in two halves, each with a wider margin.

// Returns the columns that one row of the neighbourhood counts, as bits.
fn columns_of(row: u32) -> vec2u { return vec2u(entry_at(2u * row), entry_at(2u * row + 1u)); }

const WARM_ROWS = 2 * LAG;
const DRAIN = 2 * LAG;
const HALF = TILE_W / 2u;

// For a square neighbourhood the counts are running sums: one row is added, and one is subtracted.
var<private> running: array<Count, 2>;
var<private> first_fed: i32;

fn counted(before: Count, site: Site, start: i32, y: i32) -> Count {
    if IS_SQUARE {
        let gone = y - 2 * LAG - 1;
        let leaving = alive_in(window(site, start, max(gone, first_fed))) & vec4u(0u - u32(gone >= first_fed));
        return with_row(with_row(before, leaving, vec2u(~0u), ~0u), alive_in(window(site, start, y)), vec2u(~0u), 0u);
    }
    var count: Count;
    for (var row = 0; row <= 2 * LAG; row++) {
        count = with_row(count, alive_in(window(site, start, y - 2 * LAG + row)), columns_of(u32(row)), 0u);
    }
    return count;
}

fn count_row(site: Site, y: i32) {
    running[0] = counted(running[0], site, -i32(MARGIN), y);
    if MARGIN > HALO { running[1] = counted(running[1], site, i32(HALF - MARGIN), y); }
}

fn begin(site: Site, y: i32) {
    running = array<Count, 2>();
    first_fed = y;
}

fn warm_up(site: Site, y: i32) {
    if IS_SQUARE { count_row(site, y); }
}

fn feed(site: Site, y: i32) -> Row {
    count_row(site, y);
    let middle = load_cells(site.level.y, u32(y - LAG));
    var next = lives(running[0], alive_in(middle));
    if MARGIN > HALO {
        next = (next & first_cells(HALF)) | shift_up(lives(running[1], shift_down(alive_in(middle), HALF)), HALF);
    }
    return aged(middle, next);
}

fn has_drained() -> bool { return true; }
