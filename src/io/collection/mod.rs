//! Golly's collection: its patterns, its rules and the Life Lexicon. Teem reads them where they are
//! installed, and works without them.

mod folders;
#[cfg(feature = "app")]
mod lexicon;
#[cfg(feature = "app")]
mod lookup;
#[cfg(feature = "app")]
mod machines;
#[cfg(feature = "app")]
mod metapixel;
#[cfg(feature = "app")]
mod patterns;
#[cfg(all(test, feature = "app"))]
pub(crate) mod tests;

pub(crate) use folders::{ADVICE, golly_folder, golly_user_rules};
#[cfg(feature = "app")]
pub(crate) use {
    lexicon::{LEXICON_CREDIT, Term, terms},
    lookup::{Entry, find},
    machines::{Machine, machines},
    metapixel::{METAPIXEL_SIDE, check_metapixel_count, metafy},
};
