//! Keeps the digits of floats, and truncates one where a whole number is wanted.

use crate::rules::prelude::*;
use crate::rules::shared::convert;

pub(crate) const PASS: Pass = Pass {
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
        let is_compared =
            parent.as_binary().is_some_and(|binary| !binary.op().is_arithmetic() && !binary.op().is_logical());
        match (cx.analysis.demand(float), digits(cx, float)) {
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
    cx.propose(Report::new(OldMeaning, float, message));
}

fn spell<'a>(cx: &Context<'_, 'a>, float: Node<'a>, digits: Digits, parent: Node<'a>) {
    if digits == Digits::Drifted {
        return report(cx, float);
    }
    let rounded = if digits == Digits::OneStep { code!["pow(", float, ", 1)"] } else { float.into() };
    let has_exponent = |bound: f64| bound != 0.0 && !(1e-4..1e6).contains(&bound.abs());
    // A format has its own verb for the float.
    if cx.analysis.range(float).is_some_and(|(low, high)| has_exponent(low) || has_exponent(high))
        && !parent.is_call("format")
    {
        cx.propose(Fix::replace(OldMeaning, float, code!["format(\"%g\", ", rounded, ")"]));
    } else if digits == Digits::OneStep {
        cx.propose(Fix::replace(OldMeaning, float, rounded));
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
    match node.expression() {
        Expression::Parenthesised(inner) => digits(cx, inner),
        Expression::Negate(negation) => digits(cx, negation.inner()),
        Expression::Conditional(conditional) => worst(&mut conditional.branches().into_iter()),
        // These two round their arguments, and compute with 64 bits.
        Expression::Call(call) if matches!(call.name(), "pow" | "log") => {
            if worst(&mut call.arguments()) == Digits::Drifted { Digits::Drifted } else { Digits::Rounded }
        }
        Expression::Call(call) if OldType::of(node) == OldType::Float => worst(&mut call.arguments()),
        Expression::Binary(binary) => {
            let halves = binary.right().number().is_some_and(|divisor| divisor.abs().log2().fract() == 0.0);
            match worst(&mut node.children()) {
                Digits::Exact if binary.op() != Op::Divide || halves => Digits::Exact,
                Digits::Exact | Digits::Rounded => Digits::OneStep,
                _ => Digits::Drifted,
            }
        }
        // A stored fraction is known only if it is one literal.
        _ => match cx.analysis.range(node) {
            Some((low, high)) if low == high && is_short_binary(low) => Digits::Exact,
            _ => Digits::Decimal,
        },
    }
}
