//! Rewrites blocks as the object or the list of objects that the target wants, as helm 3 does for `set { ... }`.

use rustc_hash::FxHashSet;

use super::sites::{Site, Upgraded, items_named};
use super::structure::with_edits_inside;
use crate::analysis::member_name;
use crate::pass::prelude::*;
use crate::schema::{BlockSchema, Member};

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    let Some(schema) = upgraded.upgrade.target.get(&upgraded.key).filter(|_| !cx.model.file_of(upgraded.block).is_json)
    else {
        return;
    };
    for (origin, edits) in fixes(upgraded.block.value(), schema) {
        cx.propose(Fix::new(AnyDialect, origin, edits));
    }
}

/// For each name between these braces, or in a block there, whose blocks have to become an argument.
fn fixes<'a>(braces: Node<'a>, schema: &'static BlockSchema) -> Vec<(Node<'a>, Vec<Edit>)> {
    let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
    for item in braces.items().filter(|item| item.is(Kind::Block)) {
        let Some(member) = schema.get(member_name(item)).filter(|member| !member.read_only) else { continue };
        if member.takes_blocks() {
            let inner = member
                .ty
                .object()
                .into_iter()
                .flat_map(|inner| Site::inside(item).into_iter().map(move |site| (site, inner)));
            all.extend(inner.flat_map(|(site, inner)| fixes(site.braces, inner)));
        } else if seen.insert(member.name) {
            let blocks: Vec<_> = items_named(braces, member.name).collect();
            let replacement = value(&blocks, member)
                .map(|value| Edit::span(item.tree, item.span(), code![member.name, " = ", value]).laid_out());
            all.extend(replacement.map(|first| {
                (item, std::iter::once(first).chain(blocks[1..].iter().map(|block| Edit::remove(*block))).collect())
            }));
        }
    }
    all
}

fn value(blocks: &[Node<'_>], member: &'static Member) -> Option<Code> {
    let is_dynamic = |block: &Node<'_>| block.block_kind() == BlockKind::Dynamic;
    if blocks.iter().any(|block| !block.is(Kind::Block)) || (member.ty.object().is_none() && !member.ty.is_map()) {
        return None;
    }
    match (member.holds_objects(), blocks) {
        (false, [only]) if is_dynamic(only) => Some(Code::call("one", comprehension(*only, member)?)),
        (false, [only]) => Some(object(only.value(), member, Vec::new())),
        (false, _) => None,
        (true, _) => {
            let list = |run: &[Node<'_>]| match run {
                [only] if is_dynamic(only) => comprehension(*only, member),
                _ => {
                    let objects = run.iter().map(|block| object(block.value(), member, Vec::new()));
                    Some(code!["[\n", Code::join(objects, ",\n"), ",\n]"])
                }
            };
            let lists =
                blocks.chunk_by(|a, b| !is_dynamic(a) && !is_dynamic(b)).map(list).collect::<Option<Vec<_>>>()?;
            Some(if lists.len() == 1 {
                Code::join(lists, "")
            } else {
                code!["concat(\n", Code::join(lists, ",\n"), ",\n)"]
            })
        }
    }
}

/// A block's body is an object as it stands, once the blocks in it are arguments too.
fn object(braces: Node<'_>, member: &'static Member, renames: Vec<Edit>) -> Code {
    let inner = member.ty.object().map(|schema| fixes(braces, schema)).unwrap_or_default();
    let edits: Vec<Edit> = inner.into_iter().flat_map(|(_, edits)| edits).chain(renames).collect();
    with_edits_inside(braces.span().into(), &edits)
}

/// `[for set in var.values : { name = set.name }]`, for `dynamic "set"` whose content reads `set.value.name`.
fn comprehension(dynamic: Node<'_>, member: &'static Member) -> Option<Code> {
    let (collection, content) = (dynamic.argument("for_each")?, dynamic.argument("content")?);
    let iterator = dynamic.argument("iterator").map_or(member.name, Node::name);
    let (key, mut reads_key, mut renames) = (format!("{iterator}_key"), false, Vec::new());
    for read in content.descendants().filter_map(Node::as_traversal).filter(|read| read.root_name() == Some(iterator)) {
        let step = read.first_step().filter(|step| matches!(step.dotted_name(), Some("key" | "value")))?;
        reads_key |= step.is_named("key");
        renames.push(Edit::span(read.tree, step.span_through(), if step.is_named("key") { &key } else { iterator }));
    }
    let names = if reads_key { format!("{key}, {iterator}") } else { iterator.into() };
    Some(code![
        "[for ",
        names,
        " in ",
        collection.operand(Precedence::Or),
        " : ",
        object(content, member, renames),
        "]"
    ])
}
