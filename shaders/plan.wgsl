// Turns the wake masks into jobs for `advance`, and clears them.

override WAKE_ALL: bool = false; // the step differs from the last one, so no row may sleep
override ROWS: u32 = 128u;       // the most rows in one job

// `groups` and `ones` are the arguments of the indirect dispatch.
struct Counts { groups: atomic<u32>, ones: array<u32, 2>, total: atomic<u32>, in_bin: array<atomic<u32>, 4> }

@group(0) @binding(1) var<storage, read> tiles: array<Tile>;
@group(0) @binding(2) var<storage, read_write> wake: array<u32>;
@group(0) @binding(3) var<storage, read_write> stamps: array<u32>;
@group(0) @binding(4) var<storage, read_write> jobs: array<Job>;
@group(0) @binding(5) var<storage, read_write> counts: Counts;
@group(0) @binding(6) var<storage, read_write> next_counts: array<u32, 8>;
@group(0) @binding(7) var<storage, read_write> claimed: u32;

fn add_job(slot: u32, first: u32, end: u32) {
    let bin = bin_for(end - first);
    let index = place_in_list(bin, atomicAdd(&counts.in_bin[bin], 1u), arrayLength(&jobs));
    jobs[index] = Job(slot, first | (end << 8u));
    if atomicAdd(&counts.total, 1u) % WORKGROUP == 0u { atomicAdd(&counts.groups, 1u); }
}

@compute @workgroup_size(64)
fn plan(@builtin(global_invocation_id) id: vec3u) {
    // Resetting the other counts here keeps a run of passes inside one compute pass.
    if id.x < 8u { next_counts[id.x] = u32(id.x == 1u || id.x == 2u); }
    if id.x == 0u { claimed = 0u; }

    let slot = pool.first + id.x;
    if slot >= pool.end { return; }
    let mask = select(wake[slot], ~0u, WAKE_ALL);
    if mask == 0u { return; }
    wake[slot] = 0u;
    let shape = tiles[slot].shape;
    if tiles[slot].near[4] == 0u || (shape & SEAM) != 0u { return; }

    stamps[slot] = pool.stamp;
    let end = min(4u * firstLeadingBit(mask) + 4u, tile_height(shape));
    for (var first = 4u * firstTrailingBit(mask); first < end; first += ROWS) {
        add_job(slot, first, min(first + ROWS, end));
    }
}
