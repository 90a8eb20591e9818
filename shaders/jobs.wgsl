// The list of work that `plan` writes and `advance` reads.
//
// Each tile has a wake mask, whose bit b stands for rows 4b..4b+4. A row whose bit is clear has
// the same input as one pass ago, so both textures already hold its output.

override WORKGROUP: u32 = 64u; // invocations in a workgroup of `advance`
override SPREAD: u32 = 1u;     // `advance` is dispatched in multiples of this many workgroups

struct Job {
    slot: u32,
    rows: u32, // first | end << 8
}
