//! The built-in patterns: the catalogue, finding an entry, and proof of what each one claims.

mod behaviour;
mod catalogue;
mod claims;
mod gates;
mod lookup;
