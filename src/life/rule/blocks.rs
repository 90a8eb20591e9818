//! Parses the rules on a 3x3 block: counts and MAP strings, both with any number of states, and
//! Wolfram's numbers. Each parser returns `None` for text that is not in its notation.

use super::definition::{Definition, Family, MAX_STATES, RuleKind};
use super::hensel;
use super::transitions::{E, MIDDLE, N, NE, NW, Neighbourhood, S, SE, SW, Transitions, W};
use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The cells that make up an index into a MAP string, starting with the index's highest bit.
const MOORE_ORDER: &[u16] = &[NW, N, NE, W, MIDDLE, E, SW, S, SE];

type Parsed = Option<Result<Definition, &'static str>>;

/// Defines the MAP rule that has these transitions.
pub(super) fn map_rule(transitions: Transitions) -> Definition {
    let byte = |first: u16| {
        (0..8).fold(0, |byte, bit| byte << 1 | u8::from(transitions.contains(8 * first + bit)))
    };
    let name = format!("MAP{}", BASE64.encode(Vec::from_iter((0..64).map(byte))));
    Definition::new(name, Family::Map, RuleKind::Block(transitions), Neighbourhood::Moore)
}

fn with_states(rule: Definition, states: &str) -> Result<Definition, &'static str> {
    let states = states.parse().ok().filter(|states| (2..=MAX_STATES).contains(states));
    let has_b0 = matches!(rule.kind, RuleKind::Block(transitions) if transitions.contains(0));
    match states.ok_or("the number of states must be from 2 to 256")? {
        2 => Ok(rule),
        _ if has_b0 => Err("a Generations rule cannot have B0"),
        states => Ok(Definition { states, family: Family::Generations, ..rule }),
    }
}

/// Parses a rule such as `b3/s23`. `plain` must be in lower case, with no spaces.
pub(super) fn parse_counts(plain: &str) -> Parsed {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (plain, neighbourhood) = match (plain.strip_suffix('h'), plain.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest, Neighbourhood::VonNeumann),
        _ => (plain, Neighbourhood::Moore),
    };
    let [first, second, states] = match *plain.split(['/', '_']).collect::<Vec<_>>() {
        [first, second] => [first, second, "2"],
        [first, second, states] => [first, second, states.trim_start_matches(['c', 'g'])],
        [whole] => {
            // Catagolue writes the number of states first, as in `g4b2s345`.
            let (states, counts) = match whole.strip_prefix('g') {
                Some(rest) => rest.split_at(rest.find('b')?),
                None => ("2", whole),
            };
            let rest = counts.strip_prefix(['b', 's'])?;
            let (first, second) = counts.split_at(1 + rest.find(['b', 's']).unwrap_or(rest.len()));
            [first, second, states]
        }
        _ => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let halves =
        [birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)];
    (is_number(states) && halves.into_iter().all(hensel::is_half))
        .then(|| from_halves(halves, states, neighbourhood))
}

fn from_halves(
    halves: [&str; 2],
    states: &str,
    neighbourhood: Neighbourhood,
) -> Result<Definition, &'static str> {
    let [born, surviving] = halves.map(|half| hensel::parse(half, neighbourhood));
    let born = born?;
    let surviving = surviving?;
    let transitions = Transitions::of(|block| {
        let half = if block & MIDDLE == 0 { &born } else { &surviving };
        half.contains(block)
    });
    let [birth, survival] = [born, surviving].map(|half| hensel::to_text(&half, neighbourhood));
    let has_letters = [&birth, &survival].iter().any(|half| half.contains(char::is_alphabetic));
    let (family, ending) = match neighbourhood {
        Neighbourhood::Moore if has_letters => (Family::Isotropic, ""),
        Neighbourhood::Moore => (Family::LifeLike, ""),
        Neighbourhood::Hexagonal => (Family::Hexagonal, "H"),
        Neighbourhood::VonNeumann => (Family::VonNeumann, "V"),
    };
    let name = format!("B{birth}/S{survival}{ending}");
    let rule = Definition::new(name, family, RuleKind::Block(transitions), neighbourhood);
    let mut rule = with_states(rule, states)?;
    if rule.states > 2 {
        rule.name = format!("{survival}/{birth}/{}{ending}", rule.states);
    }
    Ok(rule)
}

/// Parses a MAP string. `text` must have no spaces, and its case matters.
pub(super) fn parse_map(text: &str) -> Parsed {
    let code = text.split_at_checked(3).filter(|(map, _)| map.eq_ignore_ascii_case("map"))?.1;
    // Base64 has `/` among its digits, so only its length tells where it ends.
    let split = [86, 22, 6].into_iter().find_map(|length| {
        let (digits, rest) = code.split_at_checked(length)?;
        let bits = BASE64.decode(digits).ok()?;
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        let states = rest.strip_prefix('/').filter(|states| states.parse::<u32>().is_ok());
        (rest.is_empty() || states.is_some()).then_some((bits, states))
    });
    let Some((bits, states)) = split else {
        return Some(Err("MAP must be followed by 86, 22 or 6 characters of base64"));
    };
    let (neighbourhood, order): (_, &[u16]) = match (bits.len(), states) {
        (64, _) => (Neighbourhood::Moore, MOORE_ORDER),
        // Golly's two engines number a hexagon's neighbours differently.
        (16, None) => (Neighbourhood::Hexagonal, &[S, SE, W, MIDDLE, E, NW, N]),
        (16, Some(_)) => (Neighbourhood::Hexagonal, &[NW, N, W, MIDDLE, E, S, SE]),
        _ => (Neighbourhood::VonNeumann, &[N, W, MIDDLE, E, S]),
    };
    let transitions = Transitions::of(|block| {
        let index = order.iter().fold(0, |index, bit| index << 1 | usize::from(block & bit != 0));
        bits[index / 8] >> (7 - index % 8) & 1 == 1
    });
    let name = format!("MAP{}", BASE64.encode(&bits));
    let rule = Definition::new(name, Family::Map, RuleKind::Block(transitions), neighbourhood);
    let Some(states) = states else { return Some(Ok(rule)) };
    let named =
        |rule: Definition| Definition { name: format!("{}/{}", rule.name, rule.states), ..rule };
    Some(with_states(rule, states).map(named))
}

/// Parses a rule such as `w110`. As in Golly, each generation of the one-dimensional automaton
/// appears below the one before, which stays.
pub(super) fn parse_wolfram(plain: &str) -> Parsed {
    let number: u32 = plain.strip_prefix('w')?.parse().ok()?;
    if number > 254 || number % 2 == 1 {
        return Some(Err("a Wolfram rule's number must be even, and at most 254"));
    }
    let transitions =
        Transitions::of(|block| block & MIDDLE != 0 || number >> (block / NE) & 1 == 1);
    Some(Ok(Definition { name: format!("W{number}"), ..map_rule(transitions) }))
}
