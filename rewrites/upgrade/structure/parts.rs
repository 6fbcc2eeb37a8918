//! The `parts` of a `split`: a resource for each inline policy of a role, or for each ARN in a list.

use super::repetition::is_known_early;
use super::split::NewResource;
use super::written::{self, NewItem, lines};
use super::{Repetition, substituted, varies};
use crate::pass::prelude::*;
use crate::recipes::{Parts, Written};
use crate::upgrade::dynamic::{Dynamic, replacing};
use crate::upgrade::terms::{Bindings, Term};

/// `None` if one of them cannot be written. A list that is no literal has no parts that code could name.
pub(super) fn of<'a>(
    bindings: &Bindings<'_, '_, 'a>,
    parent: Node<'a>,
    parts: &Parts,
    taken: &[Node<'a>],
) -> Option<Vec<NewResource>> {
    let elements = |item: &Node<'a>| match item.value().unwrapped() {
        _ if item.is(Kind::Block) => vec![*item],
        list if list.is(Kind::Tuple) => list.children().collect(),
        _ => Vec::new(),
    };
    let (mut all, mut labels) = (Vec::new(), Vec::new());
    for element in taken.iter().flat_map(elements) {
        let Some((resource, key)) = part(bindings, parent, parts, element)? else { continue };
        all.push(resource);
        labels.push(label(&key));
    }
    let is_alone = all.len() == 1;
    for (at, resource) in all.iter_mut().enumerate().filter(|_| !is_alone) {
        let own = labels[at].clone().filter(|_| labels.iter().filter(|other| **other == labels[at]).count() == 1);
        resource.name = format!("{}_{}", resource.name, own.unwrap_or((at + 1).to_string()));
    }
    Some(all)
}

/// The resource and its key. `Some(None)` for an element that makes nothing, as `inline_policy {}` does.
fn part<'a>(
    bindings: &Bindings<'_, '_, 'a>,
    parent: Node<'a>,
    parts: &Parts,
    element: Node<'a>,
) -> Option<Option<(NewResource, Term<'a>)>> {
    let (cx, old @ Address::Resource(_, name)) = (bindings.cx, Address::declared_by(parent)?) else { return None };
    let is_block = element.is(Kind::Block);
    let dynamic =
        if is_block && element.block_kind() == BlockKind::Dynamic { Some(Dynamic::of(element)?) } else { None };
    let it = if is_block {
        Term::Body(vec![dynamic.map_or(element, |own| own.content).value()])
    } else {
        Term::Source(element)
    };
    let arguments = |bindings: &Bindings<'_, '_, 'a>| {
        let folded = parts.write.iter().filter_map(|item| match item {
            Written::Argument { name, value } => Some((name.as_str(), bindings.fold(value))),
            _ => None,
        });
        Term::map(folded)
    };
    let key =
        bindings.within(vec![("it".into(), it.clone())], |inner| inner.fold(&arguments(inner).attribute(&parts.key)));
    match bindings.fold(&Term::call("is_set", [key.clone()])).as_bool()? {
        true => {}
        // A block with a policy and no name got a generated one, which only the state knows.
        false => return (is_block && element.items().next().is_none()).then_some(None),
    }

    let (repetition, substitution) = match dynamic.map(|own| (own, own.as_switch())) {
        None => (Repetition::like(parent, None), Vec::new()),
        Some((own, Some((condition, _)))) => {
            let condition = condition.operand(Precedence::Or).filter(|code| is_known_early(cx, parent, code))?;
            (Repetition::like(parent, Some(condition)), own.lone_element(cx))
        }
        Some((own, None)) => for_each_block(cx, parent, own, key.code()?)?,
    };
    let new = Term::Code(format!("{old}{}", repetition.selector).into());
    let (body, import_id) = bindings.within(vec![("it".into(), it), ("new".into(), new)], |inner| {
        let (above, beside) = element.comments();
        let is_own =
            |comment: &Span| above.contains(comment) || beside.contains(comment) || element.span().covers(*comment);
        let mut items = written::items(inner, &parts.write, false)?;
        items.splice(..0, NewItem::remarks(inner.comments.claim(is_own)));
        let id = inner.within(vec![("part".into(), arguments(inner))], |own| own.fold(&parts.import_id));
        Some((substituted(lines(&items), &substitution), substituted(id.code()?, &substitution)))
    })?;
    Some(Some((NewResource { kind: parts.to.clone(), name: name.into(), repetition, body, import_id }, key)))
}

/// An instance for each block that a `dynamic` one makes, under its key. The parent must have at most one instance.
fn for_each_block<'a>(
    cx: &Context<'_, 'a>,
    parent: Node<'a>,
    dynamic: Dynamic<'a>,
    key: Code,
) -> Option<(Repetition, Vec<Edit>)> {
    let (selector, filter) = match parent.argument("count") {
        _ if parent.item("for_each").is_some() || varies(dynamic.for_each) => return None,
        None => ("", Code::default()),
        Some(count) => {
            let is_switch = |choice: &Conditional<'a>| choice.branches().map(Node::text) == ["1", "0"];
            ("[0]", code![" if ", count.unwrapped().as_conditional().filter(is_switch)?.condition()])
        }
    };
    if !is_known_early(cx, parent, &key) {
        return None;
    }
    let (iterator, first) = (dynamic.iterator, replacing(parent, "count", "index", "0"));
    let (value, reads) = match dynamic.reads_key() {
        true => {
            let both = format!("{{ key = {iterator}_key, value = {iterator} }}");
            (both, dynamic.replacing("each.value.key".into(), "each.value.value".into()))
        }
        false => (iterator.into(), dynamic.replacing(Code::default(), "each.value".into())),
    };
    let argument =
        substituted(code!["for_each = { ", dynamic.repeating(code![key, " => ", value, filter]), " }"], &first);
    Some((Repetition { argument: Some(argument), selector: selector.into(), substitution: first }, reads))
}

/// `read_only` for `"arn:aws:iam::aws:policy/read-only"`, and `logs` for `aws_iam_policy.logs.arn`.
fn label(key: &Term<'_>) -> Option<String> {
    let text = match key {
        Term::Source(node) if let Some(reference) = Reference::new(*node) => reference.name_step().name().to_owned(),
        _ => key.as_text()?.rsplit('/').next()?.to_owned(),
    };
    Some(text.to_lowercase().replace(|char: char| !char.is_ascii_alphanumeric(), "_"))
}
