//! Parses Larger than Life rules, and their more general notation HROT.

use super::definition::{Definition, Family, MAX_STATES, RuleKind};
use super::ranged::{CountedStates, Ranged, Sums};
use super::shapes::{self, Shape};
use super::transitions::Neighbourhood;
use std::ops::RangeInclusive;
use std::sync::Arc;

const MALFORMED: &str = "write it like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45";

/// Returns `None` if the text is not of this family. `plain` must be in lower case, with no spaces.
pub(super) fn parse(plain: &str) -> Option<Result<Definition, &'static str>> {
    let fields = Vec::from_iter(plain.split(','));
    if let [range, birth_from, birth_to, from, to] = fields[..]
        && fields.iter().all(|field| field.parse::<u32>().is_ok())
    {
        return parse(&format!("r{range},c0,m1,s{from}..{to},b{birth_from}..{birth_to},nm"));
    }
    let range: u32 = fields[0].strip_prefix('r')?.parse().ok()?;
    let (counts, shape) = plain.split_once(",n").unwrap_or((plain, "m"));
    let fields = Vec::from_iter(counts.split(',').skip(1));
    plain.contains(',').then(|| parse_fields(range, &fields, shape))
}

fn parse_fields(
    range: u32,
    mut fields: &[&str],
    shape_text: &str,
) -> Result<Definition, &'static str> {
    let states: u32 = fields
        .split_off_first()
        .and_then(|field| field.strip_prefix('c')?.parse().ok())
        .ok_or(MALFORMED)?;
    if states > MAX_STATES.into() {
        return Err("there can be at most 256 states");
    }
    let states = states.max(2) as u16;
    let middle = fields.first().and_then(|field| ["m0", "m1"].iter().position(|it| it == field));
    let lists = fields[usize::from(middle.is_some())..].join(",");
    let (survivals, births) =
        lists.strip_prefix('s').and_then(|lists| lists.split_once(",b")).ok_or(MALFORMED)?;
    let Shape { weights, range: reach, optional_middle, state_digits, is_hexagonal } =
        shapes::parse(shape_text, range.into(), middle == Some(1))?;
    let digits =
        state_digits.unwrap_or_else(|| (0..states).map(|state| i32::from(state == 1)).collect());
    if digits.len() != usize::from(states) {
        return Err("after the weights there must be one digit for each state");
    }

    let uncounted = if middle == Some(1) { 0 } else { optional_middle };
    let max_sum =
        weights[0].highest_total() * digits.iter().fold(0, |most, &it| it.max(most)) - uncounted;
    let survivals = parse_sums(survivals, max_sum)?;
    let births = parse_sums(births, max_sum)?;
    let start = format!("R{range},C{}", if states > 2 { states } else { 0 });
    let ending = format!(",N{}", shape_text.to_ascii_uppercase());
    let name = match (middle, &survivals[..], &births[..]) {
        (Some(middle), [survival], [birth]) => {
            let [survival, birth] =
                [survival, birth].map(|it| format!("{}..{}", it.start(), it.end()));
            format!("{start},M{middle},S{survival},B{birth}{ending}")
        }
        (Some(_), ..) => return Err(MALFORMED),
        (None, ..) => {
            let ending = if shape_text == "m" { "" } else { &ending };
            format!("{start},S{},B{}{ending}", to_text(&survivals), to_text(&births))
        }
    };
    // Sums are counted from that of empty space, so that state 0 adds nothing.
    let of_empty_space = digits[0] * weights[0].total();
    let moved =
        |sums: &Sums, by: i32| sums.iter().map(|run| run.start() + by..=run.end() + by).collect();
    let ranged = Ranged {
        range: reach as u32,
        weights: weights.into(),
        counted: counted_states(&digits),
        births: moved(&births, -of_empty_space),
        survivals: moved(&survivals, uncounted - of_empty_space),
        stores_background: middle.is_none() && states == 2,
    };
    let neighbourhood = if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
    let kind = RuleKind::Ranged(Arc::new(ranged));
    Ok(Definition { states, ..Definition::new(name, Family::LargerThanLife, kind, neighbourhood) })
}

/// Groups the states by how far their digits are from that of state 0.
fn counted_states(digits: &[i32]) -> Vec<CountedStates> {
    let group = |digit: i32| {
        let states = (0..=u8::MAX).zip(digits).filter(|&(_, &own)| own == digit);
        CountedStates {
            states: states.map(|(state, _)| state).collect(),
            factor: digit - digits[0],
        }
    };
    (0..16).map(group).filter(|group| group.factor != 0 && !group.states.is_empty()).collect()
}

/// Parses a list such as `4-6,9` into sorted, merged ranges.
fn parse_sums(list: &str, max_sum: i32) -> Result<Sums, &'static str> {
    let mut runs: Vec<(u64, u64)> = Vec::new();
    for run in list.split(',').filter(|run| !run.is_empty()) {
        let (from, to) = run.split_once("..").or(run.split_once('-')).unwrap_or((run, run));
        runs.push(from.parse().ok().zip(to.parse().ok()).ok_or(MALFORMED)?);
    }
    runs.sort_unstable();
    let mut sums = Sums::new();
    for (from, to) in runs {
        if from > to || to > max_sum as u64 {
            return Err(
                "each pair of limits must be in order, and at most the number of cells counted",
            );
        }
        let (from, to) = (from as i32, to as i32);
        let joined = sums.pop_if(|last| from <= last.end() + 1);
        sums.push(joined.map_or(from..=to, |last| *last.start()..=to.max(*last.end())));
    }
    Ok(sums)
}

fn to_text(runs: &[RangeInclusive<i32>]) -> String {
    let texts = runs.iter().map(|run| {
        if run.start() == run.end() {
            run.start().to_string()
        } else {
            format!("{}-{}", run.start(), run.end())
        }
    });
    Vec::from_iter(texts).join(",")
}
