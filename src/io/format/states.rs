//! The states that a file may have, and their letters.

use super::error::ReadError;
use crate::life::rule::Rule;

/// States are written `A` to `X`, and each prefix letter adds another 24.
pub(super) const LETTERS: u8 = 24;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum States {
    Two,
    UpTo(u8),
}

impl States {
    pub fn of(rule: &Rule) -> Self {
        if rule.states() == 2 { Self::Two } else { Self::UpTo(rule.highest_state()) }
    }

    pub fn read(self, state: u64, line: u64) -> Result<u8, ReadError> {
        let highest = match self {
            Self::Two => 1,
            Self::UpTo(highest) => highest,
        };
        if state <= highest.into() {
            return Ok(state as u8);
        }
        let cause =
            format!("state {state} is beyond the rule, whose states run from 0 to {highest}");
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
}

/// Returns the state of a letter. `prefixes` is 1 for the first prefix letter, and 0 for none.
pub(super) fn state_of(prefixes: u8, letter: u8) -> u64 {
    u64::from(LETTERS) * u64::from(prefixes) + u64::from(letter - b'A') + 1
}
