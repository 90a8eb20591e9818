//! Pattern formats, files, rule tables, the built-in patterns, Golly's collection and
//! the user's folders.

pub(crate) mod collection;
pub(crate) mod disk;
pub(crate) mod files;
pub(crate) mod folders;
pub(crate) mod format;
pub(crate) mod library;
pub(crate) mod printable;
#[cfg(feature = "app")]
pub(crate) mod soup_image;
pub(crate) mod tables;
