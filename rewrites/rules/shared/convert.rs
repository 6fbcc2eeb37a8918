//! Writes out a conversion that 0.11 made by itself. Each gives `None` where none is needed.

use crate::analysis::Basis;
use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;

pub(in crate::rules) fn to_string<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Code> {
    match node.number() {
        Some(_) if !node.text().contains(['.', 'e', 'E']) => Some(strings::quote(&whole_text(node)).into()),
        Some(number) => Some(strings::quote(&number.to_string()).into()),
        None if node.is(Kind::Bool) => Some(strings::quote(node.text()).into()),
        None => cx.value(node).may_be(Kinds::NUMBER | Kinds::BOOL).then(|| Code::call("tostring", node)),
    }
}

/// The digits of a whole number. Reading `12345678901234567890` as an `f64` would lose the last ones.
fn whole_text(number: Node<'_>) -> String {
    let text: String = number.text().split_whitespace().collect();
    text.parse::<i128>().map_or(text, |value| value.to_string())
}

/// `flag ? 1 : 0`, for a bool where a number is wanted.
pub(in crate::rules) fn flag_to_number<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Code> {
    if node.is(Kind::Bool) {
        return Some(if node.text() == "true" { "1" } else { "0" }.into());
    }
    let value = cx.value(node);
    let condition = if value.seen.contains(Kinds::NUMBER) {
        Code::call("tostring", node)
    } else {
        node.operand(Precedence::Or).into()
    };
    let is_condition = || {
        variable_behind(cx, node)
            .is_some_and(|variable| cx.analysis.variable_uses(variable, &[]).contains(Uses::CONDITION))
    };
    // `variable "on" {}` has no value in the tree, but if it is a condition elsewhere it can only be 0 or 1.
    let is_unset = || {
        cx.era(node) == Era::Old
            && variable_behind(cx, node).is_some_and(|variable| cx.analysis.supplied(variable).is_nothing())
    };
    if !(value.is_switch() || (is_unset() && is_condition())) {
        return None;
    }
    let digit = Code::choice(condition, "1", "0");
    let may_be_larger = value.has(Traits::OUTSIDE) && !value.is(Kinds::BOOL) && !is_condition();
    if may_be_larger && !cx.assumes(Assumption::SwitchesStaySwitches, node) {
        return Some(code!["try(tonumber(", node, "), ", digit, ")"]);
    }
    Some(digit)
}

/// The variable that an expression is a plain reference to.
pub(in crate::rules) fn variable_behind<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Node<'a>> {
    let is_variable =
        |reference: &Reference<'_>| matches!(reference.address, Address::Variable(_)) && reference.is_whole();
    cx.model.declaration_of(Reference::new(node).filter(is_variable)?)
}

/// The types that an expression has with the values in the tree. For an untyped variable those are its values' types.
pub(in crate::rules) fn shown_kinds<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Kinds {
    match variable_behind(cx, node) {
        Some(variable) if variable.item("type").is_none() => cx.analysis.supplied(variable).kinds,
        _ => cx.value(node).kinds,
    }
}

/// Whether a number is never negative. If only its values in the tree say so, that is counted as an assumption.
pub(in crate::rules) fn is_never_negative<'a>(cx: &Context<'_, 'a>, number: Node<'a>, weakest: Basis) -> bool {
    let bounds = cx.analysis.bounds(number);
    bounds.certain().0 >= 0.0
        || (bounds.assumed().0 >= 0.0 && bounds.basis <= weakest && cx.assumes(Assumption::NotNegative, number))
}

pub(in crate::rules) fn to_number<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Code> {
    let value = cx.value(node);
    report_octal(cx, node, &value);
    match (node.literal(), value.range) {
        (Some(_), Some((number, _))) => Some(Code::from(number.to_string()).binding(Precedence::Unary)),
        _ => flag_to_number(cx, node).or_else(|| (!value.is(Kinds::NUMBER)).then(|| Code::call("tonumber", node))),
    }
}

pub(in crate::rules) fn report_octal<'a>(cx: &Context<'_, 'a>, node: Node<'a>, value: &Value) {
    if value.has(Traits::OCTAL) && cx.era(node) != Era::New {
        let message = "0.11 read text with a leading 0 or 0x as octal or hex; write the number without the prefix";
        cx.propose(Report::new(CannotWait, node, message));
    }
}

/// Whether the tree shows an expression to have this type. With `--assume-nothing`, a value of which it shows nothing,
/// such as a remote module's output, may have it too.
fn must_allow_for<'a>(cx: &Context<'_, 'a>, node: Node<'a>, kind: Kinds) -> bool {
    let value = cx.value(node);
    value.seen.contains(kind)
        || (!cx.analysis.may_assume && value.seen.is_empty() && value.may_be(kind) && cx.era(node) == Era::Old)
}

/// Makes a condition of a number, or of a spelling such as `True`.
pub(in crate::rules) fn to_condition<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Code> {
    let value = cx.value(node);
    if let Some(truth) = literal_truth(node).filter(|_| value.has(Traits::ODD_BOOL) || node.is(Kind::Number)) {
        return Some(truth.to_string().into());
    }
    // Newer code that has run may pass `"True"` on, and never reach the condition with it.
    if value.has(Traits::ODD_BOOL) && (cx.era(node) != Era::New || !is_in_use(cx)) {
        let truths = r#"["1", "t", "true"]"#;
        return Some(code!["contains(", truths, ", lower(", node, "))"]);
    }
    match must_allow_for(cx, node, Kinds::NUMBER) {
        true if value.is(Kinds::NUMBER) => {
            Some(code![node.operand(Precedence::Order), " != 0"].binding(Precedence::Equality))
        }
        // In newer code that has run, a number here comes from an entry or a branch that is never the condition.
        true => (cx.era(node) != Era::New || !is_in_use(cx)).then(|| Code::call("tostring", node)),
        false => None,
    }
}

pub(in crate::rules) fn to_bool<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Code> {
    if let Some(truth) = literal_truth(node) {
        return Some(truth.to_string().into());
    }
    let value = cx.value(node);
    match to_condition(cx, node) {
        Some(condition) if value.has(Traits::ODD_BOOL) || value.is(Kinds::NUMBER) => Some(condition),
        Some(text) => Some(Code::call("tobool", text)),
        None => (!value.is(Kinds::BOOL)).then(|| Code::call("tobool", node)),
    }
}

fn literal_truth(node: Node<'_>) -> Option<bool> {
    let text = if node.is(Kind::Number) { node.text().into() } else { node.literal()? };
    match text.to_lowercase().as_str() {
        "1" | "t" | "true" => Some(true),
        "0" | "f" | "false" => Some(false),
        _ => None,
    }
}

pub(in crate::rules) fn to_strings(list: Node<'_>) -> Code {
    code!["[for item in ", list.operand(Precedence::Or), " : tostring(item)]"]
}

pub(in crate::rules) fn to_map_of_strings(map: Node<'_>) -> Code {
    code!["{ for key, item in ", map.operand(Precedence::Or), " : key => tostring(item) }"]
}

/// Makes text of the bool in `c ? var.on : var.size` or `coalesce(var.on, var.size)`. Both were strings in 0.11,
/// and later releases reject a bool beside a number.
pub(in crate::rules) fn unify<'a>(cx: &Context<'_, 'a>, alternatives: impl Iterator<Item = Node<'a>> + Clone) {
    let seen = |kind| alternatives.clone().filter(move |node| must_allow_for(cx, *node, kind));
    let has_string = alternatives.clone().any(|node| cx.value(node).is(Kinds::STRING));
    let clash = seen(Kinds::BOOL).find(|bool| !has_string && seen(Kinds::NUMBER).any(|number| number != *bool));
    if let Some(bool) = clash.map(Node::unwrapped) {
        cx.propose(Fix::replace(OldMeaning, bool, Code::call("tostring", bool)));
    }
}

/// Drops the fraction of a float, toward zero.
pub(in crate::rules) fn truncate<'a>(cx: &Context<'_, 'a>, float: Node<'a>) {
    if !cx.value(float).has(Traits::FRACTION)
        && (!has_outside_operand(cx, float) || cx.assumes(Assumption::PlainNumbers, float))
    {
        return;
    }
    let operand = || float.operand(Precedence::Product);
    let whole = match float.number() {
        Some(number) => Code::from((number.trunc() + 0.0).to_string()).binding(Precedence::Unary),
        None if is_never_negative(cx, float, weakest_basis(cx, float)) => Code::call("floor", float),
        None => code!["floor(", operand(), " - ", operand(), " % 1)"],
    };
    cx.propose(Fix::replace(OldMeaning, float, whole));
}

/// Whether a float is computed from something such as `var.ratio`, which may be a fraction outside the tree.
pub(in crate::rules) fn has_outside_operand<'a>(cx: &Context<'_, 'a>, float: Node<'a>) -> bool {
    match OldType::of(float) {
        OldType::String => !float.is(Kind::Name) && cx.value(float).has(Traits::OUTSIDE),
        OldType::Float => float.children().any(|operand| has_outside_operand(cx, operand)),
        OldType::Int | OldType::Bool => false,
    }
}

/// How little it takes to assume that a number is not negative. For a count or a position, as in
/// `element(var.zones, var.n / 2)`, the tree need show no value of `var.n` at all.
pub(in crate::rules) fn weakest_basis<'a>(cx: &Context<'_, 'a>, number: Node<'a>) -> Basis {
    let is_count = number.wrapped().parent().is_some_and(|item| item.is_item() && item.is_named("count"));
    if is_count || cx.analysis.demand(number) == Some(Demand::Whole) { Basis::Unshown } else { Basis::Shown }
}
