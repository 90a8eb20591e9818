// Turns the wake masks into jobs for `advance`. It leaves them as they are, so a pass can be dropped.

@bound var<storage, read_write> jobs: array<Job>;
@bound var<storage, read_write> counts: AtomicJobCounts;
@bound var<storage, read_write> next_counts: JobCounts;

// Estimates the rows that `advance` will feed, from the tile's own live rows alone.
fn rows_to_feed(job: vec2i, live: u32) -> u32 {
    let input = job + vec2i(-1, 1) * i32(HALO);
    let fed = vec2i(rows_of(live & mask_of(input.x, input.y))) + vec2i(0, i32(HALO) + 4);
    let first = select(max(fed.x, input.x), input.x, fed.x == 0);
    return u32(max(min(fed.y, input.y) - first, 1));
}

fn add_job(slot: u32, first: u32, end: u32, live: u32) {
    let bin = bin_for(rows_to_feed(vec2i(vec2u(first, end)), live));
    jobs[place_in_list(bin, atomicAdd(&counts.in_bin[bin / 4u][bin % 4u], 1u))] = Job(slot, first | (end << 8u));
    if atomicAdd(&counts.total, 1u) % (WORKGROUP * this_pass.parts) == 0u { atomicAdd(&counts.groups[0], 1u); }
}

// Returns the rows before the first gap that is worth a second job, which costs 2 * HALO more rows.
fn before_gap(mask: u32) -> u32 {
    let two = mask | (mask >> 1u);
    let four = two | (two >> 2u);
    let gaps = ~(four | (four >> 3u)) & ~(mask - 1u);
    return select(mask, mask & (gaps - 1u) & ~gaps, this_pass.may_split != 0u);
}

fn is_in_window(position: vec2i) -> bool {
    let window = this_pass.window;
    let offset = position - window.first;
    let wrapped = offset + select(vec2i(0), window.lap, offset < vec2i(0)) - select(vec2i(0), window.lap, offset >= window.lap);
    return window.size.x == 0u || all(vec2u(wrapped) < window.size);
}

@compute @workgroup_size(GROUP)
fn plan(@builtin(global_invocation_id) id: vec3u) {
    // Resetting the other counts here keeps a run of passes inside one compute pass.
    let slot = slot_of(id);
    if slot == 1u {
        next_counts.groups[0] = 0u;
        next_counts.total = 0u;
        next_counts.in_bin = array<vec4u, 2>();
    }

    if slot >= this_pass.slots { return; }
    atomicStore(&back_masks[slot].wake, 0u);
    atomicStore(&back_masks[slot].changed, 0u);
    let own = masks[slot];
    var waiting = select(own.wake, ~0u, this_pass.wakes_all != 0u);
    if waiting == 0u { return; }
    let shape = tiles[slot].shape;
    if !is_in_use(slot) || (shape & SEAM) != 0u || !is_in_window(tiles[slot].position) { return; }

    stamps[slot] = this_pass.stamp;
    let height = tile_height(shape);
    waiting &= mask_of(0, i32(height));
    var run = before_gap(waiting);
    while waiting != 0u {
        let rows = rows_of(run);
        let end = min(min(rows.y, height), rows.x + this_pass.rows);
        add_job(slot, rows.x, end, own.live);
        waiting &= ~mask_of(0, i32(end));
        run = select(waiting, run & waiting, (run & waiting) != 0u);
    }
}
