//! Makes and names the origins of boards that run side by side.

use super::origin::{Origin, Start};
use super::presets::rule_name;
use super::state::Session;
use crate::engine::BoardError;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;

/// The setting in which one board of a comparison differs from the others.
#[derive(Clone, Debug)]
pub(crate) enum Variant {
    Rule(Rule),
    Density(f64),
    Seed(u64),
}

/// Opens the board once for each of two or four variants. An unedited soup starts again, and other
/// cells go on from where they are. They have no density or seed, so to vary those, they are
/// replaced by `fallback_soup`.
pub(super) fn open_comparison(
    session: &mut Session,
    variants: Vec<Variant>,
    fallback_soup: SoupSpec,
    progress: &Progress,
) -> Result<(), BoardError> {
    let is_unedited = session.main.timeline().edits.is_empty();
    let base = match (&session.origin().start, variants.first()) {
        (Start::Soup(spec), _) if is_unedited => Start::Soup(spec.clone()),
        (_, Some(Variant::Rule(_))) => Start::Pattern(session.read_pattern(progress)?),
        _ => Start::Soup(fallback_soup),
    };
    let mut origins = variants.into_iter().map(|variant| {
        let mut start = base.clone();
        match (&mut start, variant) {
            (Start::Pattern(Pattern { rule, .. }), Variant::Rule(new))
            | (Start::Soup(SoupSpec { rule, .. }), Variant::Rule(new)) => *rule = new,
            (Start::Soup(spec), Variant::Density(density)) => spec.soup.density = density,
            (Start::Soup(spec), Variant::Seed(seed)) => spec.soup.seed = seed,
            (Start::Pattern(_), _) => {}
        }
        Origin::from(start)
    });
    let Some(first) = origins.next() else { return Ok(()) };
    session.open(Origin { beside: origins.map(Into::into).collect(), ..first }, progress)
}

impl Origin {
    /// Names each board by what sets it apart from the others. A board that is alone needs no name,
    /// so the list is then empty.
    pub fn board_names(&self) -> Vec<String> {
        if self.beside.is_empty() {
            return Vec::new();
        }
        let facts = Vec::from_iter(self.boards().map(|origin| {
            let rule = rule_name(&origin.rule_and_grid().0);
            match &origin.start {
                Start::Soup(spec) => {
                    let [size, density, seed] = spec.facts();
                    [rule, size, density, seed]
                }
                Start::Pattern(_) => {
                    [rule, origin.name().unwrap_or_default(), String::new(), String::new()]
                }
            }
        }));
        let differs = |fact: &usize| facts.iter().any(|other| other[*fact] != facts[0][*fact]);
        Vec::from_iter(facts.iter().map(|own| {
            let differing = (0..own.len()).filter(differs).map(|fact| &*own[fact]);
            let name = Vec::from_iter(differing.filter(|fact| !fact.is_empty())).join(", ");
            if name.is_empty() { own[0].clone() } else { name }
        }))
    }
}
