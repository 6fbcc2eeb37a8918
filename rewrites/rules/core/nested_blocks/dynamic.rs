//! Writes the `dynamic` block for a computed value.

use crate::rules::prelude::*;
use crate::schema::{BlockSchema, Member};

/// A block with more lines than this is no help to anyone. Some schemas nest without end.
const LONGEST: usize = 1000;

pub(super) fn block<'a>(
    cx: &Context<'_, 'a>,
    applies: Applies,
    item: Node<'a>,
    member: Option<&'static Member>,
    source: Node<'a>,
) -> Option<Code> {
    let value = cx.value(source);
    let (collection, element) = match value.may_be(Kinds::SEQUENCE) {
        true if value.is(Kinds::SEQUENCE) => (source.into(), value.item()),
        // Newer code may pass null to mean no block, and `var.disk[*]` is then an empty list.
        is_list if !cx.dialect().is_old() && !source.is(Kind::Tuple) => {
            let element = if is_list { value.item().or(&value.only(Kinds::MAP)) } else { value };
            (code![source.operand(Precedence::Term), "[*]"], element)
        }
        true => (code!["flatten([", source, "])"], value.item().or(&value.only(Kinds::MAP))),
        false => (code!["[", source, "]"], value),
    };
    let mut lines = Vec::new();
    let schema = member
        .and_then(|member| member.ty.object())
        .filter(|schema| !schema.members.is_empty() || member.is_some_and(|member| member.is_block));
    let is_written = schema.is_some_and(|schema| content(item.name(), schema, &element, &mut lines));
    if !is_written {
        cx.propose(Report::new(
            applies,
            item,
            format!(
                "`{}` is a block, so it can no longer be given a computed value; write a `dynamic` block for it",
                item.name()
            ),
        ));
    }
    is_written.then(|| {
        code![format!("dynamic \"{}\" {{\nfor_each = ", item.name()), collection, "\n\n", lines.join("\n"), "\n}"]
    })
}

/// Writes the `content` of the block named `name`, and says whether it stayed within bounds.
fn content(name: &str, schema: &'static BlockSchema, element: &Value, lines: &mut Vec<String>) -> bool {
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
            true => format!("{name}.value.{}", member.name),
            false => format!("lookup({name}.value, \"{}\", {fallback})", member.name),
        };
    lines.push("content {".into());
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
        if lines.len() > LONGEST || !content(member.name, inner, &inner_element, lines) {
            return false;
        }
        lines.push("}".into());
    }
    match lines.last_mut() {
        Some(opener) if opener == "content {" => opener.push('}'),
        _ => lines.push("}".into()),
    }
    true
}
