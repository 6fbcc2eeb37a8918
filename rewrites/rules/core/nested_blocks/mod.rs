//! Writes each block as a block and each map as an argument, as the provider's schema says.

mod dynamic;
mod evidence;

use crate::rules::prelude::*;
use crate::schema::Member;

pub(crate) const PASS: Pass = Pass {
    name: "nested-blocks",
    scope: Scope::Any,
    run,
    explanation: "Writes each block as a block and each map as an argument, as the provider's schema says.

0.11 took either spelling for both. A map, or a list of maps, that is given to a block type becomes
blocks. A computed value becomes a `dynamic` block, or a plain one if it is a reference to one map. Newer code
is changed only where every release that it allows rejects it.

With no schema, the module's own text decides: a key such as `Name` shows a map, and a repeat or a list inside
shows a block. Braces that could be either stay as they are, and a note lists them; `terraform validate` names
any that are wrong. A computed list of maps is nearly always meant for a block type, and gets a finding.
`--schema` settles both.",
    example: r#"
variable "network" {
  type = "list"
}

resource "aws_lambda_function" "sweep" {
  vpc_config = "${var.network}"

  environment = [{
    variables {
      MODE = "batch"
    }
  }]
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let evidence = evidence::Evidence::default();
    for block in cx.module.top_level().filter(|block| block.value().is_braces()) {
        if block.is(Kind::Attribute) {
            drop_equals(cx, AnyDialect, block);
        }
        match block.block_kind() {
            BlockKind::Locals | BlockKind::Module => block
                .items()
                .filter(|item| item.block_kind() != BlockKind::Lifecycle)
                .for_each(|item| add_equals(cx, AnyDialect, item)),
            _ => visit(cx, AnyDialect, block, &evidence),
        }
    }
    evidence.note_what_is_open(cx);
}

/// Looks at the items of something that is a block, or is becoming one.
fn visit<'a>(cx: &Context<'_, 'a>, applies: Applies, braces: Node<'a>, evidence: &evidence::Evidence<'a>) {
    for item in braces.items() {
        let member = cx.analysis.member(item);
        // Without a schema, `disk = {}` is only rewritten while the module is still known to be written for 0.11.
        let applies = if member.is_none() && item.first_label().is_none() { CannotWait } else { applies };
        reshape(cx, applies, item, member, evidence);
    }
}

fn reshape<'a>(
    cx: &Context<'_, 'a>,
    applies: Applies,
    item: Node<'a>,
    member: Option<&'static Member>,
    evidence: &evidence::Evidence<'a>,
) {
    let is_block = match member {
        _ if item.first_label().is_some() => Some(true),
        Some(member) => Some(member.takes_blocks()),
        None => evidence.is_block(cx, item),
    };
    match (is_block, item.kind()) {
        (Some(false), Kind::Block) if member.is_some_and(Member::holds_objects) => {
            let name = item.name();
            cx.propose(Report::new(
                applies,
                item,
                format!(
                    "this release of the provider takes `{name}` as a list of objects; write `{name} = [{{ ... }}]`"
                ),
            ));
        }
        (Some(false), _) => add_equals(cx, applies, item),
        (_, Kind::Block) => visit(cx, applies, item, evidence),
        (Some(true), _) if member.is_none_or(|member| needs_blocks(cx, item.value(), member)) => {
            to_blocks(cx, applies, item, member).into_iter().for_each(|literal| visit(cx, applies, literal, evidence));
        }
        _ => {}
    }
}

fn add_equals<'a>(cx: &Context<'_, 'a>, applies: Applies, item: Node<'a>) {
    if item.is(Kind::Block) && item.first_label().is_none() {
        cx.propose(Fix::new(
            applies,
            item,
            [Edit::span(item.tree, Span::new(item.key().end(), item.value().start()), " = ").laid_out()],
        ));
    }
}

fn drop_equals<'a>(cx: &Context<'_, 'a>, applies: Applies, item: Node<'a>) {
    cx.propose(Fix::new(
        applies,
        item,
        [Edit::span(item.tree, Span::new(item.key().end(), item.value().start()), " ").laid_out()],
    ));
}

/// Whether `name = value` has to become blocks. A security group's `ingress` is an attribute that may be written as
/// blocks, so `ingress = [{ ... }]` can stay, but only if each object has every key of the schema.
fn needs_blocks<'a>(cx: &Context<'_, 'a>, value: Node<'a>, member: &Member) -> bool {
    let Some(object) = member.ty.object().filter(|_| !member.is_block) else { return true };
    if value.is(Kind::Null) || (value.is(Kind::Tuple) && value.is_childless()) {
        return false;
    }
    let given = cx.value(value);
    let element = if given.is(Kinds::MAP) { given.clone() } else { given.item() };
    let has = |name: &str| element.entries().iter().any(|entry| *entry.key == *name && entry.always);
    let is_complete = object.members.iter().all(|member| has(member.name));
    let is_closed = element.is(Kinds::MAP) && element.other_entry().is_nothing();
    given.is(Kinds::MAP)
        || (!is_complete && (is_closed || matches!(cx.dialect(), Dialect::Old | Dialect::HalfMigrated)))
}

/// A map whose keys can be the names of arguments.
fn is_literal(node: Node<'_>) -> bool {
    node.is(Kind::Object) && node.items().all(|item| strings::is_identifier(item.name()))
}

/// Rewrites an attribute as blocks, and returns the literal maps that became their bodies.
fn to_blocks<'a>(
    cx: &Context<'_, 'a>,
    applies: Applies,
    item: Node<'a>,
    member: Option<&'static Member>,
) -> Vec<Node<'a>> {
    let value = item.value();
    let lists = value.call_of("concat").map_or(vec![value], |concat| concat.arguments().collect());
    let parts: Vec<Node<'a>> = lists
        .into_iter()
        .flat_map(|list| if list.is(Kind::Tuple) { list.children().collect() } else { vec![list] })
        .collect();
    let literals: Vec<Node<'a>> = parts.iter().copied().filter(|part| is_literal(*part)).collect();
    // JSON spells blocks and maps alike.
    let is_json = cx.model.file_of(item).is_json;
    if is_json && literals.len() == parts.len() {
        return literals;
    }
    if is_literal(value) {
        drop_equals(cx, applies, item);
    } else if parts.is_empty() || value.is(Kind::Null) {
        cx.propose(Fix::new(applies, item, [Edit::remove(item)]));
    } else if (literals.is_empty() && !parts.iter().all(|part| dynamic::is_one_map(cx, *part)))
        || is_json
        || parts == [value]
    {
        if let Some(block) = dynamic::block(cx, applies, item, member, value) {
            cx.propose(Fix::new(applies, item, [Edit::replace(item, block)].into_iter().chain(set_apart(cx, item))));
        }
        return Vec::new();
    } else {
        let block = |part: Node<'a>| {
            if is_literal(part) {
                Some(code![item.name(), " ", part])
            } else {
                dynamic::block(cx, applies, item, member, part)
            }
        };
        let Some(blocks) = parts.iter().map(|part| block(*part)).collect::<Option<Vec<Code>>>() else {
            return Vec::new();
        };
        let edit = Edit::replace(item, with_comments(item, &parts, blocks)).laid_out();
        cx.propose(Fix::new(
            applies,
            item,
            [edit].into_iter().chain(set_apart(cx, item).filter(|_| literals.is_empty())),
        ));
    }
    literals
}

/// Blank lines between a new block and the arguments that it stood among.
fn set_apart<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> impl Iterator<Item = Edit> {
    let tree = item.tree;

    // If the item above becomes a block too, its own fix adds the blank line between the two.
    let above = item.previous_sibling().filter(|above| !cx.analysis.member(*above).is_some_and(Member::takes_blocks));
    let above = above.map(|above| Span::new(above.end(), item.start()));
    let below = item.next_sibling().map(|below| Span::new(item.end(), below.start()));
    let gaps = above.into_iter().chain(below).filter(|gap| tree.slice(*gap).trim_end_matches([' ', '\t']) == "\n");
    gaps.map(|gap| Edit::insert(tree, gap.start + 1, "\n"))
}

/// The blocks one under another, with the comments and blank lines that stood between their parts.
fn with_comments(item: Node<'_>, parts: &[Node<'_>], blocks: Vec<Code>) -> Code {
    let tree = item.tree;
    let mut pieces: Vec<(Span, Code, bool)> =
        parts.iter().zip(blocks).map(|(part, block)| (part.span(), block, false)).collect();
    let starts = std::iter::once(item.start()).chain(parts.iter().map(|part| part.end()));
    let gaps = starts.zip(parts.iter().map(|part| part.start()).chain([item.end()]));
    let comments = gaps.flat_map(|(start, end)| tree.comments_in(Span::new(start, end)));
    pieces.extend(comments.map(|comment| (*comment, (*comment).into(), true)));
    pieces.sort_by_key(|(span, ..)| span.start);
    let (mut code, mut previous) = (Code::default(), None);
    for (span, piece, is_comment) in pieces {
        let gap = previous.replace(span.end).map(|end| &tree.text[end..span.start]);
        code.push(match gap {
            None => "",
            Some(gap) if is_comment && !gap.contains('\n') => " ",
            Some(gap) if gap.split_inclusive('\n').skip(1).any(strings::is_blank_line) => "\n\n",
            Some(_) => "\n",
        });
        code.push(piece);
    }
    // Whatever follows on the line must not end up in a comment.
    let ends_in_comment = previous > parts.last().map(|part| part.end());
    if ends_in_comment && !tree.text[item.end()..].starts_with('\n') { code![code, "\n"] } else { code }
}

#[cfg(test)]
mod tests;
