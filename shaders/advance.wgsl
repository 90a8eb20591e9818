// Advances awake rows by GENS generations, from `cells` into `back`, and wakes the rows within
// REACH of a change. One invocation takes a job, which is a run of rows of one tile.
//
// The rule's own file takes rows in order, and supplies:
//   begin(site, y)       y is the first row that it will be given.
//   warm_up(site, y)     takes a row from which no output is wanted yet; these end at WARM_ROWS.
//   feed(site, y)        takes a row, and returns the tile's row y - LAG as it is to be.
//   has_drained()        whether all further output is empty; asked DRAIN rows after the last cell.

@bound var<storage, read> jobs: array<Job>;
@bound var<storage, read> counts: JobCounts;
@bound var<storage, read> seam_slots: array<u32>;

// Spreads each set bit of `mask` to its neighbours, by at most three bits each way.
fn widened(mask: u32, bits: u32) -> u32 {
    let steps = min(vec3u(1, 2, 3), vec3u(bits));
    let spread = (vec3u(mask) << steps) | (vec3u(mask) >> steps);
    return mask | spread.x | spread.y | spread.z;
}

// Wakes the rows of one column of tiles that lie within REACH of the `changed` ones.
fn wake_column(slots: vec3u, changed: u32, shape: u32) {
    if changed == 0u { return; }
    let bits = (REACH + 3u) / 4u;
    atomicOr(&back_masks[slots.y].wake, widened(widened(changed, bits), max(bits, 3u) - 3u));
    let rows = vec2i(rows_of(changed)) + vec2i(-1, 1) * i32(REACH);
    let height = i32(tile_height(shape));
    if rows.x < 0 { atomicOr(&back_masks[slots.x].wake, mask_of(i32(above_height(shape)) + rows.x, i32(TILE_H))); }
    if rows.y > height { atomicOr(&back_masks[slots.z].wake, mask_of(0, rows.y - height)); }
}

fn band(slot: u32, first: u32) -> vec3u {
    return vec3u(tiles[slot].near[first], tiles[slot].near[first + 1u], tiles[slot].near[first + 2u]);
}

// A band is three tiles side by side. This holds those that may have live cells in some rows, and
// the part of those rows that do. Slot 0 replaces the others, since reading it never misses the
// cache.
struct Occupied { slots: vec3u, rows: vec2i }

// Finds what is occupied in a band whose row 0 is at `top`.
fn occupied(slots: vec3u, top: i32, rows: vec2i) -> Occupied {
    let each = vec3u(masks[slots.x].live, masks[slots.y].live, masks[slots.z].live) & vec3u(mask_of(rows.x - top, rows.y - top));
    let live = each.x | each.y | each.z;
    return Occupied(select(vec3u(0), slots, each != vec3u(0)), select(rows.yx, vec2i(rows_of(live)) + top, live != 0u));
}

// Records which of the job's rows now hold cells, and clears old ones that it did not write.
fn finish_rows(slot: u32, job: vec2i, written: vec2i, live: u32) {
    let own = mask_of(job.x, job.y);
    let before = atomicLoad(&back_masks[slot].live) & own;
    if before != live { atomicXor(&back_masks[slot].live, before ^ live); }
    let stale = vec2i(rows_of(before & (mask_of(job.x, written.x) | mask_of(written.y, job.y))));
    for (var y = stale.x; y < stale.y; y++) {
        if y < written.x || y >= written.y { store_back(slot, u32(y), Row()); }
    }
}

fn advance_rows(slot: u32, job: vec2i) {
    let shape = tiles[slot].shape;
    let width = tile_width(shape);
    let height = i32(tile_height(shape));
    let corner = corner_of(tiles[slot].position);
    let above = band(slot, 0u);
    let level = band(slot, 3u);
    let below = band(slot, 6u);
    let own_cells = first_cells(width);
    // Bit b of a row's changes covers cells 4b..4b+4: it may wake needlessly, but never misses.
    let seen_from = vec3u((1u << ((REACH + 3u) / 4u)) - 1u, ~0u, ~0u << ((max(width, REACH) - REACH) / 4u));

    // Empty rows leave the stages empty. So feeding can start at the first live row, and end once
    // the last has come out and the stages hold nothing: for a glider, 22 rows in place of 60.
    let input = job + vec2i(-LAG, LAG);
    let upper = occupied(above, -i32(above_height(shape)), input);
    let middle = occupied(level, 0, input);
    let lower = occupied(below, height, input);
    let site = Site(upper.slots, middle.slots, lower.slots, shape, corner);
    var fed = input;
    if SKIPS_EMPTY_ROWS {
        let live = vec2i(min(min(upper.rows.x, middle.rows.x), lower.rows.x), max(max(upper.rows.y, middle.rows.y), lower.rows.y));
        fed = select(input.yy, clamp(live + vec2i(0, DRAIN), input.xx, input.yy), live.x < live.y);
    }
    begin(site, fed.x);

    // These are row masks: of the changes that the left tile, this one and the right one can see,
    // and of the live cells.
    var found = vec4u(0);
    let unequal = masks[slot].changed | (0u - this_pass.stores_all);
    var y = fed.x;
    for (; y < min(input.x + WARM_ROWS, fed.y); y++) { warm_up(site, y); }
    loop {
        for (; y < fed.y; y++) {
            let row = row_within(feed(site, y), own_cells);
            if y - LAG >= job.x {
                let out = u32(y - LAG);
                let cells = non_zero(row);
                let delta = unequal_cells(row, load_cells(site.level.y, out));
                let seen = seen_from & vec3u(delta.x | delta.y | delta.z | delta.w);
                // Half of a short job's rows are already there, and a store costs several loads.
                if (seen.y | ((unequal >> (out / 4u)) & 1u)) != 0u { store_back(slot, out, row); }
                found |= min(vec4u(seen, cells.x | cells.y | cells.z | cells.w), vec4u(1)) << vec4u(out / 4u);
            }
        }
        if y >= input.y || has_drained() { break; }
        fed.y = min(y + 4, input.y);
    }
    finish_rows(slot, job, max(fed - LAG, job.xx), found.w);
    if found.y != 0u { atomicOr(&back_masks[slot].changed, found.y); }
    wake_column(vec3u(above.x, level.x, below.x), found.x, shape);
    wake_column(vec3u(above.y, level.y, below.y), found.y, shape);
    wake_column(vec3u(above.z, level.z, below.z), found.z, shape);
}

// The parts of a pass take workgroups of jobs in turn, so that they cost about the same.
fn place_in_pass(invocation: u32) -> u32 {
    return (invocation / WORKGROUP * this_pass.parts + this_pass.part) * WORKGROUP + invocation % WORKGROUP;
}

fn running_sums(v: vec4u) -> vec4u {
    return vec4u(v.x, v.x + v.y, v.x + v.y + v.z, v.x + v.y + v.z + v.w);
}

fn run_job(index: u32) {
    let sizes = counts.in_bin;
    let low = running_sums(sizes[0]);
    let is_past = array(vec4u(vec4u(index) >= low), vec4u(vec4u(index) >= running_sums(sizes[1]) + low.w));
    let skipped = dot(is_past[0], sizes[0]) + dot(is_past[1], sizes[1]);
    let job = jobs[place_in_list(dot(is_past[0] + is_past[1], vec4u(1)), index - skipped)];
    advance_rows(job.slot, vec2i(vec2u(job.rows & 0xffu, job.rows >> 8u)));
}

@compute @workgroup_size(WORKGROUP)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let index = place_in_pass(id.x);
    if index < counts.total { run_job(index); }
}

// Advances the tiles whose halo does not lie within their eight neighbours.
@compute @workgroup_size(WORKGROUP)
fn advance_seam(@builtin(global_invocation_id) id: vec3u) {
    let index = place_in_pass(id.x);
    if index / SEAM_JOBS >= arrayLength(&seam_slots) { return; }
    let slot = seam_slots[index / SEAM_JOBS];
    var awake = this_pass.wakes_all | pool.seam_never_sleeps;
    for (var direction = 0u; direction < 9u; direction++) {
        awake |= masks[tiles[slot].near[direction]].wake;
    }
    if awake == 0u { return; }
    stamps[slot] = this_pass.stamp;
    find_first_slot(slot);
    let job = min((index % SEAM_JOBS + vec2u(0, 1)) * (TILE_H / SEAM_JOBS), vec2u(tile_height(tiles[slot].shape)));
    if job.x < job.y { advance_rows(slot, vec2i(job)); }
}
