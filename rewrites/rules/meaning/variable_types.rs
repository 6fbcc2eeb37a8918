//! Gives an untyped variable the type that it had in 0.11, where that matters.

use crate::analysis::Within;
use crate::rules::prelude::*;
use crate::schema::Type;

pub(crate) const PASS: Pass = Pass {
    name: "variable-types",
    scope: Scope::Meaning,
    run,
    explanation: "Gives an untyped variable the type that it had in 0.11, where that matters.

Every scalar variable was a string, whoever set it. It now keeps the type of each caller's value, and
`-var` gives a string, so one that is compared, searched for or encoded gets `type = string`. A root
module's list or map also needs a type, or `-var` would be read as text.",
    example: r#"
variable "port" {
  default = 443
}

output "scheme" {
  value = "${var.port == 443 ? "https" : "http"}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // Where the dialect is unclear, the uses are reported instead.
    for variable in cx.module.blocks(BlockKind::Variable).filter(|variable| cx.era(*variable) == Era::Old) {
        let Some(address) = Address::declared_by(variable) else { continue };
        if cx.module.argument(address, "type").is_some() || cx.module.declaration(address) != Some(variable.node()) {
            continue;
        }
        if let Some(ty) = needed_type(cx, variable.node()) {
            let argument = format!("type = {ty}");
            let edit = match variable.item("description").filter(|description| description.previous_sibling().is_none())
            {
                Some(description) => Edit::add_after(description, argument),
                None => Edit::prepend_item(variable.value(), argument),
            };
            cx.propose(Fix::new(OldMeaning, variable, [edit]));
        }
    }
}

fn needed_type<'a>(cx: &Context<'_, 'a>, variable: Node<'a>) -> Option<Type> {
    let (declared, supplied) = (cx.analysis.declared_type(variable), cx.analysis.supplied(variable));
    let step = if declared.is_map() { Some(Within::Key(None)) } else { declared.element().map(|_| Within::Item) };
    let uses = cx.analysis.variable_uses(variable, step.as_slice());
    // A number is no longer a condition, but its text is.
    let is_digit_condition = uses.contains(Uses::CONDITION) && supplied.leaves().seen.contains(Kinds::NUMBER);
    let matters = uses.intersects(Uses::COMPARED | Uses::TYPED) || is_digit_condition;
    if step.is_none() {
        let is_scalar = Kinds::SCALAR.contains(supplied.seen) && (cx.dialect().is_old() || !supplied.is_nothing());
        return (matters && is_scalar && !uses.contains(Uses::COLLECTION)).then_some(Type::STRING);
    }
    let inferred = cx.analysis.inferred_type(variable);
    let takes_options = cx.module.may_be_root() && !cx.module.is_published();
    (takes_options || (matters && !inferred.has_any())).then_some(inferred)
}
