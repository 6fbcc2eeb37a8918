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
    let flips = |edit: &Edit| {
        edit.document == item.tree.document && edit.span.covers(head) && writes_an_argument(edit) == Some(is_block)
    };
    // A list of objects can be written either way, and has to become blocks if an object leaves a key out.
    let takes_either = |member: &Member| member.takes_blocks() && !member.is_block;
    if !edits.iter().any(flips) || analysis.member(item).is_some_and(takes_either) {
        return false;
    }
    let forms = analysis.accepted_forms(item);
    if is_block { forms.block } else { forms.argument }
}

/// Whether an edit that replaces what follows an item's name writes an `=` there. A removal writes neither form.
fn writes_an_argument(edit: &Edit) -> Option<bool> {
    let texts =
        edit.code.pieces.iter().filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None });
    let first_sign = texts.flat_map(|text| text.chars()).find(|sign| matches!(sign, '=' | '{'));
    (!edit.code.pieces.is_empty()).then_some(first_sign == Some('='))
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

#[cfg(test)]
mod tests {
    use crate::engine::tests::run_pass;
    use crate::pass::{Applies, Context, Fix};
    use crate::syntax::{Edit, Node, Span};

    const LOCK: (&str, &str) = ("/.terraform.lock.hcl", "");
    const LABELS: &str = "resource \"docker_volume\" \"a\" {\n  labels {\n    label = \"team\"\n  }\n}\n";

    fn labels<'a>(cx: &Context<'_, 'a>) -> Node<'a> {
        cx.module.top_level().find_map(|block| block.item("labels")).unwrap()
    }

    fn remove_labels(cx: &Context<'_, '_>) {
        cx.propose(Fix::new(Applies::AnyDialect, labels(cx), [Edit::remove(labels(cx))]));
    }

    fn make_labels_a_map(cx: &Context<'_, '_>) {
        let item = labels(cx);
        cx.propose(Fix::new(
            Applies::AnyDialect,
            item,
            [Edit::span(item.tree, Span::new(item.key().end(), item.value().start()), " = ")],
        ));
    }

    #[test]
    fn a_rule_may_drop_a_value_from_0_11_code() {
        let migration = run_pass(remove_labels, &[("/main.tf", LABELS)]);
        assert!(migration.findings.is_empty() && !migration.changes[0].after.contains("team"));
    }

    #[test]
    fn a_rule_may_move_a_value_in_newer_code() {
        let migration = run_pass(
            |cx| cx.propose(Fix::replace(Applies::AnyDialect, labels(cx), labels(cx).item("label").unwrap())),
            &[("/main.tf", LABELS), LOCK],
        );
        assert!(migration.findings.is_empty() && !migration.changes[0].after.contains("labels"));
    }

    #[test]
    fn a_rule_that_would_drop_a_value_from_newer_code_gives_a_finding_instead() {
        let migration = run_pass(remove_labels, &[("/main.tf", LABELS), LOCK]);
        assert!(migration.findings[0].message.contains("drop the value of `label`"));
        assert!(migration.changes[0].after.contains("team"));
    }

    #[test]
    fn a_rule_may_reshape_what_no_allowed_release_accepts() {
        let pinned = format!("{LABELS}provider \"docker\" {{\n  version = \"2.5.0\"\n}}\n");
        assert!(run_pass(make_labels_a_map, &[("/main.tf", &pinned), LOCK]).changes[0].after.contains("labels = {"));
    }

    #[test]
    fn no_rule_reshapes_what_one_allowed_release_accepts() {
        let pinned = format!("{LABELS}provider \"docker\" {{\n  version = \">= 2.5.0\"\n}}\n");
        assert!(run_pass(make_labels_a_map, &[("/main.tf", &pinned), LOCK]).changes.is_empty());
    }
}
