// The list of work that `plan` writes and `advance` reads.

var<immediate> this_pass: Pass;

// Lanes run in lockstep, so a short job beside a long one would cost as much. Jobs are sorted into
// four bins by length, longest first, which fill the two halves of the list from both ends.
fn bin_for(rows: u32) -> u32 {
    return u32(rows <= 104u) + u32(rows <= 68u) + u32(rows <= 40u);
}

fn place_in_list(bin: u32, index: u32) -> u32 {
    return bin / 2u * this_pass.most_jobs + select(index, this_pass.most_jobs - 1u - index, bin % 2u == 1u);
}
