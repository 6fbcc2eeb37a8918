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
        let is_weighed = is_compared || parent.is_call("floor") || parent.is_call("ceil");
        match (cx.analysis.demand(float), digits(cx, float)) {
            _ if OldType::of(parent) == OldType::Float || parent.is(Kind::Conditional) => {}
            (Some(Demand::Whole), _) => convert::truncate(cx, float),
            (_, Digits::Drifted) if is_weighed => report(cx, float),
            (_, digits) if !is_compared && cx.uses(float, &[]).intersects(Uses::TEXT | Uses::LEAVES) => {
                spell(cx, float, digits, parent)
            }
            // A fraction in `var.load * 3.0 > 1` would make the product inexact.
            _ if is_weighed && !float.is(Kind::Call) && convert::has_outside_operand(cx, float) => {
                cx.count_assumption(Assumption::PlainNumbers, float)
            }
            _ => {}
        }
    }
}

fn report<'a>(cx: &Context<'_, 'a>, float: Node<'a>) {
    let message = "0.11 computed this in 64-bit floats, so its last digits can differ; round it to those that matter";
    cx.propose(Report::new(OldMeaning, float, message));
}

fn spell<'a>(cx: &Context<'_, 'a>, float: Node<'a>, digits: Digits, parent: Node<'a>) {
    if digits == Digits::Drifted {
        return report(cx, float);
    }
    let rounded = if digits == Digits::OneStep { code!["pow(", float, ", 1)"] } else { float.into() };
    let has_exponent = |bound: f64| bound != 0.0 && !(1e-4..1e6).contains(&bound.abs());
    let reaches_exponent = |(low, high)| has_exponent(low) || has_exponent(high);
    let (low, high) = cx.analysis.bounds(float).certain();
    let may_be_tiny = low <= 0.0 && high >= 0.0 && cx.value(float).has(Traits::FRACTION);
    let needs_exponent = || {
        cx.analysis.range(float).is_some_and(reaches_exponent)
            || ((may_be_tiny || reaches_exponent((low, high))) && !cx.assumes(Assumption::PlainNumbers, float))
    };
    // In `format("%f", x)` the verb decides how the float is spelled.
    if !parent.is_call("format") && needs_exponent() {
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
    if !cx.analysis.may_be_fraction(node) {
        return Digits::Exact;
    }
    match node.expression() {
        Expression::Parenthesised(inner) => digits(cx, inner),
        Expression::Negate(negation) => digits(cx, negation.inner()),
        Expression::Conditional(conditional) => worst(&mut conditional.branches().into_iter()),
        // In every release, `pow` and `log` round their arguments and compute with 64 bits.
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
        // The digits of `var.ratio` are known only if the tree gives it one value, such as `default = 0.5`.
        _ => match cx.analysis.range(node).filter(|_| cx.analysis.may_assume || !cx.value(node).has(Traits::OUTSIDE)) {
            Some((low, high)) if low == high && is_short_binary(low) => Digits::Exact,
            _ => Digits::Decimal,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        with_output("variable \"nodes\" { default = 3 }\nvariable \"zones\" { type = \"list\" }", expression)
    }

    #[test]
    fn keeps_whole_numbers() {
        old(PASS, &module("var.nodes * 2000000")).unchanged();
    }

    #[test]
    fn keeps_a_fraction_that_is_exact_in_binary() {
        old(PASS, &module("var.nodes / 4.0")).unchanged();
    }

    #[test]
    fn keeps_a_decimal_that_is_not_computed_with() {
        old(PASS, &module("0.1")).unchanged();
    }

    #[test]
    fn keeps_one_step_that_is_only_compared() {
        old(PASS, &module("1.0 / var.nodes > 1")).unchanged();
    }

    #[test]
    fn keeps_a_large_float_that_a_format_spells() {
        old(PASS, &module(r#"format("%f", 2000000.0)"#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("1.0 / var.nodes")).unchanged();
    }

    #[test]
    fn rounds_one_inexact_step() {
        old(PASS, &module("1.0 / var.nodes")).rewrites("1.0 / var.nodes", "pow(1.0 / var.nodes, 1)");
    }

    #[test]
    fn gives_a_million_its_exponent() {
        old(PASS, &module("max(2000000, 1)")).rewrites("max(2000000, 1)", r#"format("%g", max(2000000, 1))"#);
    }

    #[test]
    fn truncates_a_position() {
        old(PASS, &module("element(var.zones, var.nodes / 2.0)")).rewrites("var.nodes / 2.0", "floor(var.nodes / 2.0)");
    }

    #[test]
    fn reports_several_inexact_steps() {
        old(PASS, &module("0.1 + 0.2")).reports("digits");
        old(PASS, &module("floor(0.1 * var.nodes)")).reports("digits");
    }

    #[test]
    fn gives_a_tiny_quotient_its_exponent() {
        old(PASS, &module("1.0 / 65536")).rewrites("1.0 / 65536", r#"format("%g", 1.0 / 65536)"#);
    }

    #[test]
    fn takes_a_variable_to_stay_small_and_whole_only_by_assumption() {
        let largest = module("max(var.nodes, 1)");
        old(PASS, &largest).assuming(&[crate::Assumption::PlainNumbers]).unchanged();
        old(PASS, &largest).assuming_nothing().rewrites("max(var.nodes, 1)", r#"format("%g", max(var.nodes, 1))"#);
        old(PASS, &module("var.nodes * 3.0")).assuming_nothing().reports("digits");
    }

    #[test]
    fn rounds_down_the_logarithm_of_a_whole_number() {
        old(PASS, &module("element(var.zones, log(var.nodes, 2))"))
            .rewrites("log(var.nodes, 2)", "floor(log(var.nodes, 2))");
    }
}
