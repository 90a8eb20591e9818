// Adds up the colours of cells' states, for a tinted field.

@bound var<storage, read> colours: array<u32, 256>; // by state: 1, red, green and blue, from the low byte

// A tint holds four sums in 16-bit halves: the count and green, then red and blue.
alias Tint = vec2u;

// Returns the tint of columns 4b..4b+4.
fn four_columns(strip: Strip, rows: u32, b: u32) -> array<Tint, 4> {
    var even = vec4u(0);
    var odd = vec4u(0);
    let live = masks[strip.slot].live | masks[strip.borrower].live;
    let end = strip.top + select(0u, rows, (live & mask_of(i32(strip.top), i32(strip.top + rows))) != 0u);
    for (var y = strip.top; y < end; y++) {
        let states = four_states(strip_row(strip, y), b);
        let found = vec4u(colours[states.x], colours[states.y], colours[states.z], colours[states.w]);
        even += found & vec4u(0x00ff00ffu);
        odd += (found >> vec4u(8)) & vec4u(0x00ff00ffu);
    }
    return array(Tint(even.x, odd.x), Tint(even.y, odd.y), Tint(even.z, odd.z), Tint(even.w, odd.w));
}

// Returns a tint's count, red, green and blue.
fn unpacked(sum: Tint) -> vec4u { return vec4u(sum & vec2u(0xffffu), sum >> vec2u(16)); }

// Calls `take_tint`, which the shader that uses this supplies, for each `width` columns in turn.
fn for_each_tint(strip: Strip, rows: u32, width: u32, first: vec2u) {
    var sum = Tint(0);
    var place = first;
    var left = width;
    for (var b = 0u; b < TILE_W / 4u; b++) {
        var columns = four_columns(strip, rows, b);
        for (var column = 0u; column < 4u; column++) {
            sum += columns[0];
            columns = array(columns[1], columns[2], columns[3], Tint(0));
            left--;
            if left == 0u {
                take_tint(place, unpacked(sum));
                sum = Tint(0);
                place.x++;
                left = width;
            }
        }
    }
}
