//! Compiles a table's cases into a decision tree. A case is one transition, after its symmetries
//! and bound variables are expanded. The first case that matches wins.
//!
//! Once some cells are known, all that matters is what remains of the cases that can still match.
//! Each distinct list of those is a node. So the `permute` symmetry is never expanded: a case just
//! gives up whichever of its sets the next neighbour is in.

use super::error::TableError;
use crate::life::pattern::set_bits;
use crate::life::rule::decision_tree::{DecisionTree, Interner};

const MAX_CASES: usize = 1 << 20;

/// This many steps take about a second. The limit also bounds the memory.
const MAX_STEPS: usize = 60_000_000;

/// Interning a list or a case costs this many steps.
const LOOKUP_STEPS: usize = 12;

/// An entry of the tree costs this many steps, so a tree fits in the 128 MiB that any GPU can bind.
const ENTRY_STEPS: usize = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    /// Adds a state, and says whether it is new.
    pub fn insert(&mut self, state: u8) -> bool {
        let word = &mut self.0[usize::from(state / 64)];
        let bit = 1 << (state % 64);
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn of(states: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        for state in states {
            set.insert(state as u8);
        }
        set
    }

    fn contains(self, state: usize) -> bool {
        self.0[state / 64] >> (state % 64) & 1 == 1
    }

    fn states(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| set_bits(self.0[word]).map(move |bit| 64 * word + bit as usize))
    }
}

/// A case gives the set of states that each untested cell must be in. Unused places take any state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Case {
    sets: [u32; 9],
    new_state: u8,
}

/// Lists of cases, each of which is given by its number.
type CaseLists = Interner<Box<[u32]>>;

/// If the next cell is in `set`, the case numbered `rest` remains to be matched.
struct Move {
    set: u32,
    rest: u32,
}

/// The moves of case n are `all[starts[n]..starts[n + 1]]`.
struct Moves {
    starts: Vec<usize>,
    all: Vec<Move>,
}

/// The result of branching on one cell. States that no case tells apart there form one class.
struct Level {
    class_of_state: Vec<usize>,
    classes: usize,
    /// The number of the list that follows, for each list and within that for each class.
    entries: Vec<u32>,
}

pub(super) struct Cases {
    states: usize,
    inputs: Vec<u16>,
    permutes: bool,
    /// The sets of one state come first, then the set of all states, and then those of the
    /// variables.
    sets: Interner<StateSet>,
    cases: Interner<Case>,
    added: usize,
    steps: usize,
}

impl Cases {
    pub fn new(states: usize, inputs: Vec<u16>, permutes: bool) -> Self {
        let alone = (0..states).map(|state| StateSet::of([state]));
        let sets = alone.chain([StateSet::of(0..states)]).collect();
        Self { states, inputs, permutes, sets, cases: Interner::default(), added: 0, steps: 0 }
    }

    pub fn number(&mut self, set: StateSet) -> u32 {
        self.sets.insert_full(set).0 as u32
    }

    pub fn charge(&mut self, steps: usize) -> Result<(), TableError> {
        self.steps += steps;
        let cause = "telling its transitions apart passes the limit of 60 million steps";
        if self.steps > MAX_STEPS { Err(TableError::TooLarge(cause)) } else { Ok(()) }
    }

    fn any_state(&self) -> u32 {
        self.states as u32
    }

    pub fn add(
        &mut self,
        sets: impl Iterator<Item = u32>,
        new_state: u8,
    ) -> Result<(), TableError> {
        let mut case = Case { sets: [self.any_state(); 9], new_state };
        case.sets.iter_mut().zip(sets).for_each(|(place, set)| *place = set);
        if self.permutes {
            case.sets[1..self.inputs.len()].sort_unstable();
        }
        self.cases.insert(case);
        self.added += 1;
        let cause = "with its variables and symmetries spelt out, it passes the limit of 2^20 \
                     transitions";
        if self.added > MAX_CASES { Err(TableError::TooLarge(cause)) } else { Ok(()) }
    }

    pub fn into_tree(mut self) -> Result<DecisionTree, TableError> {
        for unchanged in 0..self.states {
            self.add([unchanged as u32].into_iter(), unchanged as u8)?;
        }
        let mut lists = Interner::from_iter([Box::from_iter(0..self.cases.len() as u32)]);
        let mut levels = Vec::new();
        for level in 0..self.inputs.len() {
            levels.push(self.branch_on_cell(level, &mut lists)?);
        }
        // Different lists can still give the same results, so equal nodes are merged from the
        // leaves up.
        let mut tree = DecisionTree::new(self.states, self.inputs.clone());
        let new_state = |list: &[u32]| u32::from(self.cases[list[0] as usize].new_state);
        let mut numbers = Vec::from_iter(lists.iter().map(|list| new_state(list)));
        for (level, Level { class_of_state, classes, entries }) in
            levels.iter_mut().enumerate().rev()
        {
            entries.iter_mut().for_each(|entry| *entry = numbers[*entry as usize]);
            let mut nodes = Interner::default();
            numbers =
                entries.chunks(*classes).map(|node| nodes.insert_full(node).0 as u32).collect();
            for node in nodes {
                self.charge(ENTRY_STEPS * self.states)?;
                tree.add(level, &Vec::from_iter(class_of_state.iter().map(|&class| node[class])));
            }
        }
        Ok(tree)
    }

    /// Branches on one cell. The lists and the cases are replaced by what remains of them.
    fn branch_on_cell(&mut self, level: usize, lists: &mut CaseLists) -> Result<Level, TableError> {
        let Moves { starts, all: moves } = self.shorten_cases(level)?;
        let tested_sets = Interner::from_iter(moves.iter().map(|it| it.set as usize));
        let class_of_state = self.classify_states(&tested_sets)?;
        let classes = class_of_state.iter().max().map_or(0, |last| last + 1);
        let mut classes_in = vec![StateSet::default(); self.sets.len()];
        for set in tested_sets {
            classes_in[set] = StateSet::of(self.sets[set].states().map(|it| class_of_state[it]));
        }
        let mut entries = Vec::new();
        let mut next_lists = CaseLists::default();
        let mut branches = vec![Vec::new(); classes];
        let mut last_seen = vec![usize::MAX; self.cases.len()];
        for list in &*lists {
            for case in list.iter().map(|&case| case as usize) {
                for &Move { set, rest } in &moves[starts[case]..starts[case + 1]] {
                    let mut steps = 0;
                    for class in classes_in[set as usize].states() {
                        branches[class].push(rest);
                        steps += 1;
                    }
                    self.charge(steps)?;
                }
            }
            for branch in &mut branches {
                self.charge(LOOKUP_STEPS)?;
                let visit = entries.len();
                branch.retain(|&case| {
                    std::mem::replace(&mut last_seen[case as usize], visit) != visit
                });
                self.simplify(branch);
                let known = next_lists.get_index_of(&branch[..]);
                let number = known.unwrap_or_else(|| next_lists.insert_full(branch[..].into()).0);
                entries.push(number as u32);
                branch.clear();
            }
        }
        *lists = next_lists;
        Ok(Level { class_of_state, classes, entries })
    }

    /// Returns the class of each state. Two states share a class unless one of `sets` tells them
    /// apart.
    fn classify_states(&mut self, sets: &Interner<usize>) -> Result<Vec<usize>, TableError> {
        let mut class_of_state = vec![0; self.states];
        let mut classes = Interner::default();
        for &set in sets {
            self.charge(4 * self.states)?;
            classes.clear();
            for (state, class) in class_of_state.iter_mut().enumerate() {
                *class = classes.insert_full((*class, self.sets[set].contains(state))).0;
            }
        }
        Ok(class_of_state)
    }

    /// Replaces each case by what remains once this level's cell is matched, and returns the moves.
    fn shorten_cases(&mut self, level: usize) -> Result<Moves, TableError> {
        let choices = if self.permutes && level > 0 { self.inputs.len() - level } else { 1 };
        let mut starts = vec![0];
        let mut moves = Vec::new();
        for case in std::mem::take(&mut self.cases) {
            for place in (0..choices).filter(|&at| at == 0 || case.sets[at] != case.sets[at - 1]) {
                self.charge(LOOKUP_STEPS)?;
                let mut rest = case;
                rest.sets.copy_within(place + 1.., place);
                rest.sets[8] = self.any_state();
                let rest = self.cases.insert_full(rest).0 as u32;
                moves.push(Move { set: case.sets[place], rest });
            }
            starts.push(moves.len());
        }
        Ok(Moves { starts, all: moves })
    }

    /// Drops the cases that cannot affect the result, so that more lists are equal.
    fn simplify(&self, list: &mut Vec<u32>) {
        let case = |number: u32| &self.cases[number as usize];
        let is_certain = |&number: &u32| case(number).sets == [self.any_state(); 9];
        let certain = list.iter().position(is_certain).expect("an unmatched cell is unchanged");
        let fallback = list[certain];
        let differs = |&number: &u32| case(number).new_state != case(fallback).new_state;
        list.truncate(list[..certain].iter().rposition(differs).map_or(0, |last| last + 1));
        list.chunk_by_mut(|&a, &b| case(a).new_state == case(b).new_state)
            .for_each(<[u32]>::sort_unstable);
        list.push(fallback);
    }
}
