// A rule's lookup table. It is a texture because a software driver reads a buffer one lane at a
// time.

@bound var lookup: texture_2d<u32>;

fn entry_at(place: u32) -> u32 {
    return textureLoad(lookup, vec2u(place % LOOKUP_WIDTH, place / LOOKUP_WIDTH), 0).x;
}

fn entries_at(places: vec4u) -> vec4u {
    return vec4u(entry_at(places.x), entry_at(places.y), entry_at(places.z), entry_at(places.w));
}
