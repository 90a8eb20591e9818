//! Assembles each shader from its files in `shaders/`.

mod rule_expression;

use crate::life::rule::Rule;

macro_rules! files {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../../shaders/", $name, ".wgsl"))),+)
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shader {
    Plan,
    Advance,
    Survey,
    Transfer,
    Link,
    Copy,
    Soup,
    Summarise,
    Field,
    Glow,
    Compose,
}

impl Shader {
    /// `rules` are for the even and odd stages of [`Shader::Advance`].
    pub fn source(self, rules: Option<[Rule; 2]>) -> String {
        let mut source = String::from(match self {
            Self::Plan => files!("pool", "jobs", "plan"),
            Self::Advance => files!("pool", "jobs", "generations", "advance"),
            Self::Survey => files!("pool", "survey"),
            Self::Transfer => files!("pool", "transfer"),
            Self::Link => files!("pool", "link"),
            Self::Copy => files!("pool", "copy"),
            Self::Soup => files!("pool", "soup"),
            Self::Summarise => files!("pool", "tally", "summarise"),
            Self::Field => files!("pool", "tally", "field"),
            Self::Glow => files!("glow"),
            Self::Compose => files!("compose"),
        });
        if let Some([even, odd]) = rules {
            source += &rule_expression::function("even_rule", even);
            source += &rule_expression::function("odd_rule", odd);
        }
        source
    }
}
