//! Finds the `.rule` file that a name stands for.

use super::collection::{golly_folder, golly_user_rules};
use super::disk::{InputFiles, open};
use super::printable::shown;
use crate::life::geometry::Grid;
use crate::life::rule::{MAX_TABLE_BYTES, Rule, RuleError, colours_in, excerpt, split_suffix};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Finds rules by name. It looks in its own fields first, then in the user's rules folder, and then
/// in Golly's.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleLoader {
    /// The tables that came in the same file or archive as the pattern.
    pub embedded: Vec<EmbeddedTable>,
    pub folder: Option<PathBuf>,
    /// This is set where no file of the user's may affect the rule, as for a built-in pattern.
    pub reads_no_files: bool,
    /// Every file that the search reads is added to these.
    pub inputs: InputFiles,
}

#[derive(Clone, Debug)]
pub(crate) struct EmbeddedTable {
    pub name: String,
    pub text: String,
    pub first_line: u64,
}

/// Loads a table or a tree from one of Golly's `.rule` files. The rule takes the file's name.
pub fn load_rule(path: impl AsRef<Path>) -> Result<Rule, RuleError> {
    load_table(path.as_ref(), &InputFiles::default())
}

pub(crate) fn load_table(path: &Path, inputs: &InputFiles) -> Result<Rule, RuleError> {
    inputs.add(path);
    let mut text = open(path).and_then(read_table).map_err(|cause| RuleError::UnreadableTable {
        path: format!("{path:?}"),
        cause: cause.to_string(),
    })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if let Some((family, _)) = name.rsplit_once('-')
        && colours_in(&text).is_empty()
    {
        let shared = path.with_file_name(format!("{family}-shared.rule"));
        inputs.add(&shared);
        match shared.is_file().then(|| open(&shared).and_then(read_table)) {
            Some(Ok(shared)) => text = format!("{text}\n{}", colours_in(&shared)),
            Some(Err(error)) => {
                log::warn!("cannot read the colours in {}: {error}", shown(&shared))
            }
            None => {}
        }
    }
    Rule::from_table(&name, &text, 1)
}

/// Reads a table's text. It stops just past the size limit, and then refuses the table.
pub(super) fn read_table(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    input.take(MAX_TABLE_BYTES as u64 + 8).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_TABLE_BYTES {
        return Err(io::Error::other("it passes the limit of 8 MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

fn user_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "teem")?.data_dir().join("rules"))
}

/// Says whether a table may have this name. A name in a pattern must not lead out of the folders
/// that are searched.
pub(super) fn could_name_table(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(['/', '\\', ':', ','])
        && Rule::from_rule_string(name).is_err()
}

impl RuleLoader {
    pub fn beside(pattern: &Path, inputs: &InputFiles) -> Self {
        let folder = pattern.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = Some(folder.unwrap_or(".".as_ref()).into());
        Self { folder, inputs: inputs.clone(), ..Self::default() }
    }

    /// Returns the rule for a rule string, or for the name of a preset or a table.
    pub fn rule(&self, name: &str) -> Result<Rule, RuleError> {
        if !could_name_table(name) {
            return name.parse();
        }
        if let Some(EmbeddedTable { text, first_line, .. }) =
            self.embedded.iter().find(|it| it.name == name)
        {
            return Rule::from_table(name, text, *first_line);
        }
        if self.reads_no_files {
            return name.parse();
        }
        let own = [self.folder.clone(), user_folder()];
        let of_golly = [golly_user_rules(), golly_folder("Rules")];
        let rule_file = format!("{name}.rule");
        if let Some(path) = find_in(&own, &rule_file) {
            return load_table(&path, &self.inputs);
        }
        let error: RuleError = match name.parse() {
            Ok(preset) => return Ok(preset),
            Err(error) => error,
        };
        match find_in(&of_golly, &rule_file) {
            Some(path) => load_table(&path, &self.inputs),
            None if error.is_unknown_name() => Err(missing_table(name, &[own, of_golly].concat())),
            None => Err(error),
        }
    }

    /// Parses what a user types: a name that [`Self::rule`] takes or the path of a `.rule` file,
    /// with an optional grid. History and Super mean their base rule, unless `keeps_markings` is set.
    pub fn parse_with_grid(
        &self,
        text: &str,
        keeps_markings: bool,
    ) -> Result<(Rule, Option<Grid>), RuleError> {
        // A path may have a colon of its own.
        let file_end = text.to_ascii_lowercase().rfind(".rule").map(|at| at + ".rule".len());
        if let Some((path, rest)) = file_end.map(|end| text.split_at(end))
            && let ("", suffix) = split_suffix(rest)
        {
            return load_table(path.trim().as_ref(), &self.inputs)?.with_grid(suffix);
        }
        let (name, suffix) = split_suffix(text);
        let rule = self.rule(name)?;
        if keeps_markings { rule.with_markings_of(name)? } else { rule }.with_grid(suffix)
    }
}

fn find_in(folders: &[Option<PathBuf>], file_name: &str) -> Option<PathBuf> {
    folders.iter().flatten().map(|folder| folder.join(file_name)).find(|path| path.is_file())
}

fn missing_table(name: &str, searched: &[Option<PathBuf>]) -> RuleError {
    for old_file in [format!("{name}.table"), format!("{name}.tree")] {
        if find_in(searched, &old_file).is_some() {
            return RuleError::old_table(&old_file);
        }
    }
    let places = searched.iter().flatten().map(|folder| shown(folder));
    RuleError::MissingTable { name: excerpt(name), places: Vec::from_iter(places).join(", ") }
}
