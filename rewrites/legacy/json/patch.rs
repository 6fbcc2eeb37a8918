//! Writes the changes that the passes made to a JSON file's HCL spelling back into the JSON.

use super::{Json, JsonBlock, Part, blocks_of, inner_blocks, offset_in};
use crate::syntax::views::{Block, BlockKind};
use crate::syntax::{Format, Kind, Node, strings};

/// The JSON file with the differences between two trees of its shadow. Passes neither add nor
/// remove a JSON file's top-level blocks, so those pair up in order.
pub(crate) fn patch<'n>(file: &str, format: Format, before: Node<'n>, after: Node<'n>) -> Option<String> {
    let json = Json::parse(file.trim()).ok()?;
    if format == Format::Values {
        return Some(replaced(file, vec![(json.raw, patched(&json, before, after, Spelling::Literal))]));
    }
    let blocks: Vec<JsonBlock<'_, '_>> = json.parts.iter().flat_map(blocks_of).collect();
    if blocks.len() != after.children().len() {
        return None;
    }
    Some(with_blocks(file, &blocks, before.children().zip(after.children())))
}

/// The JSON text that holds these blocks, with the differences between each one's two nodes.
fn with_blocks<'n>(
    text: &str,
    blocks: &[JsonBlock<'_, '_>],
    nodes: impl Iterator<Item = (Node<'n>, Node<'n>)>,
) -> String {
    let mut replacements = Vec::new();
    for (block, (old, new)) in blocks.iter().zip(nodes) {
        let renamed = block.header[1..]
            .iter()
            .zip(labels(old).zip(labels(new)))
            .filter(|(_, (old, new))| old.name() != new.name());
        replacements.extend(renamed.map(|(label, (_, new))| (label.raw_key, quoted(new.name()))));
        let spelling = if old.block_kind() == BlockKind::Variable { Spelling::Literal } else { Spelling::Template };
        replacements.push((block.body.raw, patched(block.body, old.value(), new.value(), spelling)));
    }
    replacements.dedup();
    replaced(text, replacements)
}

/// How Terraform reads the strings at a place in a JSON file.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Template,
    Literal,
    /// As the source of an expression, without `${}`.
    Source,
}

impl Spelling {
    fn inside(self, item: Node<'_>) -> Self {
        use BlockKind::{Data, Module, Output, Resource, Variable};
        match (item.name(), item.owner_kind()) {
            ("type", Some(Variable))
            | ("depends_on" | "provider" | "providers", Some(Resource | Data | Module | Output)) => Self::Source,
            ("ignore_changes" | "configuration_aliases", _) => Self::Source,
            ("when" | "on_failure", _) if item.owner().is_some_and(is_inner_block) => Self::Source,
            ("description", Some(Output)) => Self::Literal,
            _ => self,
        }
    }
}

fn replaced(text: &str, replacements: Vec<(&str, String)>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (old, new) in replacements {
        result.extend([&text[copied..offset_in(text, old)], &new]);
        copied = offset_in(text, old) + old.len();
    }
    result + &text[copied..]
}

fn patched<'n>(json: &Json<'_>, before: Node<'n>, after: Node<'n>, spelling: Spelling) -> String {
    if before.text() == after.text() {
        return json.raw.to_owned();
    }
    if let Some(object) = json.sole_object().filter(|_| before.is_braces()) {
        return replaced(json.raw, vec![(object.raw, patched(object, before, after, spelling))]);
    }
    if before.is(Kind::Tuple) && after.is(Kind::Tuple) && json.parts.len() == after.children().len() {
        let elements = json.parts.iter().zip(before.children()).zip(after.children());
        return replaced(
            json.raw,
            elements.map(|((part, old), new)| (part.value.raw, patched(&part.value, old, new, spelling))).collect(),
        );
    }
    if !before.is_braces() || !after.is_braces() || json.parts.is_empty() {
        let new = encoded(after, spelling);
        let parsed = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
        return if parsed(&new) == parsed(json.raw) { json.raw.to_owned() } else { new };
    }
    patched_object(json, before, after, spelling)
}

fn is_inner_block(item: Node<'_>) -> bool {
    !item.is_top_level()
        && matches!(item.block_kind(), BlockKind::Provisioner | BlockKind::Backend)
        && item.is(Kind::Block)
}

fn patched_object<'n>(json: &Json<'_>, before: Node<'n>, after: Node<'n>, spelling: Spelling) -> String {
    let outer = before.parent().filter(|block| block.is_top_level() && block.is(Kind::Block)).map_or("", Node::name);
    let inner = |braces: Node<'n>| Vec::from_iter(braces.items().filter(|item| is_inner_block(*item)));
    let (old_blocks, new_blocks) = (inner(before), inner(after));
    let keeps_blocks = old_blocks.len() == new_blocks.len();
    // Each member with its first item. One `"provisioner"` can stand for several blocks.
    let mut items = before.items();
    let old: Vec<(&Part<'_>, Node<'n>)> = Vec::from_iter(json.parts.iter().filter_map(|part| {
        let first = items.next()?;
        items.by_ref().take(inner_blocks(outer, part).len().saturating_sub(1)).for_each(drop);
        Some((part, first))
    }));
    let value = |part: &Part<'_>, old: Node<'n>, new: Node<'n>| match old_blocks.iter().position(|block| *block == old)
    {
        Some(at) => {
            let nodes = old_blocks[at..].iter().copied().zip(new_blocks[at..].iter().copied());
            with_blocks(part.value.raw, &inner_blocks(outer, part), nodes)
        }
        None => patched(&part.value, old.value(), new.value(), spelling.inside(new)),
    };
    if keeps_blocks && before.items().map(Node::name).eq(after.items().map(Node::name)) {
        let mut pairs = before.items().zip(after.items());
        let values = old.iter().filter_map(|&(part, first)| {
            let (_, new) = pairs.find(|(item, _)| *item == first)?;
            Some((part.value.raw, value(part, first, new)))
        });
        return replaced(json.raw, values.collect());
    }
    // Members came or went: rebuild the object in its own style, keeping its comments.
    let comments = json.comments.iter().map(|text| format!("\"//\": {text}"));
    let members = after.items().filter_map(|new| {
        let found = match new_blocks.iter().position(|block| *block == new) {
            // A block that is not the first of its member is written with that one.
            Some(at) if keeps_blocks => Some(old.iter().find(|(_, first)| *first == old_blocks[at])?),
            _ => old.iter().find(|(_, old)| old.name() == new.name()).filter(|_| new.first_label().is_none()),
        };
        Some(found.map_or_else(
            || member(new, spelling),
            |&(part, old)| format!("{}: {}", part.raw_key, value(part, old, new)),
        ))
    });
    let inside = &json.raw[1..json.raw.len() - 1];
    let (lead, trail) = (&inside[..inside.len() - inside.trim_start().len()], &inside[inside.trim_end().len()..]);
    let separator = if lead.is_empty() { ", ".to_owned() } else { format!(",{lead}") };
    format!("{{{lead}{}{trail}}}", comments.chain(members).collect::<Vec<_>>().join(&separator))
}

fn labels(item: Node<'_>) -> impl DoubleEndedIterator<Item = Node<'_>> {
    item.as_block().into_iter().flat_map(Block::labels)
}

fn member(item: Node<'_>, spelling: Spelling) -> String {
    let value = encoded(item.value(), spelling.inside(item));
    let nested = labels(item).rev().fold(value, |inner, label| format!("{{{}: {inner}}}", quoted(label.name())));
    let key = if item.key().is(Kind::Name) { quoted(item.name()) } else { encoded(item.key(), spelling) };
    format!("{key}: {nested}")
}

fn encoded(node: Node<'_>, spelling: Spelling) -> String {
    let joined = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(", ");
    match node.kind() {
        Kind::Number | Kind::Bool | Kind::Null => node.text().to_owned(),
        Kind::Negate if node.number().is_some() => node.text().to_owned(),
        Kind::Tuple => format!("[{}]", joined(&mut node.children().map(|element| encoded(element, spelling)))),
        Kind::Object | Kind::Body => format!("{{{}}}", joined(&mut node.items().map(|item| member(item, spelling)))),
        Kind::Heredoc if let Some(text) = node.literal() => {
            let margin = strings::heredoc_margin(node);
            let unindented = |line: &str| -> String {
                line.chars().skip(if strings::is_blank_line(line) { 0 } else { margin }).collect()
            };
            let text: String = text.split_inclusive('\n').map(unindented).collect();
            quoted(&if spelling == Spelling::Template { strings::encode(&text, false, false) } else { text })
        }
        Kind::Quoted => {
            let parts = node.children().map(|part| match part.kind() {
                Kind::Text if spelling == Spelling::Template => strings::encode(&strings::decode(part), false, false),
                Kind::Text => strings::decode(part).into_owned(),
                _ => part.text().to_owned(),
            });
            quoted(&parts.collect::<String>())
        }
        _ if spelling == Spelling::Source => quoted(node.text()),
        _ => quoted(&format!("${{{}}}", node.text())),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
