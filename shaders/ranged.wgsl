// Advances one generation of a rule that counts the live cells up to LAG away, with the counts
// bit-sliced. The host supplies `Count`, `with_row`, which adds up a row of the neighbourhood, and
// `lives`. The lookup table has the columns that each row counts.

const WARM_ROWS = 2 * LAG;
const DRAIN = 2 * LAG;

// For a square neighbourhood the counts are running sums: one row is added, and one is subtracted.
var<private> running: Count;
var<private> first_fed: i32;

fn count_row(site: Site, y: i32) {
    if IS_SQUARE {
        let gone = y - 2 * LAG - 1;
        let leaving = alive_in(window(site, max(gone, first_fed))) & vec4u(0u - u32(gone >= first_fed));
        running = with_row(with_row(running, leaving, ~0u, ~0u), alive_in(window(site, y)), ~0u, 0u);
        return;
    }
    running = Count();
    for (var row = 0; row <= 2 * LAG; row++) {
        running = with_row(running, alive_in(window(site, y - 2 * LAG + row)), entry_at(u32(row)), 0u);
    }
}

fn begin(site: Site, y: i32) {
    running = Count();
    first_fed = y;
}

fn warm_up(site: Site, y: i32) {
    if IS_SQUARE { count_row(site, y); }
}

fn feed(site: Site, y: i32) -> Row {
    count_row(site, y);
    let middle = load_cells(site.level.y, u32(y - LAG));
    return aged(middle, lives(running, alive_in(middle)));
}

fn has_drained() -> bool { return true; }
