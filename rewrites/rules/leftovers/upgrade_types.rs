//! Corrects the types that `terraform 0.12upgrade` guessed wrong.

use crate::analysis::Within;
use crate::rules::prelude::*;
use crate::rules::shared::settings;

pub(crate) const PASS: Pass = Pass {
    name: "upgrade-types",
    scope: Scope::Any,
    run,
    explanation: "Corrects the types that `terraform 0.12upgrade` guessed wrong.

It typed every list `list(string)` and every map `map(string)`. That is corrected where the values or the
uses show otherwise.",
    example: r#"
variable "rules" {
  type    = list(string)
  default = [{ port = "80" }]
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for variable in cx.module.blocks(BlockKind::Variable).map(Node::from) {
        if let Some(constraint) = variable.argument("type").filter(|constraint| is_wrong(cx, variable, *constraint)) {
            let corrected = Edit::replace(constraint, cx.analysis.inferred_type(variable).to_string());
            let readers = cx.model.readers(variable).into_iter().filter(|_| constraint.name() == "list");
            cx.propose(Fix::new(AnyDialect, constraint, readers.filter_map(unwrap_collection).chain([corrected])));
        }
    }
}

fn is_wrong<'a>(cx: &Context<'_, 'a>, variable: Node<'a>, constraint: Node<'a>) -> bool {
    // A list in a caller's brackets is a leftover of its own, and no evidence.
    let (step, nested) = match constraint.text() {
        "list(string)" => (Within::Item, Kinds::MAP),
        "map(string)" => (Within::Key(None), Kinds::MAP | Kinds::SEQUENCE),
        _ => return false,
    };
    let default = variable.argument("default").map(|default| cx.value(default).member().seen).unwrap_or_default();
    default.intersects(Kinds::MAP | Kinds::SEQUENCE)
        || cx.analysis.supplied(variable).member().seen.intersects(nested)
        || (settings::may_be_fresh_from_upgrade(cx)
            && cx.analysis.variable_uses(variable, &[step]).intersects(Uses::BLOCK | Uses::COLLECTION))
}

/// Once its type is `any`, nothing shows that a variable in a `dynamic` block's brackets is the list itself.
fn unwrap_collection(reader: Reference<'_>) -> Option<Edit> {
    let brackets = reader
        .traversal
        .parent()
        .filter(|tuple| tuple.is(Kind::Tuple) && tuple.children().len() == 1 && reader.is_whole())?;
    let item = brackets.parent().filter(|item| item.is_item() && item.name() == "for_each")?;
    (item.owner()?.block_kind() == BlockKind::Dynamic).then(|| Edit::replace(brackets, reader.traversal))
}
