//! Writes a rule as a short bitwise expression over a cell and the count of its 3x3 block.

use crate::life::rule::Rule;

const INPUTS: [&str; 5] = ["ones", "twos", "fours", "eights", "alive"];

/// Truth tables have one bit for each setting of the inputs. These are the inputs' own.
const INPUT_TABLES: [u32; 5] = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000];

pub(super) fn function(name: &str, rule: Rule) -> String {
    let body = if rule == Rule::LIFE {
        "return life(lo, hi, alive);".into()
    } else {
        format!(
            "let ones = lo.ones;
    let twos = lo.twos ^ hi.ones;
    let carry = lo.twos & hi.ones;
    let fours = hi.twos ^ carry;
    let eights = hi.twos & carry;
    return {};",
            shortest(Wanted::by(rule), 0).text()
        )
    };
    format!("\nfn {name}(lo: Sum, hi: Sum, alive: vec4u) -> vec4u {{\n    {body}\n}}\n")
}

/// The settings that must give 1, and those that must give 0. The rest cannot occur.
#[derive(Clone, Copy)]
struct Wanted {
    on: u32,
    off: u32,
}

impl Wanted {
    fn by(rule: Rule) -> Self {
        let mut wanted = Self { on: 0, off: 0 };
        for alive in [false, true] {
            for neighbours in 0..=8 {
                let setting = 1 << (neighbours + u32::from(alive) * 17);
                *(if rule.next(alive, neighbours) { &mut wanted.on } else { &mut wanted.off }) |=
                    setting;
            }
        }
        wanted
    }

    /// What is wanted when `input` is 0, and when it is 1, as functions of the other inputs.
    fn split(self, input: usize) -> [Self; 2] {
        let (set, distance) = (INPUT_TABLES[input], 1 << input);
        let low = |table: u32| table & !set | (table & !set) << distance;
        let high = |table: u32| table & set | (table & set) >> distance;
        [
            Self { on: low(self.on), off: low(self.off) },
            Self { on: high(self.on), off: high(self.off) },
        ]
    }

    fn merged(self, other: Self) -> Option<Self> {
        let (on, off) = (self.on | other.on, self.off | other.off);
        (on & off == 0).then_some(Self { on, off })
    }

    fn inverted(self) -> Self {
        Self { on: self.off, off: self.on }
    }
}

enum Expression {
    Constant(bool),
    Formula { text: String, operations: u32 },
}

impl Expression {
    fn text(&self) -> &str {
        match self {
            Self::Constant(false) => "vec4u(0)",
            Self::Constant(true) => "vec4u(~0u)",
            Self::Formula { text, .. } => text,
        }
    }

    fn operations(&self) -> u32 {
        match self {
            Self::Constant(_) => 0,
            Self::Formula { operations, .. } => *operations,
        }
    }

    /// `low` where `input` is 0, and `high` where it is 1.
    fn choice(input: &str, low: &Self, high: &Self) -> Self {
        let (if_low, if_high) = (low.text(), high.text());
        let (text, added) = match (low, high) {
            (Self::Constant(false), Self::Constant(true)) => (input.into(), 0),
            (Self::Constant(true), Self::Constant(false)) => (format!("(~{input})"), 1),
            (Self::Constant(false), _) => (format!("({input} & {if_high})"), 1),
            (_, Self::Constant(false)) => (format!("(~{input} & {if_low})"), 1),
            (_, Self::Constant(true)) => (format!("({input} | {if_low})"), 1),
            (Self::Constant(true), _) => (format!("(~{input} | {if_high})"), 2),
            _ => (format!("(({input} & {if_high}) | (~{input} & {if_low}))"), 3),
        };
        Self::Formula { text, operations: low.operations() + high.operations() + added }
    }
}

/// Tries every order of splitting on the inputs that are not yet `used`.
fn shortest(wanted: Wanted, used: u32) -> Expression {
    if wanted.on == 0 || wanted.off == 0 {
        return Expression::Constant(wanted.on != 0);
    }
    let mut candidates = Vec::new();
    for input in (0..INPUTS.len()).filter(|input| used >> input & 1 == 0) {
        let (name, used) = (INPUTS[input], used | 1 << input);
        let [low, high] = wanted.split(input);
        if let Some(either) = low.merged(high) {
            candidates.push(shortest(either, used));
            continue;
        }
        candidates.push(Expression::choice(name, &shortest(low, used), &shortest(high, used)));
        if let Some(flipped) = low.merged(high.inverted()) {
            let rest = shortest(flipped, used);
            let text = format!("({name} ^ {})", rest.text());
            candidates.push(Expression::Formula { text, operations: rest.operations() + 1 });
        }
    }
    candidates
        .into_iter()
        .min_by_key(Expression::operations)
        .expect("with every input used, the result is constant")
}
