//! Why a table is refused.

pub(in crate::life::rule) enum Fault {
    AtLine(u64, String),
    TooLarge(&'static str),
}

/// A line of a section, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::AtLine(self.number, cause.into())
    }

    /// A whole number from `least` to `most`.
    pub fn number_in(
        self,
        word: &str,
        what: &str,
        least: usize,
        most: usize,
    ) -> Result<usize, Fault> {
        word.trim().parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            let word = crate::life::rule::error::excerpt(word.trim());
            self.fault(format!("{what} must be from {least} to {most}, not `{word}`"))
        })
    }
}
