// Reports the population, bounds and hash of each tile that has been written since `span.stamp`.

struct Reports { count: atomic<u32>, list: array<TileReport> }

var<immediate> span: Span;
@bound var<storage, read_write> reports: Reports;
@bound var<storage, read_write> occupancy: array<u32>;

fn stir(state: vec4u) -> vec4u {
    let product = state * vec4u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu);
    return product ^ (product.yzwx >> vec4u(15));
}

// Gathers the tiles first, so that no lane of `survey` idles beside a busy one.
@compute @workgroup_size(GROUP)
fn list_written(@builtin(global_invocation_id) id: vec3u) {
    let slot = span.first + id.x;
    if slot < span.end && is_newer(stamps[slot], span.stamp) {
        reports.list[atomicAdd(&reports.count, 1u)].slot = slot;
    }
}

@compute @workgroup_size(GROUP)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= atomicLoad(&reports.count) { return; }
    let slot = reports.list[id.x].slot;

    var population = vec4u(0);
    var columns = vec4u(0);
    var top = TILE_H - 1u;
    var bottom = 0u;
    var hash = vec4u(1, 2, 3, 4);
    let live = rows_of(masks[slot].live);
    for (var y = live.x; y < live.y; y++) {
        let states = load_cells(slot, y);
        let row = non_zero(states);
        population += countOneBits(row);
        columns |= row;
        if any(row != vec4u(0)) {
            hash = stir(stir(hash ^ states[$i]) + y);
            top = min(top, y);
            bottom = y;
        }
    }
    hash = stir(stir(hash));

    let occupied = columns != vec4u(0);
    let lefts = select(vec4u(TILE_W), 4u * firstTrailingBit(columns) + vec4u(0, 1, 2, 3), occupied);
    let rights = select(vec4u(0), 4u * firstLeadingBit(columns) + vec4u(0, 1, 2, 3), occupied);
    let left = min(min(lefts.x, lefts.y), min(lefts.z, lefts.w));
    let right = max(max(rights.x, rights.y), max(rights.z, rights.w));
    reports.list[id.x] = TileReport(
        slot,
        dot(population, vec4u(1)),
        left | (top << 8u) | (right << 16u) | (bottom << 24u),
        hash.x + hash.z,
        hash.y + hash.w,
    );
}

// Sets one bit for each slot that may hold cells. An invocation takes 32 slots.
@compute @workgroup_size(GROUP)
fn report_occupancy(@builtin(global_invocation_id) id: vec3u) {
    if 32u * id.x >= span.end { return; }
    var bits = 0u;
    for (var slot = 32u * id.x; slot < min(32u * id.x + 32u, span.end); slot++) {
        if masks[slot].live != 0u && is_in_use(slot) { bits |= 1u << (slot % 32u); }
    }
    occupancy[id.x] = bits;
}
