//! Rewrites `data.template_file.boot.rendered` as `local.boot`, and moves the data source's `depends_on` to the
//! resources that read it.

use std::collections::BTreeMap;

use super::Obstacle;
use crate::rules::prelude::*;

pub(super) fn follow<'a>(cx: &Context<'_, 'a>, address: Address<'a>, local: &str) -> Result<Vec<Edit>, Obstacle> {
    let mut dependencies =
        cx.module.top_level().filter_map(|block| block.argument("depends_on")).flat_map(Node::children);
    if !cx.asks_for(&crate::rules::core::unquote_references::PASS)
        && dependencies.any(|entry| entry.is(Kind::Quoted) && entry.name() == address.to_string())
    {
        return Err("a `depends_on` names it in quotes");
    }
    cx.module.references(address).iter().map(|reference| follow_one(cx, *reference, local)).collect()
}

fn follow_one<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, local: &str) -> Result<Edit, Obstacle> {
    let (node, local) = (reference.traversal, format!("local.{local}"));
    let Some(attribute) = reference.attribute() else {
        let is_length = node.parent().is_some_and(|call| call.is_call("length"));
        let is_dependency = node.section().is_some_and(|item| item.name() == "depends_on");
        return if is_length || is_dependency {
            Ok(Edit::replace(node, local))
        } else {
            Err("it is used as a whole object")
        };
    };
    let has_instances = cx.module.has_instances(reference.address);
    let is_splat = reference.is_splat();
    let text: Code = match reference.selector() {
        Some(_) if is_splat && !has_instances => format!("[{local}]").into(),
        Some(step) if step.is_numeric() && has_instances => format!("{local}[{}]", step.name()).into(),
        Some(step) if step.is_index() && has_instances => code![local, step],
        None if has_instances => format!("{local}[0]").into(),
        _ => local.into(),
    };
    let code = match attribute.name() {
        "rendered" => text,
        "id" if is_splat => code!["[for text in ", text, " : sha256(text)]"],
        "id" => Code::call("sha256", text),
        _ => return Err("its arguments are read back from it"),
    };
    Ok(Edit::span(node.tree, Span::new(node.start(), attribute.end()), code))
}

/// The dependencies that each resource gains. They are gathered first, since a resource that reads several templates
/// still has only one `depends_on`.
#[derive(Default)]
pub(super) struct Dependencies<'a> {
    /// Each resource with its new entries, by its place in the module's text.
    gained: BTreeMap<(usize, usize), (Node<'a>, Vec<&'a str>)>,
}

impl<'a> Dependencies<'a> {
    pub fn take_over(&mut self, cx: &Context<'_, 'a>, data: Node<'a>, address: Address<'a>) -> Result<(), Obstacle> {
        let Some(list) = data.argument("depends_on") else { return Ok(()) };
        // What the template refers to is a dependency of the local anyway.
        let is_implied = |entry: Node<'a>| {
            let mut used =
                data.descendants().filter(|node| !list.span().covers(node.span())).filter_map(Reference::new);
            used.any(|reference| reference.address.to_string() == entry.name())
        };
        let entries: Vec<&'a str> = list.children().filter(|entry| !is_implied(*entry)).map(Node::text).collect();
        let readers = || cx.module.references(address).iter().map(|reference| reference.traversal.top_level());
        if entries.is_empty() {
            return Ok(());
        }
        if !readers().all(|reader| matches!(reader.block_kind(), BlockKind::Resource | BlockKind::Output))
            || list.children().any(|entry| !entry.is(Kind::Traversal))
        {
            return Err("it has `depends_on`, which something that reads it cannot take over");
        }
        for reader in readers() {
            self.gained
                .entry((reader.tree.document, reader.start()))
                .or_insert((reader, Vec::new()))
                .1
                .extend(&entries);
        }
        Ok(())
    }

    pub fn propose(self, cx: &Context<'_, 'a>) {
        for (reader, mut entries) in self.gained.into_values() {
            let list = reader.argument("depends_on").filter(|list| list.is(Kind::Tuple));
            let own = Address::declared_by(reader).map(|address| address.to_string());
            entries.sort_unstable();
            entries.dedup();
            entries.retain(|entry| {
                own.as_deref() != Some(entry)
                    && !list.is_some_and(|list| list.children().any(|known| known.text() == *entry))
            });
            let added = entries.join(", ");
            cx.propose(Fix::new(
                AnyDialect,
                reader,
                (!entries.is_empty()).then(|| match list {
                    Some(list) => Edit::insert(
                        list.tree,
                        list.start() + 1,
                        if list.is_childless() { added } else { added + ", " },
                    ),
                    None => Edit::append_item(reader.value(), format!("\ndepends_on = [{added}]")),
                }),
            ));
        }
    }
}
