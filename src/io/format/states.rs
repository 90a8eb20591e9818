//! The states that a file may have, and their letters.

use super::error::ReadError;
use crate::life::rule::Rule;

/// States are written `A` to `X`, and each prefix letter adds another 24.
pub(super) const LETTERS: u8 = 24;

/// This state of LifeHistory kills its neighbours, so plain Life cannot stand in for it.
pub(super) const KILLING_STATE: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum States {
    Two,
    /// Odd states are alive and even states are dead, unless the file turns out to have state 6.
    LifeHistory,
    /// Odd states up to this one are alive, under a rule that Teem runs only without its markings.
    Marked(u8),
    UpTo(u8),
}

impl States {
    pub fn of(rule: &Rule) -> Self {
        if rule.states() == 2 { Self::Two } else { Self::UpTo(rule.highest_state()) }
    }

    pub fn read(self, state: u64, line: u64) -> Result<u8, ReadError> {
        let highest = match self {
            Self::Two => 1,
            Self::LifeHistory => KILLING_STATE,
            Self::Marked(highest) | Self::UpTo(highest) => highest,
        };
        let cause = match self {
            _ if state > highest.into() => {
                format!("state {state} is beyond the rule, whose states run from 0 to {highest}")
            }
            Self::Marked(_) if state == u64::from(KILLING_STATE) => {
                "state 6 kills its neighbours, which Teem does only under LifeHistory".to_owned()
            }
            Self::Marked(_) => return Ok(state as u8 % 2),
            _ => return Ok(state as u8),
        };
        Err(ReadError::syntax(line, cause))
    }

    /// Does what [`Self::read`] does, for a format that is taken for Life unless it names a rule.
    pub fn read_unnamed(self, state: u64, line: u64) -> Result<u8, ReadError> {
        if self != Self::Two || state <= 1 {
            return self.read(state, line);
        }
        let cause = format!(
            "state {state} needs a rule with more than two states; give one with --rule, or on a \
             first line such as `#R WireWorld`"
        );
        Err(ReadError::syntax(line, cause))
    }

    /// Returns how many bits of a state matter, given the highest state in the file.
    pub fn planes_kept(self, highest: u8) -> usize {
        if self == Self::LifeHistory && highest != KILLING_STATE { 1 } else { u8::BITS as usize }
    }
}

/// Returns the state of a letter. `prefixes` is 1 for the first prefix letter, and 0 for none.
pub(super) fn state_of(prefixes: u8, letter: u8) -> u64 {
    u64::from(LETTERS) * u64::from(prefixes) + u64::from(letter - b'A') + 1
}
