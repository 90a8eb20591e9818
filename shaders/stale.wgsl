// Finds the tiles that need new summaries: those written since `span.stamp`, and those that lend
// cells.

var<immediate> span: Span;

fn is_stale(slot: u32) -> bool {
    if slot >= span.end { return false; }
    return span.takes_all != 0u || is_newer(stamps[slot], span.stamp) || any(lends(slot));
}
