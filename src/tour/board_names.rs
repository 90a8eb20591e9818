//! Names boards that are side by side.

use crate::session::{Origin, Start, rule_name};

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
                    let [size, density, seed] = spec.soup.facts();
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
