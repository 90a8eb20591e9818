//! How well something answers what was typed.

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Exact,
    Prefix,
    WholeWord,
    InTitle,
    Elsewhere,
}

/// All in lower case. Every word of `query` must be in `title` or in `rest`.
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
