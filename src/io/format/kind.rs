//! The formats that Teem writes. It reads more than these.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Rle,
    Plaintext,
    Life,
    Macrocell,
    Teem,
    Npy,
}
