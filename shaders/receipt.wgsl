// Counts one more compute pass as complete. It is the last dispatch of every pass over the pool.

@bound var<storage, read_write> receipts: u32;

@compute @workgroup_size(1)
fn add_receipt() { receipts += 1u; }
