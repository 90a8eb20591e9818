// Advances one generation of any rule that takes a weighted sum of the cells around each cell. A
// workgroup takes a tile, and an invocation takes one of its rows. No row ever sleeps.
//
// Only the sum of a row's first cell is added up in full. From one cell to the next, the sum changes
// only by the cells at the ends of the neighbourhood's runs of equal weights. Those changes are added
// for the whole row at once, bit-sliced. So the cost follows the neighbourhood's outline, and not its
// area.
//
// The lookup table holds the runs, and then the sorted list of `BOUNDS` keys at which the rule's answer
// flips. The host supplies `counted_in`, which picks out one group of states.

// These are the slots of the tiles within range, in reading order. A finite board has no need of them.
const ACROSS = 2u * NEAR_COLUMNS + 1u;
const NEARBY = ACROSS * (2u * NEAR_ROWS + 1u);
var<workgroup> nearby: array<u32, NEARBY>;
var<workgroup> live_nearby: atomic<u32>;
var<workgroup> live_rows: atomic<u32>;

// Follows the links between tiles. If a live cell is within range, every tile on the way to it exists.
fn slot_beside(start: u32, offset: vec2i) -> u32 {
    var slot = start;
    var left = offset;
    while any(left != vec2i(0)) {
        let way = sign(left);
        slot = tiles[slot].near[4 + way.x + 3 * way.y];
        left -= way;
    }
    return slot;
}

// Mesa's software driver allows an invocation 65,535 iterations in all, so this has no loop. A cell
// is at most one board's length off a board that is twice the range across, or two with a shift.
fn wrapped(at: vec2i) -> vec2i {
    if !FINITE || WALLS { return at; }
    return lap(lap(lap(at)));
}

// The cells from some cell to the end of its tile's row.
struct Piece { cells: Row, length: u32 }

// `at` is counted from the board's top left, or on the plane from that of this workgroup's tile.
fn piece_at(at: vec2i) -> Piece {
    var place: Place;
    var width = TILE_W;
    if !FINITE {
        let cell = vec2u(at + vec2i(vec2u(NEAR_COLUMNS, NEAR_ROWS) * TILE));
        place = Place(nearby[dot(cell / TILE, vec2u(1, ACROSS))], cell % TILE);
    } else if !WALLS || is_on_board(at) {
        place = place_of(vec2u(wrapped(at)));
        width = tile_width(tiles[place.slot].shape);
    } else if at.x < 0 {
        width = min(u32(-at.x), TILE_W);
    }
    return Piece(row_from(load_cells(place.slot, place.offset.y), place.offset.x), width - place.offset.x);
}

fn extended(start: vec2i, piece: Piece) -> Piece {
    if piece.length >= TILE_W { return piece; }
    let next = piece_at(start + vec2i(i32(piece.length), 0));
    return Piece(joined(piece.cells, row_at(next.cells, piece.length)), piece.length + next.length);
}

// Three pieces are enough for a tile's width, or for more than the width of a smaller board.
fn row_starting_at(cell: vec2i) -> Row {
    let start = wrapped(cell);
    return extended(start, extended(start, piece_at(start))).cells;
}

// Returns the cells that are in state 1 next, if the runs first..end are the neighbourhood.
fn lives_under(first: u32, end: u32, start: vec2i, alive: vec4u) -> vec4u {
    var sum = 0u;
    var changes: array<vec4u, CHANGE_BITS>;
    for (var run = first; run < end; run++) {
        let packed = entry_at(3u * run);
        let offset = vec2i(vec2u(packed, packed >> 10u) & vec2u(0x3ff)) - RUN_BIAS;
        let cells = counted_in(row_starting_at(start + offset), packed >> 27u);
        sum += entry_at(3u * run + 1u) * count_cells(cells & first_cells((packed >> 20u) & 0x7fu));
        let step = entry_at(3u * run + 2u);
        if step == 0u { continue; }
        var added: Sum;
        added = add3(changes[$i], cells & vec4u(0u - ((step >> $i) & 1u)), added.twos); changes[$i] = added.ones;
    }
    var lives = vec4u(0);
    for (var b = 0u; b < TILE_W / 4u; b++) {
        var change = vec4u(0);
        change |= ((changes[$i] >> vec4u(b)) & vec4u(1)) << vec4u($i);
        let sign_bit = vec4u(1u << (CHANGE_BITS - 1u));
        change = (change ^ sign_bit) - sign_bit;
        let sums = sum + vec4u(0, change.x, change.x + change.y, change.x + change.y + change.z);
        sum = sums.w + change.w;
        let keys = sums - LOWEST_SUM + SUM_COUNT * ((alive >> vec4u(b)) & vec4u(1));
        // This is a binary search. The list is padded to one less than a power of two.
        var passed = vec4u(0);
        for (var stride = (BOUNDS + 1u) / 2u; stride > 0u; stride /= 2u) {
            passed += stride * vec4u(entries_at(3u * RUNS + passed + stride - 1u) <= keys);
        }
        lives |= (passed & vec4u(1)) << vec4u(b);
    }
    return lives;
}

@compute @workgroup_size(TILE_H)
fn advance(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) y: u32) {
    let wanted = 1u + group.x * this_pass.parts + this_pass.part;
    let is_used = wanted < this_pass.slots && is_in_use(min(wanted, this_pass.slots - 1u));
    let slot = select(0u, wanted, is_used);
    if y == 0u {
        atomicStore(&live_nearby, u32(FINITE));
        atomicStore(&live_rows, 0u);
    }
    workgroupBarrier();
    for (var index = y; !FINITE && index < NEARBY; index += TILE_H) {
        let offset = vec2i(vec2u(index % ACROSS, index / ACROSS)) - vec2i(vec2u(NEAR_COLUMNS, NEAR_ROWS));
        nearby[index] = slot_beside(slot, offset);
        atomicOr(&live_nearby, masks[nearby[index]].live);
    }
    workgroupBarrier();

    let shape = tiles[slot].shape;
    if is_used && y < tile_height(shape) {
        find_first_slot(slot);
        let corner = corner_of(tiles[slot].position);
        let start = select(vec2i(0), corner, FINITE) + vec2i(0, i32(y));
        let own = load_cells(slot, y);
        var lives = vec4u(0);
        // Triangles have a second set of runs, for the odd cells. Tiles start on even cells.
        let kinds = select(0u, KINDS, atomicLoad(&live_nearby) != 0u);
        for (var kind = 0u; kind < kinds; kind++) {
            let is_of_kind = (vec4u(0, 1, 0, 1) + y) % KINDS == vec4u(kind);
            let answers = lives_under(kind * RUNS / KINDS, (kind + 1u) * RUNS / KINDS, start, alive_in(own));
            lives = select(lives, answers, is_of_kind);
        }
        let next = row_within(aged(own, lives), first_cells(tile_width(shape)));
        store_back(slot, y, next);
        if any(non_zero(next) != vec4u(0)) { atomicOr(&live_rows, 1u << (y / 4u)); }
    }
    workgroupBarrier();
    if is_used && y == 0u {
        atomicStore(&back_masks[slot].live, atomicLoad(&live_rows));
        atomicStore(&back_masks[slot].wake, ~0u);
        atomicStore(&back_masks[slot].changed, ~0u);
        stamps[slot] = this_pass.stamp;
    }
}
