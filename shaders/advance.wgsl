// Advances awake rows by GENS generations, from one texture into the other, and wakes the rows
// that can see a change. One invocation takes a run of rows of one tile.

override ACROSS_SEAM: bool = false; // this is `advance_seam`
override CLAIM_JOBS: bool = false;

struct Counts { groups: u32, ones: array<u32, 2>, total: u32, in_bin: vec4u }

@group(0) @binding(1) var<storage, read> tiles: array<Tile>;
@group(0) @binding(2) var src: texture_storage_2d_array<rgba32uint, read>;
@group(0) @binding(3) var dst: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(4) var<storage, read_write> next_wake: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read> jobs: array<Job>;
@group(0) @binding(6) var<storage, read> counts: Counts;
@group(0) @binding(7) var<storage, read> seam_slots: array<u32>;
@group(0) @binding(8) var<storage, read> wake: array<u32>;
@group(0) @binding(9) var<storage, read_write> stamps: array<u32>;
@group(0) @binding(10) var<uniform> wake_whole_seam: u32;
@group(0) @binding(11) var<storage, read_write> claimed: atomic<u32>;

fn load(slot: u32, row: u32) -> vec4u {
    return textureLoad(src, texel(slot, row), layer(slot));
}

// HALO cells from the left, a tile's row, then cells from the right.
fn window(slots: vec3u, row: u32, shape: u32) -> vec4u {
    let halo = vec4u(HALO / 4u);
    return shift_down(load(slots.x, row) << halo, left_width(shape))
        | (load(slots.y, row) << halo)
        | shift_up(load(slots.z, row), HALO + tile_width(shape));
}

// One lap at a time, since `%` of a negative number is undefined in GLSL.
fn wrap(cell: vec2i) -> vec2u {
    let size = vec2i(pool.size);
    var at = cell;
    while any(at < vec2i(0)) || any(at >= size) {
        let laps = vec2i(at >= size) - vec2i(at < vec2i(0));
        at += laps.yx * pool.shift - laps * size;
    }
    return vec2u(at);
}

// The same window, pieced together from wherever its cells lie on a finite torus.
fn window_across_seam(start: vec2i, width: u32) -> vec4u {
    let columns = (pool.size.x + TILE_W - 1u) / TILE_W;
    var cells = vec4u(0);
    var at = start;
    for (var filled = 0u; filled < width + 2u * HALO;) {
        let cell = wrap(at);
        let offset = cell.x % TILE_W;
        let row = load(1u + cell.y / TILE_H * columns + cell.x / TILE_W, cell.y % TILE_H);
        // Two shifts, because one cannot go beyond 124.
        cells |= shift_up(shift_up(shift_down(row, offset), filled / 2u), filled - filled / 2u);
        let run = min(TILE_W - offset, pool.size.x - cell.x);
        filled += run;
        at = vec2i(cell + vec2u(run, 0));
    }
    return cells;
}

// Wakes the rows of one column of tiles that lie within GENS of the `changed` ones.
fn wake_column(slots: vec3u, changed: u32, shape: u32) {
    if changed == 0u { return; }
    let reach = (GENS + 3u) / 4u;
    let first = firstTrailingBit(changed);
    let last = firstLeadingBit(changed);
    let from_first = ~0u << (max(first, reach) - reach);
    atomicOr(&next_wake[slots.y], from_first & (~0u >> (31u - min(last + reach, 31u))));
    if first < reach {
        let row = max(above_height(shape) + 4u * first, GENS) - GENS;
        atomicOr(&next_wake[slots.x], ~0u << min(row / 4u, 31u));
    }
    let end = 4u * last + 4u + GENS;
    if end > tile_height(shape) {
        atomicOr(&next_wake[slots.z], ~(~1u << ((end - tile_height(shape) - 1u) / 4u)));
    }
}

fn band(slot: u32, first: u32) -> vec3u {
    return vec3u(tiles[slot].near[first], tiles[slot].near[first + 1u], tiles[slot].near[first + 2u]);
}

fn advance_rows(slot: u32, first: u32, end: u32) {
    let shape = tiles[slot].shape;
    let width = tile_width(shape);
    let height = i32(tile_height(shape));
    let corner = tiles[slot].position * vec2i(vec2u(TILE_W, TILE_H));
    let above = band(slot, 0u);
    let level = band(slot, 3u);
    let below = band(slot, 6u);
    let own_cells = first_cells(width);
    // Bit b of a row's changes covers cells 4b..4b+4: it may wake needlessly, but never misses.
    let seen_from = vec3u((1u << ((GENS + 3u) / 4u)) - 1u, ~0u, ~0u << ((max(width, GENS) - GENS) / 4u));
    if WALLS {
        open_columns = vec4u(~0u);
        if pool.size.x != 0u {
            // Built four cells short and moved up, because `first_cells` stops at 124.
            let room = min(pool.size.x - u32(corner.x), TILE_W + HALO);
            open_columns = shift_up(first_cells(HALO + room - 4u), 4u) | first_cells(4u);
            if corner.x == 0 { open_columns &= ~first_cells(HALO); }
        }
    }

    var changed = vec3u(0); // by fours of rows: the changes that left, this tile and right can see
    for (var y = i32(first) - i32(GENS); y < i32(end + GENS); y++) {
        var row: vec4u;
        if ACROSS_SEAM {
            row = window_across_seam(corner + vec2i(-i32(HALO), y), width);
        } else {
            let slots = select(select(level, below, y >= height), above, y < 0);
            let into = select(select(0, -height, y >= height), i32(above_height(shape)), y < 0);
            row = window(slots, u32(y + into), shape);
        }
        if WALLS {
            open_rows = (open_rows << 1u) | u32(pool.size.y == 0u || u32(corner.y + y) < pool.size.y);
        }

        row = all_stages(row);

        if y >= i32(first + GENS) {
            let out = u32(y) - GENS;
            let cells = (row >> vec4u(HALO / 4u)) & own_cells;
            textureStore(dst, texel(slot, out), layer(slot), cells);
            let delta = cells ^ load(slot, out);
            changed |= min(seen_from & vec3u(delta.x | delta.y | delta.z | delta.w), vec3u(1)) << vec3u(out / 4u);
        }
    }
    wake_column(vec3u(above.x, level.x, below.x), changed.x, shape);
    wake_column(vec3u(above.y, level.y, below.y), changed.y, shape);
    wake_column(vec3u(above.z, level.z, below.z), changed.z, shape);
}

fn run_job(index: u32) {
    let sizes = counts.in_bin.xyz;
    let is_past = vec3u(vec3u(index) >= vec3u(sizes.x, sizes.x + sizes.y, sizes.x + sizes.y + sizes.z));
    let job = jobs[place_in_list(dot(is_past, vec3u(1)), index - dot(is_past, sizes), arrayLength(&jobs))];
    advance_rows(job.slot, job.rows & 0xffu, job.rows >> 8u);
}

@compute @workgroup_size(WORKGROUP)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if !CLAIM_JOBS {
        if id.x < counts.total { run_job(id.x); }
        return;
    }
    // A software driver gives each thread an equal share of the workgroups, and waits for the
    // slowest. Claiming jobs as they come lets a thread do up to twice its share.
    for (var turn = 0u; turn < 2u; turn++) {
        let index = atomicAdd(&claimed, 1u);
        if index >= counts.total { break; }
        run_job(index);
    }
}

// The few tiles of a torus whose halo reaches past a thin neighbour, or over a shifted edge.
// A change beyond a thin tile wakes that tile, which is all that this one needs to see.
@compute @workgroup_size(WORKGROUP)
fn advance_seam(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&seam_slots) { return; }
    let slot = seam_slots[id.x];
    var awake = wake_whole_seam;
    for (var direction = 0u; direction < 9u; direction++) {
        awake |= wake[tiles[slot].near[direction]];
    }
    if awake == 0u { return; }
    stamps[slot] = pool.stamp;
    advance_rows(slot, 0u, tile_height(tiles[slot].shape));
}
