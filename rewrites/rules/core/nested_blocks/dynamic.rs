//! Writes the block for a computed value: a `dynamic` block for a list, and a plain one for a reference to one map.

use crate::rules::prelude::*;
use crate::schema::{BlockSchema, Member};

/// A block with more lines than this is no help to anyone. Some schemas nest without end.
const LONGEST: usize = 1000;

/// Whether an expression is a reference, short enough to repeat for each argument, to what is always exactly one map.
/// In newer code it could also be null, for no block.
pub(super) fn is_one_map<'a>(cx: &Context<'_, 'a>, source: Node<'a>) -> bool {
    let is_name = source.as_traversal().is_some_and(|name| name.root_name().is_some()) && !source.is_multiline();
    is_name && cx.dialect().is_old() && cx.value(source).is(Kinds::MAP)
}

pub(super) fn block<'a>(
    cx: &Context<'_, 'a>,
    applies: Applies,
    item: Node<'a>,
    member: Option<&'static Member>,
    source: Node<'a>,
) -> Option<Code> {
    let name = item.name();
    let schema = member
        .and_then(|member| member.ty.object())
        .filter(|schema| !schema.members.is_empty() || member.is_some_and(|member| member.is_block));
    let code = schema.and_then(|schema| {
        let mut lines = Vec::new();
        if is_one_map(cx, source) {
            return body(name, source.text(), schema, &cx.value(source), &mut lines).then(|| lines.join("\n").into());
        }
        let (collection, element) = collection(cx, source);
        body("content", &format!("{name}.value"), schema, &element, &mut lines)
            .then(|| code![format!("dynamic \"{name}\" {{\nfor_each = "), collection, "\n\n", lines.join("\n"), "\n}"])
    });
    if code.is_none() {
        let message = format!("`{name}` is a block, which takes no computed value; write a `dynamic` block for it");
        cx.propose(Report::new(applies, item, message));
    }
    code
}

/// The list for `for_each`, and what is known of its elements.
fn collection<'a>(cx: &Context<'_, 'a>, source: Node<'a>) -> (Code, Value) {
    let value = cx.value(source);
    match value.may_be(Kinds::SEQUENCE) {
        true if value.is(Kinds::SEQUENCE) => (source.into(), value.item()),
        // Newer code may pass null to mean no block, and `var.disk[*]` is then an empty list.
        is_list if !cx.dialect().is_old() && !source.is(Kind::Tuple) => {
            let element = if is_list { value.item().or(&value.only(Kinds::MAP)) } else { value };
            (code![source.operand(Precedence::Term), "[*]"], element)
        }
        true => (code!["flatten([", source, "])"], value.item().or(&value.only(Kinds::MAP))),
        false => (code!["[", source, "]"], value),
    }
}

/// Writes a block named `name` whose arguments come from the expression `map`, and says whether it stayed within bounds.
fn body(name: &str, map: &str, schema: &'static BlockSchema, element: &Value, lines: &mut Vec<String>) -> bool {
    let is_closed = element.is(Kinds::MAP) && element.other_entry().is_nothing();
    let entry = |member: &Member| element.entries().iter().find(|entry| *entry.key == *member.name);
    let members = || {
        schema
            .members
            .iter()
            .filter(|member| !member.read_only && (!is_closed || member.required || entry(member).is_some()))
    };
    let read =
        |member: &Member, fallback: &str| match member.required || entry(member).is_some_and(|entry| entry.always) {
            true => format!("{map}.{}", member.name),
            false => format!("lookup({map}, \"{}\", {fallback})", member.name),
        };
    let opened = lines.len();
    lines.push(format!("{name} {{"));
    lines.extend(
        members()
            .filter(|member| !member.takes_blocks())
            .map(|member| format!("{} = {}", member.name, read(member, "null"))),
    );
    // A map of strings holds no blocks, and `lookup` would reject a list as its default.
    let is_flat = element.has(Traits::UNIFORM) && element.entry(None).is(Kinds::SCALAR);
    let blocks = members().filter(|member| member.takes_blocks() && !is_flat);
    for (member, inner) in blocks.filter_map(|member| Some((member, member.ty.object()?))) {
        let value = if entry(member).is_some() { element.entry(Some(member.name)) } else { Value::unknown() };
        // For a block, 0.11 took `{ ... }` as well as `[{ ... }]`.
        let is_list = value.is(Kinds::SEQUENCE) && !value.has(Traits::OUTSIDE);
        let collection = if is_list { read(member, "[]") } else { format!("flatten([{}])", read(member, "[]")) };
        let gap = if lines.last().is_some_and(|line| line.ends_with('{')) { "" } else { "\n" };
        lines.push(format!("{gap}dynamic \"{}\" {{\nfor_each = {collection}\n", member.name));
        let inner_element = if value.is(Kinds::MAP) { value } else { value.item() };
        if lines.len() > LONGEST || !body("content", &format!("{}.value", member.name), inner, &inner_element, lines) {
            return false;
        }
        lines.push("}".into());
    }
    if lines.len() == opened + 1 {
        lines[opened].push('}');
    } else {
        lines.push("}".into());
    }
    true
}
