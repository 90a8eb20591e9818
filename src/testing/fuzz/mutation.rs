//! Damages inputs at random. An input that gets a new error message is kept, to be damaged further.

use anyhow::Result;
use fastrand::Rng;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const MIN_TRIES: u64 = 600;
const MAX_KEPT: usize = 3000;

fn extreme(random: &mut Rng) -> i128 {
    let power = 1i128 << random.choice([0, 3, 6, 8, 16, 30, 31, 32, 60, 62, 63, 64]).unwrap();
    (power + random.i128(-2..=1)) * if random.u8(..5) == 0 { -1 } else { 1 }
}

fn mutate(bytes: &mut Vec<u8>, other: &[u8], random: &mut Rng) {
    // Some damage is kept near the start, where the headers are.
    let reach = if random.u8(..3) == 0 { bytes.len().min(100) } else { bytes.len() };
    let (at, from) = (random.usize(..=reach), random.usize(..=other.len()));
    let until = |bytes: &[u8], at: usize, ends: fn(&u8) -> bool| {
        bytes[at..].iter().position(ends).map_or(bytes.len(), |length| at + length)
    };
    let line = |bytes: &[u8], at: usize| {
        let start = until(bytes, at, |&byte| byte == b'\n');
        start..until(bytes, bytes.len().min(start + 1), |&byte| byte == b'\n')
    };
    let (old, new) = match random.u8(..8) {
        0 => (at..at + 1, vec![random.u8(..)]),
        1 => (at..at + random.usize(1..9), Vec::new()),
        2 => (
            at..at + random.usize(..2),
            other[from..].iter().copied().take(random.usize(1..12)).collect(),
        ),
        3 => (
            line(bytes, at).start..line(bytes, at).end * random.usize(..2),
            other[line(other, from)].into(),
        ),
        4 => {
            let width = 1 << random.u8(..4);
            (at..at + width, extreme(random).to_le_bytes()[..width].into())
        }
        5 => (
            at..at,
            random.choice(["\r", "\n", "é", "-", ".", "e9", "nan", "\u{feff}"]).unwrap().into(),
        ),
        kind => {
            let start = until(bytes, at, u8::is_ascii_digit);
            let number = if kind == 6 { extreme(random) } else { random.i128(0..20) };
            (start..until(bytes, start, |byte| !byte.is_ascii_digit()), number.to_string().into())
        }
    };
    bytes.splice(old.start..old.end.clamp(old.start, bytes.len()), new);
}

/// Returns the first words of an error message, without what it quotes or counts.
fn outcome_kind(outcome: &Result<()>) -> String {
    let text = outcome.as_ref().err().map_or(String::new(), |error| format!("{error:#}"));
    let unquoted = text.split(['"', '`']).step_by(2).flat_map(str::chars);
    unquoted.filter(char::is_ascii_lowercase).take(90).collect()
}

/// Feeds `read` with damaged copies of `seeds`. `TEEM_FUZZ_SECONDS` makes it run that long, from a
/// fresh random seed. If `TEEM_FUZZ_FOLDER` is set, each input is first written there, so that it
/// survives a hang or an abort.
pub fn fuzz(
    name: &str,
    seeds: impl IntoIterator<Item = Vec<u8>>,
    read: impl Fn(&[u8]) -> Result<()>,
) {
    let seconds = std::env::var("TEEM_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let last_input = std::env::var_os("TEEM_FUZZ_FOLDER").map(|it| PathBuf::from(it).join(name));
    let mut random = if seconds == 0 { Rng::with_seed(1970) } else { Rng::new() };
    let (mut kept, mut seen) = (Vec::from_iter(seeds), HashSet::new());
    kept.iter().for_each(|seed| read(seed).unwrap());
    let (started, seeds, mut tries, mut slowest) = (Instant::now(), kept.len(), 0, Duration::ZERO);
    while tries < MIN_TRIES || started.elapsed().as_secs() < seconds {
        let among = if random.bool() { seeds } else { kept.len() };
        let mut bytes = kept[random.usize(..among)].clone();
        for _ in 0..random.u8(1..4) {
            mutate(&mut bytes, &kept[random.usize(..kept.len())], &mut random);
        }
        if let Some(path) = &last_input {
            std::fs::write(path, &bytes).unwrap();
        }
        let began = Instant::now();
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&bytes)))
            .unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii()));
        tries += 1;
        slowest = slowest.max(began.elapsed());
        let is_new =
            seen.insert(outcome_kind(&outcome)) || (outcome.is_ok() && random.u8(..50) == 0);
        if is_new && kept.len() < MAX_KEPT {
            kept.push(bytes);
        }
    }
    println!(
        "{name}: {tries} inputs, {} kinds of outcome, the slowest in {slowest:.1?}",
        seen.len()
    );
    assert!(seen.len() > 4, "the damage reached only {seen:?}");
}
