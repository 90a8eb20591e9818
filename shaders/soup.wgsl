// Fills tiles at random. Users keep seeds, so the cells that this gives may never change.
//
// Cell (x, y) of the soup draws a 32-bit number, and lives if that is below the threshold. The
// number's bit r, from the top, is bit (x % 128) / 4 of word x % 4 of Threefry-4x32-20, with
// counter (x / 128, y, r, 0) and key (seed low, seed high, 0, 0).
//
// Where states are drawn too, bit r of the cell's state, from the bottom, comes in the same way from
// counter (x / 128, y, r, n), for the first n from 1 up that gives a state of the rule other than 0.

var<immediate> soup: SoupSpan;

// Mixes words 0 with 1 and 2 with 3, then swaps words 1 and 3.
fn mix_round(v: vec4u, rotation: vec2u) -> vec4u {
    let sums = v.xz + v.yw;
    let mixed = ((v.yw << rotation) | (v.yw >> (32u - rotation))) ^ sums;
    return vec4u(sums.x, mixed.y, sums.y, mixed.x);
}

fn first_rounds(v: vec4u) -> vec4u {
    return mix_round(mix_round(mix_round(mix_round(v, vec2u(10, 26)), vec2u(11, 21)), vec2u(13, 27)), vec2u(23, 5));
}

fn second_rounds(v: vec4u) -> vec4u {
    return mix_round(mix_round(mix_round(mix_round(v, vec2u(6, 20)), vec2u(17, 11)), vec2u(25, 10)), vec2u(18, 20));
}

fn threefry(counter: vec4u) -> vec4u {
    let a = soup.seed.x;
    let b = soup.seed.y;
    let parity = 0x1bd11bdau ^ a ^ b;
    var v = first_rounds(counter + vec4u(a, b, 0, 0)) + vec4u(b, 0, 0, parity + 1u);
    v = second_rounds(v) + vec4u(0, 0, parity, a + 2u);
    v = first_rounds(v) + vec4u(0, parity, a, b + 3u);
    v = second_rounds(v) + vec4u(parity, a, b, 4u);
    return first_rounds(v) + vec4u(a, b, 0, 5u);
}

// Compares 128 numbers with the threshold at once, drawing only the bits that it takes to decide.
fn draw_cells(group: u32, y: u32) -> vec4u {
    var alive = vec4u(0u - soup.is_full);
    var undecided = vec4u(~0u);
    var threshold = soup.threshold;
    for (var bit = 0u; threshold != 0u && any(undecided != vec4u(0)); bit++) {
        let drawn = threefry(vec4u(group, y, bit, 0));
        let wanted = vec4u(0u - (threshold >> 31u));
        alive |= undecided & wanted & ~drawn;
        undecided &= ~(drawn ^ wanted);
        threshold <<= 1u;
    }
    return alive;
}

fn draw_states(group: u32, y: u32) -> Row {
    var states: Row;
    var undecided = draw_cells(group, y);
    if PLANES == 1u || soup.highest_state == 1u {
        states[0] = undecided;
        return states;
    }
    for (var attempt = 1u; any(undecided != vec4u(0)); attempt++) {
        var drawn: Row;
        var too_high = vec4u(0);
        drawn[$i] = threefry(vec4u(group, y, $i, attempt));
        too_high = select(too_high | drawn[$i], too_high & drawn[$i], ((soup.highest_state >> $i) & 1u) != 0u);
        let taken = undecided & non_zero(drawn) & ~too_high;
        states = joined(states, row_within(drawn, taken));
        undecided &= ~taken;
    }
    return states;
}

@compute @workgroup_size(TILE_H)
fn fill(@builtin(workgroup_id) entry: vec3u, @builtin(local_invocation_index) row: u32) {
    let slot = soup.first + entry.x;
    let shape = tiles[slot].shape;
    let corner = corner_of(tiles[slot].position) + soup.anchor;
    // These are the first cell of the soup that the tile holds, and where that lies in the tile.
    let first = vec2u(max(corner, vec2i(0)));
    let inset = vec2u(max(-corner, vec2i(0)));
    let size = vec2u(tile_width(shape), tile_height(shape));
    if any(first >= soup.size) || any(inset >= size) { return; }
    let filled = min(soup.size - first, size - inset);
    if row >= filled.y { return; }

    let y = first.y + row;
    let skipped = first.x % 128u;
    // Each of these takes two shifts, because one cannot go beyond 124.
    let half = skipped / 2u;
    let from_first = row_from(row_from(draw_states(first.x / 128u, y), half), skipped - half);
    let from_second = row_at(row_at(draw_states(first.x / 128u + 1u, y), 64u - half), 64u + half - skipped);
    let cells = row_within(joined(from_first, from_second), first_cells(filled.x));
    store_cells(slot, inset.y + row, row_at(cells, inset.x));
    if row == 0u {
        atomicStore(&masks_out[slot].live, mask_of(i32(inset.y), i32(inset.y + filled.y)));
        stamps[slot] = soup.stamp;
    }
}
