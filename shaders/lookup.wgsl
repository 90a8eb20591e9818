// A rule's list of numbers. It is a texture since a software driver reads a buffer lane by lane.

@bound var lookup: texture_2d<u32>;

fn entry_at(place: u32) -> u32 {
    return textureLoad(lookup, vec2u(place % LOOKUP_WIDTH, place / LOOKUP_WIDTH), 0).x;
}
