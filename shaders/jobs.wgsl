// The list of jobs that `plan` writes and `advance` reads.
//
// Lanes run in lockstep, so a short job beside a long one would cost as much. Jobs are sorted into
// eight bins by the rows that they feed, most first. Two bins fill each stretch of the list from
// its two ends, and where there is room for only two stretches, every other bin stays empty.

var<immediate> this_pass: Pass;

fn bin_for(rows: u32) -> u32 {
    let is_within = vec4u(vec4u(rows) <= vec4u(132, 112, 94, 78)) + vec4u(vec4u(rows) <= vec4u(64, 50, 32, 0));
    return dot(is_within, vec4u(1)) & ~this_pass.merges_bins;
}

fn place_in_list(bin: u32, index: u32) -> u32 {
    let used = bin >> this_pass.merges_bins;
    return used / 2u * this_pass.stretch + select(index, this_pass.stretch - 1u - index, used % 2u == 1u);
}
