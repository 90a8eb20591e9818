//! Writes circuits of gates as WGSL, for rules on a 3x3 block and for small tables.

use crate::life::rule::Rule;
use crate::life::rule::circuit::{FIRST_COUNT_BIT, Gate, INPUTS, ONE, Signal, ZERO};
use crate::life::rule::table_circuit::{Step, TableCircuit};

const COUNTING: &str = "let carry = lo.twos & hi.ones;";
const COUNT_BITS: [&str; 4] =
    ["lo.ones", "(lo.twos ^ hi.ones)", "(hi.twos ^ carry)", "(hi.twos & carry)"];

pub(super) fn block_function(name: &str, rule: &Rule) -> String {
    let body = if *rule == Rule::LIFE {
        "return life(lo, hi, cells[1]);".into()
    } else {
        let circuit = rule.circuit().expect("the rule is on a block");
        let gates = circuit.gates.iter().zip(INPUTS..);
        let gates = gates.map(|(&gate, signal)| format!("let g{signal} = {};\n", formula(gate)));
        format!("{COUNTING}\n{}return {};", String::from_iter(gates), value(circuit.output))
    };
    format!("\nfn {name}(lo: Sum, hi: Sum, cells: array<vec4u, 3>) -> vec4u {{\n{body}\n}}\n")
}

pub(super) fn table_function(circuit: &TableCircuit) -> String {
    let mut text = String::from("fn table_circuit(above: Row, middle: Row, below: Row) -> Row {\n");
    for (&step, signal) in circuit.steps.iter().zip(INPUTS..) {
        let expression = match step {
            Step::Plane { row, plane } => {
                format!("{}[{plane}]", ["above", "middle", "below"][(row + 1) as usize])
            }
            Step::Beside { signal, column } => {
                format!("{}({})", if column < 0 { "west" } else { "east" }, value(signal))
            }
            Step::Gate(gate) => formula(gate),
        };
        text += &format!("let g{signal} = {expression};\n");
    }
    let outputs: Vec<String> = circuit.outputs.iter().copied().map(value).collect();
    text + &format!("return Row({});\n}}\n", outputs.join(", "))
}

fn value(signal: Signal) -> String {
    match signal {
        ..FIRST_COUNT_BIT => {
            format!("{}(cells[{}])", ["east", "", "west"][signal % 3], 2 - signal / 3)
        }
        ZERO => "vec4u(0)".into(),
        ONE => "vec4u(~0u)".into(),
        INPUTS.. => format!("g{signal}"),
        _ => COUNT_BITS[signal - FIRST_COUNT_BIT].into(),
    }
}

fn formula(gate: Gate) -> String {
    match gate {
        Gate::Xor(a, b) => format!("{} ^ {}", value(a), value(b)),
        Gate::Select { by, low, high } => {
            let [by, if_low, if_high] = [by, low, high].map(value);
            match (low, high) {
                (ZERO, _) => format!("{by} & {if_high}"),
                (_, ZERO) => format!("~{by} & {if_low}"),
                (_, ONE) => format!("{by} | {if_low}"),
                (ONE, _) => format!("~{by} | {if_high}"),
                _ => format!("({by} & {if_high}) | (~{by} & {if_low})"),
            }
        }
    }
}
