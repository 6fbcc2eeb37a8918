//! The checks that stand between every rule and code that a later release may have applied: no fix drops its values,
//! or reshapes what an allowed release of its provider accepts.

use crate::analysis::{Analysis, Dialect};
use crate::schema::Member;
use crate::syntax::views::BlockKind;
use crate::syntax::{Edit, Kind, Node, Piece, Span};

fn may_be_applied<'a>(analysis: &Analysis<'a>, origin: Node<'a>) -> bool {
    matches!(analysis.dialect(analysis.model.module_of(origin)), Dialect::New | Dialect::Unclear)
}

/// Whether a fix turns `labels { ... }` into `labels = { ... }`, or the reverse, because the schema of one release says
/// so, while another release that the module allows takes the code as it stands.
pub(super) fn reshapes_valid_code<'a>(analysis: &Analysis<'a>, item: Node<'a>, edits: &[Edit]) -> bool {
    if !item.is_item() || !may_be_applied(analysis, item) {
        return false;
    }
    let (head, is_block) = (Span::new(item.key().end(), item.value().start()), item.is(Kind::Block));
    let is_rejected = |member: &Member| if is_block { !member.takes_blocks() } else { member.is_block };
    edits.iter().any(|edit| edit.document == item.tree.document && edit.span.covers(head))
        && analysis.member(item).is_some_and(is_rejected)
        && {
            let forms = analysis.accepted_forms(item);
            if is_block { forms.block } else { forms.argument }
        }
}

/// If a fix would drop a value, the finding to give instead.
pub(super) fn dropped_value<'a>(analysis: &Analysis<'a>, origin: Node<'a>, edits: &[Edit]) -> Option<String> {
    let module = analysis.model.module_of(origin);
    if !may_be_applied(analysis, origin) {
        return None;
    }
    let mut replaced = edits.iter().flat_map(|edit| {
        let file = module.files.iter().find(|file| file.root.tree.document == edit.document);
        file.into_iter().flat_map(|file| items_within(file.root, edit.span))
    });
    let lost = replaced.find(|item| holds_a_value(*item) && !is_kept(*item, edits) && !is_overruled(*item, edits))?;
    Some(format!(
        "this rule would drop the value of `{}`, which a later release may have applied, so nothing was changed; \
         if `terraform validate` accepts the code, delete this TODO and write `# tflift-ignore: RULE` in its place",
        lost.name()
    ))
}

/// The arguments that lie wholly inside a span, unless their whole top-level block does.
fn items_within(root: Node<'_>, span: Span) -> impl Iterator<Item = Node<'_>> {
    let around = std::iter::successors(Some(root), move |node| {
        node.child_reaching(span.start).filter(|child| child.span().covers(span))
    });
    let holder =
        around.last().filter(|holder| *holder != root && !(holder.is_top_level() && span.covers(holder.span())));
    let first =
        holder.and_then(|holder| if holder.span() == span { Some(holder) } else { holder.child_reaching(span.start) });
    let covered =
        std::iter::successors(first, |node| node.next_sibling()).take_while(move |node| node.start() < span.end);
    covered.flat_map(Node::descendants).filter(move |node| node.is(Kind::Attribute) && span.covers(node.span()))
}

/// Whether an argument gives a value to a provider, a module or an expression. Terraform's own settings give none.
fn holds_a_value(item: Node<'_>) -> bool {
    use BlockKind::{Connection, Data, Lifecycle, Locals, Module, Output, Provider, Provisioner, Resource};
    let is_setting = item.section().is_some_and(|section| {
        matches!(section.block_kind(), Connection | Lifecycle | Provider | Provisioner)
            || matches!(section.name(), "alias" | "depends_on" | "providers" | "source" | "version")
    });
    let is_terraforms_own = item.top_level().first_label() == Some("terraform_remote_state");
    let is_empty = item.value().is(Kind::Null) || (item.value().is(Kind::Tuple) && item.value().is_childless());
    matches!(item.top_level_kind(), Data | Locals | Module | Output | Provider | Resource)
        && !is_setting
        && !is_terraforms_own
        && !is_empty
}

/// Whether the new code still has some of the argument's value.
fn is_kept(item: Node<'_>, edits: &[Edit]) -> bool {
    let value = item.value();
    let mut pieces = edits.iter().flat_map(|edit| edit.code.pieces.iter().map(move |piece| (edit.document, piece)));
    pieces.any(|(document, piece)| match piece {
        Piece::Source { span, .. } => {
            document == item.tree.document && span.start < value.end() && value.start() < span.end
        }
        Piece::Text(text) => text.contains(value.text()),
        Piece::EndOfHeredoc => false,
    })
}

/// Whether the same braces set the argument again, as in `{ a = 1, a = 2 }`, and that value stays.
fn is_overruled(item: Node<'_>, edits: &[Edit]) -> bool {
    let stays = |other: Node<'_>| !edits.iter().any(|edit| edit.span.covers(other.span())) || is_kept(other, edits);
    let mut siblings = item.parent().into_iter().flat_map(Node::items);
    siblings.any(|other| other != item && other.is_named(item.name()) && stays(other))
}
