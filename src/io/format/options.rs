//! The options of a read.

use super::b0::B0Cells;
use super::budget::DEFAULT_MAX_BYTES;
use crate::io::tables::RuleLoader;
use crate::life::progress::Progress;
use crate::life::rule::Rule;

#[derive(Clone, Debug)]
pub(crate) struct ReadOptions {
    /// The most memory that the cells may take.
    pub max_bytes: u64,
    /// The reader checks this for cancellation. The caller reports progress, since only it knows
    /// the input's length.
    pub progress: Progress,
    /// The caller will replace the file's rule with this one, so a rule that Teem does not run is
    /// no error.
    pub new_rule: Option<Rule>,
    pub tables: RuleLoader,
    /// How to read a B0 file that does not say which cells it lists. Without this, it is refused.
    pub b0_cells: Option<B0Cells>,
    /// Whether a History or Super file gets its full rule, even if its base rule would run the same.
    pub keeps_markings: bool,
    /// The path or the name of the pattern to read from a zip archive.
    pub entry: Option<String>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            max_bytes: DEFAULT_MAX_BYTES,
            progress: Progress::default(),
            new_rule: None,
            tables: RuleLoader::default(),
            b0_cells: None,
            keeps_markings: false,
            entry: None,
        }
    }
}
