//! Corrects the types that `terraform 0.12upgrade` guessed wrong.

use super::prelude::*;
use super::shared::settings;
use crate::module::Step;

pub(super) const PASS: Pass = Pass {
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
    for variable in cx.module.blocks("variable") {
        if let Some(constraint) = variable.argument("type").filter(|constraint| is_wrong(cx, variable, *constraint)) {
            let corrected = Edit::replace(constraint, cx.inferred_type(variable).to_string());
            let readers = cx.readers(variable).into_iter().filter(|_| constraint.name() == "list");
            cx.fix(constraint, readers.filter_map(|reader| unwrap_collection(reader.node)).chain([corrected]));
        }
    }
}

fn is_wrong<'a>(cx: &Context<'_, 'a>, variable: Node<'a>, constraint: Node<'a>) -> bool {
    // A list in a caller's brackets is a leftover of its own, and no evidence.
    let (step, nested) = match constraint.text() {
        "list(string)" => (Step::Item, Kinds::MAP),
        "map(string)" => (Step::Key(None), Kinds::MAP | Kinds::SEQUENCE),
        _ => return false,
    };
    let default = variable.argument("default").map(|default| cx.value(default).member().seen).unwrap_or_default();
    default.intersects(Kinds::MAP | Kinds::SEQUENCE)
        || cx.supplied(variable).member().seen.intersects(nested)
        || (settings::may_be_fresh_from_upgrade(cx)
            && cx.variable_uses(variable, &[step]).intersects(Uses::BLOCK | Uses::COLLECTION))
}

/// Once its type is `any`, nothing shows that a variable in a `dynamic` block's brackets is the list itself.
fn unwrap_collection(reader: Node<'_>) -> Option<Edit> {
    let brackets =
        reader.parent().filter(|tuple| tuple.is(Kind::Tuple) && tuple.get(1).is_none() && reader.get(2).is_none())?;
    let item = brackets.parent().filter(|item| item.is_item() && item.name() == "for_each")?;
    (item.owner()?.name() == "dynamic").then(|| Edit::replace(brackets, reader))
}
