// The list of work that `plan` writes and `advance` reads.
//
// Each tile has a wake mask, whose bit b stands for rows 4b..4b+4. A row whose bit is clear has
// the same input as one pass ago, so both textures already hold its output.

override WORKGROUP: u32 = 64u; // invocations in a workgroup of `advance`

struct Job {
    slot: u32,
    rows: u32, // first | end << 8
}

// Lanes run in lockstep, so a short job beside a long one would cost as much. Jobs are sorted into
// four bins by length, longest first, which fill the two halves of the list from both ends.
fn bin_for(rows: u32) -> u32 {
    return u32(rows <= 88u) + u32(rows <= 44u) + u32(rows <= 24u);
}

fn place_in_list(bin: u32, index: u32, list_length: u32) -> u32 {
    let half = list_length / 2u;
    return bin / 2u * half + select(index, half - 1u - index, bin % 2u == 1u);
}
