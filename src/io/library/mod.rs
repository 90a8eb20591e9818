//! The built-in patterns. `assets/library.toml` describes them, and `assets/patterns` holds
//! their cells.

mod callout;
mod catalogue;
mod gate;
mod kind;
mod lookup;
#[cfg(test)]
mod tests;

pub(crate) use callout::Callout;
pub(crate) use catalogue::{LibraryPattern, Mechanism, entries};
pub(crate) use gate::LogicGate;
pub(crate) use kind::PatternKind;
pub(crate) use lookup::{find, showpieces, simplified, suggest};
