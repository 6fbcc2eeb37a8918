//! Keeps the digits of floats, and truncates one where a whole number is wanted.

use super::prelude::*;
use super::shared::convert;

pub(super) const PASS: Pass = Pass {
    name: "floats",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps the digits of floats, and truncates one where a whole number is wanted.

0.11 computed with 64-bit floats and printed a million as `1e+06`. Later releases compute with 150 digits
and print them all. `pow(x, 1)` rounds one step as 0.11 did, and `format("%g", x)` gives its exponent.
A longer inexact computation gets a finding."#,
    example: r#"
variable "nodes" {
  default = 3
}

output "weight" {
  value = "weight=${1.0 / var.nodes}"
}
"#,
};

/// How a float's later value relates to the one that 0.11 computed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Digits {
    /// A short binary fraction, on which arithmetic is exact.
    Exact,
    /// The same 64-bit float.
    Rounded,
    /// A decimal such as 0.1, which prints the same but is not the same number.
    Decimal,
    /// The same once rounded to 64 bits.
    OneStep,
    Drifted,
}

fn run(cx: &Context<'_, '_>) {
    let computes =
        |kind| matches!(kind, Kind::Number | Kind::Binary(_) | Kind::Negate | Kind::Call | Kind::Conditional);
    for float in cx.module.nodes(computes).filter(|node| node.in_template() && OldType::of(*node) == OldType::Float) {
        let Some(parent) = float.ancestors().skip(1).find(|node| !node.is(Kind::Paren)) else { continue };
        let is_compared = matches!(parent.kind(), Kind::Binary(Op::Equality | Op::Order));
        match (cx.demand(float), digits(cx, float)) {
            _ if OldType::of(parent) == OldType::Float || parent.is(Kind::Conditional) => {}
            (Some(Demand::Whole), _) => convert::truncate(cx, float),
            (_, Digits::Drifted) if is_compared || parent.is_call("floor") || parent.is_call("ceil") => {
                report(cx, float)
            }
            (_, digits) if !is_compared && cx.uses(float, &[]).intersects(Uses::TEXT | Uses::LEAVES) => {
                spell(cx, float, digits, parent)
            }
            _ => {}
        }
    }
}

fn report<'a>(cx: &Context<'_, 'a>, float: Node<'a>) {
    let message = "0.11 rounded each step of this to a 64-bit float and later releases do not, so its last digits can differ; \
                   check the plan, and round it to the digits that matter";
    cx.report(float, message);
}

fn spell<'a>(cx: &Context<'_, 'a>, float: Node<'a>, digits: Digits, parent: Node<'a>) {
    if digits == Digits::Drifted {
        return report(cx, float);
    }
    let rounded = if digits == Digits::OneStep { code!["pow(", float, ", 1)"] } else { float.into() };
    let has_exponent = |bound: f64| bound != 0.0 && !(1e-4..1e6).contains(&bound.abs());
    // A format has its own verb for the float.
    if cx.range(float).is_some_and(|(low, high)| has_exponent(low) || has_exponent(high)) && !parent.is_call("format") {
        cx.replace(float, code!["format(\"%g\", ", rounded, ")"]);
    } else if digits == Digits::OneStep {
        cx.replace(float, rounded);
    }
}

fn digits<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Digits {
    let worst = |nodes: &mut dyn Iterator<Item = Node<'a>>| {
        nodes.map(|node| digits(cx, node)).fold(Digits::Exact, |worst, next| if next > worst { next } else { worst })
    };
    let is_short_binary = |number: f64| (number * 1024.0).fract() == 0.0;
    if !cx.value(node).has(Traits::FRACTION) {
        return Digits::Exact;
    }
    match node.kind() {
        Kind::Paren | Kind::Negate => digits(cx, node.child(0)),
        Kind::Conditional => worst(&mut node.children().skip(1)),
        // These two round their arguments, and compute with 64 bits.
        Kind::Call if matches!(node.name(), "pow" | "log") => {
            if worst(&mut node.arguments()) == Digits::Drifted {
                Digits::Drifted
            } else {
                Digits::Rounded
            }
        }
        Kind::Call if OldType::of(node) == OldType::Float => worst(&mut node.arguments()),
        Kind::Binary(op) => {
            let halves = node.child(1).number().is_some_and(|divisor| divisor.abs().log2().fract() == 0.0);
            match worst(&mut node.children()) {
                Digits::Exact if op != Op::Divide || halves => Digits::Exact,
                Digits::Exact | Digits::Rounded => Digits::OneStep,
                _ => Digits::Drifted,
            }
        }
        // A stored fraction is known only if it is one literal.
        _ => match cx.range(node) {
            Some((low, high)) if low == high && is_short_binary(low) => Digits::Exact,
            _ => Digits::Decimal,
        },
    }
}
