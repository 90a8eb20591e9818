// Finds the tiles that a field shows, for both plain and tinted fields.

@bound var<storage, read_write> directory_out: array<atomic<u32>>;
@bound var<storage, read> directory: array<vec2u>; // a slot, or two totals

const NOT_IN_VIEW = ~0u;

fn directory_index(slot: u32) -> u32 {
    if slot >= field.slots || !is_in_use(slot) { return NOT_IN_VIEW; }
    let ahead = (tiles[slot].position >> vec2u(field.group_bits)) - field.first_entry;
    let entry = vec2u(select(ahead, ahead + field.lap, ahead < vec2i(0)));
    return select(NOT_IN_VIEW, entry.y * field.entries.x + entry.x, all(entry < field.entries));
}

@compute @workgroup_size(GROUP)
fn place_slots(@builtin(global_invocation_id) id: vec3u) {
    let slot = slot_of(id);
    let index = directory_index(slot);
    if index != NOT_IN_VIEW { atomicStore(&directory_out[2u * index], slot); }
}
