//! Parses Larger than Life rules, and their more general notation HROT.

use super::definition::{Definition, Family, RuleKind};
use super::ranged::{MAX_RANGE, Ranged};
use super::transitions::Neighbourhood;
use std::ops::RangeInclusive;
use std::sync::Arc;

const SHAPES: &str = "mnc2+x*h#bd";

pub(super) enum RangedError {
    Invalid(&'static str),
    Unsupported(&'static str),
}

const MALFORMED: RangedError =
    RangedError::Invalid("write it like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45");

/// Returns `None` if the text is not of this family. `plain` must be in lower case, with no spaces.
pub(super) fn parse(plain: &str) -> Option<Result<Definition, RangedError>> {
    let fields = Vec::from_iter(plain.split(','));
    if let [range, birth_from, birth_to, from, to] = fields[..]
        && fields.iter().all(|field| field.parse::<u32>().is_ok())
    {
        return parse(&format!("r{range},c0,m1,s{from}..{to},b{birth_from}..{birth_to},nm"));
    }
    let range: u32 = fields[0].strip_prefix('r')?.parse().ok()?;
    (fields.len() > 1).then(|| parse_fields(range, &fields[1..]))
}

fn parse_fields(range: u32, mut fields: &[&str]) -> Result<Definition, RangedError> {
    let mut shape = 'm';
    if let Some((last, rest)) = fields.split_last()
        && let Some(letters) = last.strip_prefix('n')
    {
        let known = letters.parse().ok().filter(|&letter| SHAPES.contains(letter));
        shape = known.ok_or(RangedError::Unsupported(
            "a Larger than Life rule whose neighbourhood Teem does not run; it runs NM, NN, NC, \
             N2, N+, NX, N*, NH, N#, NB and ND",
        ))?;
        fields = rest;
    }
    if range == 0 {
        return Err(RangedError::Invalid("the range must be at least 1"));
    } else if range > MAX_RANGE {
        let family = "a Larger than Life rule whose range is above Teem's limit of 24";
        return Err(RangedError::Unsupported(family));
    }
    let states: u32 = fields
        .split_off_first()
        .and_then(|field| field.strip_prefix('c')?.parse().ok())
        .ok_or(MALFORMED)?;
    if states > 256 {
        return Err(RangedError::Invalid("there can be at most 256 states"));
    }
    let middle = fields.first().and_then(|field| ["m0", "m1"].iter().position(|it| it == field));
    let lists = fields[usize::from(middle.is_some())..].join(",");
    let (survivals, births) =
        lists.strip_prefix('s').and_then(|lists| lists.split_once(",b")).ok_or(MALFORMED)?;

    let mut ranged = Ranged { range, shape, births: Vec::new(), survivals: Vec::new() };
    let uncounted = u32::from(middle != Some(1));
    let max_count = ranged.area() - uncounted;
    let survivals = parse_counts(survivals, max_count)?;
    let births = parse_counts(births, max_count)?;
    let written_states = if states > 2 { states } else { 0 };
    let shape = shape.to_ascii_uppercase();
    let name = match (middle, &survivals[..], &births[..]) {
        (Some(middle), [survival], [birth]) => {
            let [survival, birth] =
                [survival, birth].map(|it| format!("{}..{}", it.start(), it.end()));
            format!("R{range},C{written_states},M{middle},S{survival},B{birth},N{shape}")
        }
        (Some(_), ..) => return Err(MALFORMED),
        (None, ..) => {
            let ending = if shape == 'M' { String::new() } else { format!(",N{shape}") };
            format!(
                "R{range},C{written_states},S{},B{}{ending}",
                to_text(&survivals),
                to_text(&births)
            )
        }
    };
    let with_middle = |run: &RangeInclusive<u32>| run.start() + uncounted..=run.end() + uncounted;
    ranged.survivals = survivals.iter().map(with_middle).collect();
    ranged.births = births;
    let neighbourhood = if shape == 'H' { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
    let kind = RuleKind::Ranged(Arc::new(ranged));
    let rule = Definition::new(name, Family::LargerThanLife, kind, neighbourhood);
    Ok(Definition { states: states.max(2) as u16, ..rule })
}

/// Parses a list such as `4-6,9` into sorted, merged ranges.
fn parse_counts(list: &str, max_count: u32) -> Result<Vec<RangeInclusive<u32>>, RangedError> {
    let mut counts = std::collections::BTreeSet::new();
    for run in list.split(',').filter(|run| !run.is_empty()) {
        let (from, to) = run.split_once("..").or(run.split_once('-')).unwrap_or((run, run));
        let (from, to): (u32, u32) = from.parse().ok().zip(to.parse().ok()).ok_or(MALFORMED)?;
        if from > to || to > max_count {
            return Err(RangedError::Invalid(
                "each pair of limits must be in order, and at most the number of cells counted",
            ));
        }
        counts.extend(from..=to);
    }
    let counts = Vec::from_iter(counts);
    Ok(counts.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect())
}

fn to_text(runs: &[RangeInclusive<u32>]) -> String {
    let texts = runs.iter().map(|run| {
        if run.start() == run.end() {
            run.start().to_string()
        } else {
            format!("{}-{}", run.start(), run.end())
        }
    });
    Vec::from_iter(texts).join(",")
}
