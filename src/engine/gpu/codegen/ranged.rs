//! Writes the adders and the decisions that `shaders/ranged.wgsl` needs, to count the cells of a
//! neighbourhood that fits in the halo.

use crate::engine::gpu::layout::HALO;
use crate::gpu::{Source, wgsl};
use crate::life::rule::Ranged;
use std::collections::{HashMap, VecDeque};

pub(super) fn code(source: Source, kind: &Ranged) -> Source {
    let area = *kind.possible_sums().end() as u32;
    let bits = (area + 1).ilog2() + 1;
    source
        .constant("IS_SQUARE", area == (2 * kind.range + 1).pow(2))
        .constant("COUNT_BITS", bits)
        .code("alias Count = array<vec4u, COUNT_BITS>;\n")
        .code(&row_adder(kind.range, bits))
        .code(&lives(kind, bits))
        .code(wgsl!("ranged"))
}

fn lives(kind: &Ranged, bits: u32) -> String {
    let mut diagram = Diagram::default();
    let [survives, is_born] = [true, false].map(|is_alive| {
        diagram.node_for(&Vec::from_iter((0..1 << bits).map(|count| kind.lives(is_alive, count))))
    });
    format!(
        "fn lives(count: Count, alive: vec4u) -> vec4u {{
             {}return (alive & {survives}) | (~alive & {is_born});
         }}\n",
        diagram.text
    )
}

/// A decision diagram over the bits of a count, which stays short however scattered a set is.
#[derive(Default)]
struct Diagram {
    text: String,
    names: HashMap<Vec<bool>, String>,
}

impl Diagram {
    /// Returns the WGSL expression for a truth table, which has one answer for each value of a
    /// count's lowest bits.
    fn node_for(&mut self, answers: &[bool]) -> String {
        let (low, high) = answers.split_at(answers.len() / 2);
        if let [answer] = answers {
            return if *answer { "vec4u(~0u)" } else { "vec4u(0)" }.into();
        } else if low == high {
            return self.node_for(low);
        } else if let Some(name) = self.names.get(answers) {
            return name.clone();
        }
        let bit = low.len().ilog2();
        let low = self.node_for(low);
        let high = self.node_for(high);
        let name = format!("d{}", self.names.len());
        self.text += &format!("let {name} = (count[{bit}] & {high}) | (~count[{bit}] & {low});\n");
        self.names.insert(answers.into(), name.clone());
        name
    }
}

/// Writes `with_row`, which adds to each count the cells of `row` that lie in `columns` around it,
/// or subtracts them if `sign` is all ones. It is a tree of full adders.
fn row_adder(range: u32, bits: u32) -> String {
    let mut text = String::from(
        "fn with_row(before: Count, row: vec4u, columns: u32, sign: u32) -> Count {
             var count: Count;
             var carry = vec4u(0);\n",
    );
    let cell = |column: u32| {
        let is_counted = format!("0u - ((columns >> {column}u) & 1u)");
        format!("(shift_down(row, {}u) & vec4u({is_counted}))", HALO - range + column)
    };
    let mut terms = VecDeque::from_iter((0..=2 * range).map(cell));
    for bit in 0..bits {
        let mut carries = VecDeque::new();
        let next = |terms: &mut VecDeque<String>| terms.pop_front().unwrap_or("vec4u(0)".into());
        while terms.len() > 1 {
            let ([a, b, c], sum) =
                ([(); 3].map(|()| next(&mut terms)), format!("s{bit}n{}", carries.len()));
            text += &format!("let {sum} = add3({a}, {b}, {c});\n");
            terms.push_back(format!("{sum}.ones"));
            carries.push_back(format!("{sum}.twos"));
        }
        text += &format!(
            "let t{bit} = add3(before[{bit}] ^ vec4u(sign), {}, carry);
             count[{bit}] = t{bit}.ones ^ vec4u(sign);
             carry = t{bit}.twos;\n",
            next(&mut terms)
        );
        terms = carries;
    }
    text + "return count;\n}\n"
}

/// Returns the columns that each row of the neighbourhood counts, as bits.
pub(super) fn columns(kind: &Ranged) -> Vec<u32> {
    let offsets = || -i64::from(kind.range)..=kind.range.into();
    let row = |y: i64| offsets().rfold(0, |bits, x| bits << 1 | kind.weights[0].at(x, y) as u32);
    offsets().map(row).collect()
}
