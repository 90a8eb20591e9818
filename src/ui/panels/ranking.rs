//! Ranks search results.

/// How well a result matches. Better matches sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Exact,
    Prefix,
    WholeWord,
    InTitle,
    Elsewhere,
}

/// Returns `None` unless every word of `query` is in `title` or `rest`. All must be lower case.
pub(super) fn rank(query: &str, title: &str, rest: &str) -> Option<Rank> {
    let query = query.trim();
    let mut words = query.split_whitespace();
    if title == query {
        Some(Rank::Exact)
    } else if title.starts_with(query) {
        Some(Rank::Prefix)
    } else if title.split([' ', '-']).any(|word| word == query) {
        Some(Rank::WholeWord)
    } else if words.clone().all(|word| title.contains(word)) {
        Some(Rank::InTitle)
    } else {
        words.all(|word| title.contains(word) || rest.contains(word)).then_some(Rank::Elsewhere)
    }
}
