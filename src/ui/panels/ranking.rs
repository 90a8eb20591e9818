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
    let (query, mut words) = (query.trim(), query.split_whitespace());
    let in_title = words.clone().all(|word| title.contains(word));
    Some(match () {
        () if title == query => Rank::Exact,
        () if title.starts_with(query) => Rank::Prefix,
        () if title.split([' ', '-']).any(|word| word == query) => Rank::WholeWord,
        () if in_title => Rank::InTitle,
        () if words.all(|word| title.contains(word) || rest.contains(word)) => Rank::Elsewhere,
        () => return None,
    })
}
