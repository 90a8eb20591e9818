//! Turns the board's flags into a board. The window and every subcommand share this.

use super::arguments::{BoardArguments, GpuArguments, LengthArguments};
use super::console::{warn, warn_of, with_bar};
use super::error::UsageError;
use crate::engine::calibration::{AdapterRecord, Measurement};
use crate::engine::{AdapterChooser, Board, BoardError, Context};
use crate::gpu::{Gpu, GpuError, GpuOptions};
use crate::io::collection::{self, ADVICE};
use crate::io::files::{self, FileError, OwnFile};
use crate::io::folders::Folders;
use crate::io::format::{self, ReadError, ReadOptions, apgcode};
use crate::io::library::{self, LibraryPattern};
use crate::io::tables::RuleLoader;
use crate::life::geometry::{Edges, Grid};
use crate::life::pattern::{BlockPos, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::{Family, Rule, RuleError, split_suffix};
use crate::session::{Origin, Start};
use crate::tour::is_tour_file;
use anyhow::{Context as _, Result, bail, ensure};
use std::path::Path;

/// The board that the flags describe.
pub(super) struct BoardSource {
    pub origin: Origin,
    /// The file that the pattern was read from, if there was one.
    pub file: Option<OwnFile>,
}

impl<T: Into<Origin>> From<T> for BoardSource {
    fn from(origin: T) -> Self {
        Self { origin: origin.into(), file: None }
    }
}

/// The two parts of `--rule`, either of which may be absent.
#[derive(Default)]
pub(super) struct RuleFlag {
    rule: Option<Rule>,
    grid: Option<Grid>,
}

impl GpuArguments {
    pub fn options(&self) -> GpuOptions {
        GpuOptions {
            adapter: self.adapter.clone(),
            backend: self.backend,
            max_memory: self.max_memory.map(|cap| cap.0),
        }
    }

    /// The GPU is opened when it is first needed. One that the flags name is opened at once, so
    /// that a wrong name is reported whichever engine runs the board.
    pub fn context(&self) -> Result<Context> {
        let context = Context::opening_with(&self.options(), |options| {
            open_and_warn(&AdapterChooser::new(options))
        });
        if self.adapter.is_some() || self.backend.is_some() {
            context.gpu()?;
        }
        Ok(context)
    }
}

/// Opens the best adapter that works, and says so if a better one did not.
pub(super) fn open_and_warn(chooser: &AdapterChooser) -> Result<Gpu, GpuError> {
    let gpu = chooser.open_tested()?;
    if let Some(warning) = chooser.warning(&gpu) {
        warn(format!("warning: {warning}"));
    }
    Ok(gpu)
}

pub(super) fn stored_measurement(gpu: &Gpu) -> Option<Measurement> {
    AdapterRecord::measurement(gpu, Folders::of_user().as_ref())
}

impl BoardArguments {
    /// Tables are looked for beside the pattern, or else in the working folder.
    fn tables(&self) -> RuleLoader {
        RuleLoader::beside(self.pattern.as_deref().unwrap_or("".as_ref()), &self.inputs)
    }

    /// Parses `--rule`. A fault in the text is a usage error, but a fault in a table's file is not.
    pub fn chosen_rule(&self) -> Result<RuleFlag> {
        use RuleError::{BrokenTable, MissingTable, TableTooLarge, UnreadableTable};
        let Some(text) = &self.rule else { return Ok(RuleFlag::default()) };
        match self.tables().parse_with_grid(text, self.markings) {
            Ok((rule, grid)) => Ok(RuleFlag { rule: Some(rule), grid }),
            Err(error @ (BrokenTable { .. } | TableTooLarge { .. } | UnreadableTable { .. })) => {
                Err(error.into())
            }
            Err(error @ MissingTable { .. }) => {
                bail!(UsageError(format!("--rule: {error}; `teem rules` lists the presets")))
            }
            Err(error) => bail!(UsageError(format!("--rule: {error}"))),
        }
    }

    pub fn context(&self) -> Result<Context> {
        Ok(self.with_choices(&self.gpu.context()?))
    }

    /// Gives a context the engine and the threads that the flags ask for.
    pub fn with_choices(&self, context: &Context) -> Context {
        let context = context.with_engine(self.stepping.engine.0);
        match self.stepping.threads {
            Some(threads) => context.with_threads(threads),
            None => context,
        }
    }

    pub fn source(&self, context: &Context) -> Result<BoardSource> {
        let mut source = self.source_on_any_engine(context)?;
        if self.metafy {
            source = self.metafied(source.origin)?.into();
        }
        let (rule, grid) = source.origin.rule_and_grid();
        if let Some(engine) = self.stepping.engine.0
            && let Some(limitation) = engine.limitation(&rule, grid)
        {
            bail!(UsageError(format!("--engine {} runs only {limitation}", engine.name())));
        }
        Ok(source)
    }

    fn metafied(&self, origin: Origin) -> Result<Pattern> {
        self.show_chosen_seed(origin.seed());
        let notes = origin.notes();
        let pattern = match origin.start {
            Start::Pattern(pattern) => pattern,
            Start::Soup(spec) => {
                collection::check_metapixel_count(spec.soup.rect())?;
                let cells = spec.cells(&Progress::default())?;
                Pattern { cells, rule: spec.rule, grid: spec.grid, notes, ..Pattern::default() }
            }
        };
        collection::metafy(
            &pattern,
            None,
            &ReadOptions { tables: self.tables(), ..ReadOptions::default() },
        )
    }

    fn source_on_any_engine(&self, context: &Context) -> Result<BoardSource> {
        let RuleFlag { rule, grid: rule_grid } = self.chosen_rule()?;
        let is_blank = self.size.is_some()
            && !self.describes_soup()
            && self.seed.is_none()
            && self.preset.is_none();
        let mut source = match (self.library_entry(), &self.pattern) {
            (Some(entry), _) => Origin::from_library(entry, &[]).into(),
            (None, Some(name)) => self.read(name, rule.clone(), context)?,
            (None, None) if is_blank => Pattern::default().into(),
            (None, None) => return Ok(self.soup_spec(rule, rule_grid, context)?.into()),
        };
        if self.seed.is_some() {
            warn("warning: --seed is for soups, and has no effect on a pattern");
        }
        if let Start::Pattern(pattern) = &mut source.origin.start {
            // `--rule LifeHistory` normally means plain Life, but this file has shown that it needs
            // its markings.
            let text = split_suffix(self.rule.as_deref().unwrap_or_default()).0;
            let is_own = |rule: &Rule| {
                pattern.rule.family() == Family::Marked
                    && rule.clone().with_markings_of(text).is_ok_and(|full| full == pattern.rule)
            };
            if let Some(rule) = rule.filter(|rule| !is_own(rule)) {
                source.origin.hidden_markings = None;
                pattern.rule = rule;
            }
            let grid = self.grid(rule_grid, pattern.grid)?;
            if grid != pattern.grid {
                // The pattern may move to fit, and its parts would wrap or crash.
                source.origin.callouts = &[];
            }
            move_to_grid(pattern, grid, context)?;
        }
        Ok(source)
    }

    /// Returns the pattern's file, unless a flag changes the board that it gives.
    pub fn file_alone(&self) -> Option<&Path> {
        let has_flags = self.rule.is_some()
            || self.size.is_some()
            || self.edges.is_some()
            || self.markings
            || self.metafy;
        self.pattern.as_deref().filter(|path| path.is_file() && !has_flags)
    }

    /// Returns the built-in pattern that the argument names, or that the preset starts from. A file
    /// of the same name takes precedence, and so does a flag that asks for a soup.
    pub fn library_entry(&self) -> Option<&'static LibraryPattern> {
        if let Some(preset) = self.preset {
            return preset.entry().filter(|_| !self.describes_soup());
        }
        library::find(self.pattern.as_ref().filter(|path| !path.is_file())?.to_str()?)
    }

    fn read(&self, path: &Path, new_rule: Option<Rule>, context: &Context) -> Result<BoardSource> {
        let options = ReadOptions {
            max_bytes: context.budget().largest_pattern_bytes(),
            new_rule: new_rule.clone(),
            tables: self.tables(),
            b0_cells: self.b0_cells,
            keeps_markings: self.markings,
            entry: self.entry.clone(),
            ..ReadOptions::default()
        };
        let name = path.to_string_lossy();
        let loaded = if name == "-" {
            // The shell may have redirected standard input from a file.
            self.inputs.add("/dev/stdin".as_ref());
            format::read(std::io::stdin().lock(), &options).context("cannot load standard input")?
        } else if path.exists() || name.contains(['/', '\\', '.']) {
            match with_bar("Loading", &options.progress, || files::load_with(path, &options)) {
                Err(error) if is_tour_file(path) && path.is_file() => {
                    bail!("{error:#}; a tour goes after --tour")
                }
                // The default cap is higher with a large GPU, so it is opened to find out.
                Err(FileError::Load { cause: ReadError::TooLarge(_), .. })
                    if path.is_file()
                        && context.gpu().is_ok()
                        && context.budget().largest_pattern_bytes() > options.max_bytes =>
                {
                    return self.read(path, new_rule, context);
                }
                loaded => loaded?,
            }
        } else if apgcode::looks_like(&name) {
            format::read(name.as_bytes(), &options)
                .with_context(|| format!("cannot read {name}"))?
        } else if let Some(entry) = collection::find(&name) {
            let loaded = with_bar("Loading", &options.progress, || entry.read(&options))?;
            warn_of(&loaded.contents.omissions);
            return Ok(Origin::from_collection(entry, loaded).into());
        } else {
            let advice = library::suggest(&name)
                .map_or("`teem patterns` lists the names".into(), |entry| {
                    format!("did you mean {}?", entry.name)
                });
            let is_missing = collection::golly_folder("Patterns").is_none();
            let more = is_missing.then(|| {
                format!(" (Golly's collection, which has many more, was not found. {ADVICE}.)")
            });
            bail!(
                "there is no file or built-in pattern named {name}; {advice}{}",
                more.unwrap_or_default()
            );
        };
        warn_of(&loaded.contents.omissions);
        let file =
            (name != "-" && path.is_file()).then(|| OwnFile::new(path, loaded.contents.clone()));
        Ok(BoardSource { origin: loaded.into(), file })
    }

    /// Flags override the file's grid, and must agree with one in `--rule`.
    pub(super) fn grid(&self, rule_grid: Option<Grid>, file_grid: Grid) -> Result<Grid> {
        let base = rule_grid.unwrap_or(file_grid);
        let base_edges = Edges::of(base);
        let edges = self.edges.unwrap_or(if self.size.is_some() && rule_grid.is_none() {
            Edges::Torus
        } else {
            base_edges
        });
        let [width, height] = self.size.unwrap_or([base.width(), base.height()]);
        let agrees = |side: u32, bound: u32| side == bound || (bound == 0 && rule_grid.is_some());
        if edges == base_edges && agrees(width, base.width()) && agrees(height, base.height()) {
            return Ok(base);
        }
        if rule_grid.is_some() {
            bail!(UsageError(format!(
                "--size and --edges disagree with the grid {base} in --rule; give one or the other"
            )));
        }
        if edges != Edges::Infinite && [width, height] == [0, 0] {
            bail!(UsageError(format!("--edges {} needs a --size", edges.name())));
        }
        Ok(edges.grid(width, height)?)
    }

    pub fn open(&self) -> Result<(Context, BoardSource)> {
        self.chosen_rule()?;
        let context = self.context()?;
        let source = self.source(&context)?;
        Ok((context, source))
    }

    pub fn show_chosen_seed(&self, seed: Option<u64>) {
        if let (None, Some(seed)) = (self.seed, seed) {
            warn(format!("seed {seed}"));
        }
    }

    /// Consumes `origin`, so that the pattern's own copy of the cells is freed.
    pub fn build(&self, context: &Context, origin: Origin) -> Result<Board> {
        let board = origin.build(context, &Progress::default())?;
        self.show_chosen_seed(origin.seed());
        Ok(board)
    }
}

/// Under B0, an odd generation is stored as its live cells on a finite board and as its dead cells
/// on any other, so moving from one kind of grid to the other inverts it.
fn move_to_grid(pattern: &mut Pattern, grid: Grid, context: &Context) -> Result<()> {
    let old_grid = pattern.grid;
    if pattern.has_live_background() && old_grid.is_finite() != grid.is_finite() {
        let finite = if grid.is_finite() { grid } else { old_grid };
        ensure!(
            BlockPos::bytes_covering(finite.extent()) <= context.budget().largest_pattern_bytes(),
            "the board's cells pass the memory limit"
        );
        pattern.invert_on(finite)?;
    }
    Ok(pattern.place_on(grid)?)
}

impl LengthArguments {
    /// Returns the generation at which a run from `start` ends at the latest.
    pub fn limit(&self, start: u64) -> Result<u64, BoardError> {
        match self.gens {
            None if self.until_stable => Ok(u64::MAX),
            gens => start.checked_add(gens.unwrap_or(0)).ok_or(BoardError::GenerationOverflow),
        }
    }

    /// Returns the period, if `--until-stable` found one.
    pub fn run(&self, board: &mut Board, progress: &Progress) -> Result<Option<u64>, BoardError> {
        let limit = self.limit(board.generation())?;
        with_bar("Generation", progress, || {
            board.run_to_end(limit, self.until_stable, None, progress)
        })
    }
}
