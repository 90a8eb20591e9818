//! The best machines of Golly's collection, which the library shows if Golly is installed.

use crate::io::installed::golly_folder;
use std::path::PathBuf;
use std::sync::LazyLock;

#[derive(Debug)]
pub(crate) struct Machine {
    pub path: PathBuf,
    pub title: &'static str,
    pub description: &'static str,
}

/// Each entry is a path within Golly's `Patterns` folder, a title and a description.
const MACHINES: [[&str; 3]; 6] = [
    [
        "HashLife/metapixel-galaxy.mc.gz",
        "Life inside Life",
        "Each square is a machine of gliders that acts as one cell. Zoom all the way in and out.",
    ],
    [
        "Life/Signal-Circuitry/Turing-Machine-3-state.rle",
        "Turing machine",
        "Paul Rendell's computer, with its tape on the two diagonal stacks.",
    ],
    [
        "Life/Miscellaneous/twinprimes.rle",
        "Prime sieve",
        "Dean Hickerson's sieve lets a spaceship out to the left for each pair of twin primes.",
    ],
    [
        "Life/Breeders/breeder.lif",
        "Breeder",
        "Bill Gosper's fleet builds glider guns, and so grows with the square of time.",
    ],
    [
        "HashLife/hexadecimal.mc.gz",
        "Hexadecimal counter",
        "A counter with a display, in which every pixel is a Life machine.",
    ],
    [
        "HashLife/metapixel-p216-gun.mc.gz",
        "Gun inside Life",
        "A glider gun whose cells are themselves machines: 128 million cells in all.",
    ],
];

pub(crate) fn machines() -> &'static [Machine] {
    static INSTALLED: LazyLock<Vec<Machine>> = LazyLock::new(|| {
        let find = |[file, title, description]: [&'static str; 3]| {
            let path = Some(golly_folder("Patterns")?.join(file)).filter(|path| path.is_file())?;
            Some(Machine { path, title, description })
        };
        MACHINES.into_iter().filter_map(find).collect()
    });
    &INSTALLED
}
