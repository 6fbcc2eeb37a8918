//! Writes out a conversion that 0.11 made by itself. Each gives `None` where none is needed.

use crate::rules::prelude::*;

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
    (value.is_switch() || is_unset_flag(cx, node)).then(|| Code::choice(condition, "1", "0"))
}

/// A variable that the tree gives no value, and whose name or other uses show it to be a switch.
fn is_unset_flag<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> bool {
    let Some(reference @ Reference { address: Address::Variable(name), .. }) = Reference::new(node) else {
        return false;
    };
    let is_named_so = name.split(['_', '-']).any(|word| matches!(word, "enable" | "enabled" | "create"))
        && !name.split(['_', '-']).any(|word| matches!(word, "count" | "number" | "num" | "timeout"));
    cx.model.declaration_of(reference).is_some_and(|variable| {
        reference.is_whole()
            && cx.era(node) == Era::Old
            && cx.analysis.supplied(variable).is_nothing()
            && (is_named_so || cx.analysis.variable_uses(variable, &[]).contains(Uses::CONDITION))
    })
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
        let message = "this can be text with a leading 0 or 0x, which 0.11 read as octal or hex where it wanted a number \
                       and later releases do not; write the number that is meant without the prefix";
        cx.propose(Report::new(CannotWait, node, message));
    }
}

/// Makes a condition of a number, or of a spelling such as `True`.
pub(in crate::rules) fn to_condition<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Code> {
    let value = cx.value(node);
    if let Some(truth) = literal_truth(node).filter(|_| value.has(Traits::ODD_BOOL) || node.is(Kind::Number)) {
        return Some(truth.to_string().into());
    }
    if value.has(Traits::ODD_BOOL) {
        let truths = r#"["1", "t", "true"]"#;
        return Some(code!["contains(", truths, ", lower(", node, "))"]);
    }
    match value.seen.contains(Kinds::NUMBER) {
        true if value.is(Kinds::NUMBER) => {
            Some(code![node.operand(Precedence::Order), " != 0"].binding(Precedence::Equality))
        }
        true => Some(Code::call("tostring", node)),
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
    let seen = |kind| alternatives.clone().filter(move |node| cx.value(*node).seen.contains(kind));
    let has_string = alternatives.clone().any(|node| cx.value(node).is(Kinds::STRING));
    let clash = seen(Kinds::BOOL).find(|bool| !has_string && seen(Kinds::NUMBER).any(|number| number != *bool));
    if let Some(bool) = clash.map(Node::unwrapped) {
        cx.propose(Fix::replace(OldMeaning, bool, Code::call("tostring", bool)));
    }
}

/// Drops the fraction of a float, toward zero.
pub(in crate::rules) fn truncate<'a>(cx: &Context<'_, 'a>, float: Node<'a>) {
    if !cx.value(float).has(Traits::FRACTION) {
        return;
    }
    let operand = || float.operand(Precedence::Product);
    let whole = match (float.number(), cx.analysis.range(float)) {
        (Some(number), _) => Code::from((number.trunc() + 0.0).to_string()).binding(Precedence::Unary),
        (_, Some((low, _))) if low < 0.0 => code!["floor(", operand(), " - ", operand(), " % 1)"],
        _ => Code::call("floor", float),
    };
    cx.propose(Fix::replace(OldMeaning, float, whole));
}
