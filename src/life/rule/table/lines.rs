//! Reads an `@TABLE` section, and expands its variables and symmetries.

use super::decisions::{Cases, StateSet};
use super::error::{Line, TableError};
use crate::life::rule::decision_tree::DecisionTree;
use crate::life::rule::error::excerpt;
use crate::life::rule::transitions::{E, MIDDLE, N, NE, NW, Neighbourhood, S, SE, SW, W};
use std::collections::BTreeMap;

/// What a table's `neighborhood:` line can name.
struct Layout {
    name: &'static str,
    neighbourhood: Neighbourhood,
    /// The neighbours, in the order of a transition's columns.
    ring: &'static [u16],
    symmetries: &'static str,
}

const LAYOUTS: [Layout; 4] = [
    Layout {
        name: "Moore",
        neighbourhood: Neighbourhood::Moore,
        ring: &[N, NE, E, SE, S, SW, W, NW],
        symmetries: "rotate4, rotate8, rotate4reflect, rotate8reflect, reflect_horizontal",
    },
    Layout {
        name: "vonNeumann",
        neighbourhood: Neighbourhood::VonNeumann,
        ring: &[N, E, S, W],
        symmetries: "rotate4, rotate4reflect, reflect_horizontal",
    },
    Layout {
        name: "hexagonal",
        neighbourhood: Neighbourhood::Hexagonal,
        ring: &[N, E, SE, S, W, NW],
        symmetries: "rotate2, rotate3, rotate6, rotate6reflect",
    },
    Layout {
        name: "oneDimensional",
        neighbourhood: Neighbourhood::VonNeumann,
        ring: &[W, E],
        symmetries: "reflect",
    },
];

/// A state, or the states of a variable in the order that they were listed.
#[derive(Clone)]
struct Choice {
    values: Vec<u8>,
    set: u32,
}

struct Reader<'a> {
    states: usize,
    /// Each symmetry gives the column to match with the middle cell, and then with each neighbour.
    symmetries: Vec<Vec<usize>>,
    variables: BTreeMap<&'a str, Choice>,
    cases: Cases,
}

pub(super) fn parse(
    heading: Line,
    lines: &[Line],
) -> Result<(DecisionTree, Neighbourhood), TableError> {
    let setting = |name: &str| {
        let found = lines.iter().rev().find_map(|line| {
            let (key, value) = line.text.split_once(':')?;
            key.trim().eq_ignore_ascii_case(name).then_some((*line, value.trim()))
        });
        found.ok_or_else(|| heading.error(format!("`{name}:` is missing")))
    };
    let (line, value) = setting("n_states")?;
    let states = line.number_in(value, "n_states", 2..=256)?;
    let (line, value) = setting("neighborhood")?;
    let known = LAYOUTS.into_iter().find(|layout| layout.name.eq_ignore_ascii_case(value));
    let Some(Layout { name, neighbourhood, ring, symmetries: offered }) = known else {
        let names = "Moore, vonNeumann, hexagonal or oneDimensional";
        return Err(line.error(format!("the neighborhood `{}` is not {names}", excerpt(value))));
    };
    let (line, value) = setting("symmetries")?;
    let symmetry = value.to_ascii_lowercase();
    let offered = format!("none, permute, {offered}");
    if !offered.split(", ").any(|it| it == symmetry) {
        let value = excerpt(value);
        return Err(line.error(format!("{name} has no symmetry `{value}`; it has {offered}")));
    }

    let inputs = [&[MIDDLE], ring].concat();
    let mut reader = Reader {
        states,
        symmetries: symmetries(&symmetry, ring.len()),
        variables: BTreeMap::new(),
        cases: Cases::new(states, inputs, symmetry == "permute"),
    };
    let is_setting = |text: &str| {
        let key = text.split_once(':').map(|(key, _)| key.trim().to_ascii_lowercase());
        matches!(key.as_deref(), Some("n_states" | "neighborhood" | "symmetries"))
    };
    for &line in lines.iter().filter(|line| !is_setting(line.text)) {
        match line.text.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => reader.define(line, rest)?,
            _ => reader.add_transition(line)?,
        }
    }
    Ok((reader.cases.into_tree()?, neighbourhood))
}

fn symmetries(name: &str, ring: usize) -> Vec<Vec<usize>> {
    let turns = name.strip_prefix("rotate").and_then(|rest| rest[..1].parse().ok()).unwrap_or(1);
    // The mirror runs through the first neighbour, unless there are only west and east.
    let mirrored = |place: usize| if ring == 2 { 1 - place } else { ring - place };
    let mut all = Vec::new();
    for is_mirrored in [false, true].into_iter().take(1 + usize::from(name.contains("reflect"))) {
        for shift in (0..ring).step_by(ring / turns) {
            let column =
                |place| 1 + (shift + if is_mirrored { mirrored(place) } else { place }) % ring;
            all.push([0].into_iter().chain((0..ring).map(column)).collect());
        }
    }
    all
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', '=', '{', '}']).filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    /// Parses a state or a variable. The sets of one state come first, so a state's set has its
    /// number.
    fn choice(&self, line: Line, word: &str) -> Result<Choice, TableError> {
        match self.variables.get(word) {
            Some(variable) => Ok(variable.clone()),
            None if word.parse::<i64>().is_err() => {
                Err(line.error(format!("`{}` is neither a state nor a variable", excerpt(word))))
            }
            None => {
                let state = line.number_in(word, "a state", 0..=self.states - 1)?;
                Ok(Choice { values: vec![state as u8], set: state as u32 })
            }
        }
    }

    fn define(&mut self, line: Line, text: &'a str) -> Result<(), TableError> {
        let mut words = words(text);
        let mut values = Vec::new();
        let mut set = StateSet::default();
        let name = words.next().unwrap_or_default();
        for word in words {
            let listed = self.choice(line, word)?.values;
            self.cases.charge(listed.len())?;
            values.extend(listed.into_iter().filter(|&state| set.insert(state)));
        }
        if values.is_empty() {
            return Err(line.error("a variable needs its states, as in `var a={0,1}`"));
        }
        self.variables.insert(name, Choice { values, set: self.cases.number(set) });
        Ok(())
    }

    fn add_transition(&mut self, line: Line) -> Result<(), TableError> {
        let inputs = self.symmetries[0].len();
        let is_packed =
            self.states <= 10 && self.variables.is_empty() && words(line.text).count() == 1;
        let words = if is_packed {
            Vec::from_iter(line.text.split_inclusive(|_| true).take(inputs + 1))
        } else {
            Vec::from_iter(words(line.text).take(inputs + 1))
        };
        if words.len() <= inputs {
            let cause = format!("a transition needs {} entries, not {}", inputs + 1, words.len());
            return Err(line.error(cause));
        }
        let choices =
            words.iter().map(|word| self.choice(line, word)).collect::<Result<Vec<_>, _>>()?;
        // A variable that appears in several columns has the same value in all of them.
        let mut bound: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (column, word) in words.iter().enumerate() {
            bound.entry(word).or_default().push(column);
        }
        bound.retain(|_, columns| columns.len() > 1);
        if choices[inputs].values.len() > 1 && !bound.contains_key(words[inputs]) {
            let word = excerpt(words[inputs]);
            return Err(line.error(format!("the new state `{word}` is not among the inputs")));
        }

        let mut sets = Vec::from_iter(choices.iter().map(|choice| choice.set));
        let bindings = bound.values().map(|columns| choices[columns[0]].values.len());
        for mut binding in 0..bindings.fold(1, usize::saturating_mul) {
            for columns in bound.values() {
                let values = &choices[columns[0]].values;
                columns
                    .iter()
                    .for_each(|&column| sets[column] = values[binding % values.len()].into());
                binding /= values.len();
            }
            for symmetry in &self.symmetries {
                self.cases.add(symmetry.iter().map(|&column| sets[column]), sets[inputs] as u8)?;
            }
        }
        Ok(())
    }
}
