//! Lets a `for_each` go on taking a sensitive value, for target 1.

use crate::model::flow::Goal;
use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::rules::shared::settings;

pub(crate) const PASS: Pass = Pass {
    name: "sensitive-for-each",
    scope: Scope::Any,
    run,
    explanation: "Lets a `for_each` go on taking a sensitive value, for target 1.

Its keys become addresses, which every plan shows. 0.13 took such a value, and 1.x refuses to plan it.
`nonsensitive()` shows no more than 0.13 did. A map that only has sensitive entries needs nothing.",
    example: r#"
data "aws_ssm_parameter" "queues" {
  name = "/shop/queues"
}

resource "aws_sqs_queue" "each" {
  for_each = toset(split(",", data.aws_ssm_parameter.queues.value))
  name     = each.key
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let has_run_with_marks =
        settings::requires(cx, Version::V0_15) || cx.model.root_of(cx.module).outline.has_lock_file;
    // A newer provider may call more of its attributes sensitive.
    if cx.target < Target::V1 || (has_run_with_marks && !(cx.upgrades_providers() && cx.progress.is_touched)) {
        return;
    }
    let blocks = cx.module.resources_and_data().chain(cx.module.blocks(BlockKind::Module));
    for collection in blocks.filter_map(|block| block.argument("for_each")).filter(|it| is_marked(cx, *it)) {
        cx.propose(Fix::replace(AnyDialect, collection, Code::call("nonsensitive", collection)));
    }
}

/// Whether a collection is sensitive as a whole, as a set is if any of its elements is.
fn is_marked<'a>(cx: &Context<'_, 'a>, collection: Node<'a>) -> bool {
    let is_sensitive = |node: Node<'a>| cx.value(node).has(Traits::SENSITIVE);
    if !is_sensitive(collection) {
        return false;
    }
    let origins = cx.model.walk_back(Goal::new(collection), |goal, sources| match goal.node.expression() {
        _ if is_declared_sensitive(cx, goal.node) => None,
        Expression::Call(call) if call.is_named("nonsensitive") => Some(Vec::new()),
        Expression::Call(call) if goal.picks.is_empty() && matches!(call.name(), "merge" | "keys") => {
            Some(call.arguments().map(|map| goal.beside(map)).collect())
        }
        // The collection that is gone through, and the key, decide. The values may be sensitive.
        Expression::For(each) if goal.picks.is_empty() && !each.makes_list() => {
            Some(each.expressions().take(2).map(|part| goal.beside(part)).collect())
        }
        _ => sources,
    });
    let marks = |end: &Goal<'a>| {
        is_declared_sensitive(cx, end.node) || (end.picks.is_empty() && !end.node.is_braces() && is_sensitive(end.node))
    };
    origins.ends.iter().any(marks)
}

/// Whether this reads a variable or a module's output that has `sensitive = true`.
fn is_declared_sensitive<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> bool {
    let flag = |reference: Reference<'a>| match reference.address {
        Address::Variable(_) => cx.model.module_of(node).argument(reference.address, "sensitive"),
        _ => {
            let callee = cx.model.callee(cx.model.declaration_of(reference)?)?;
            callee.argument(Address::Output(reference.attribute()?.name()), "sensitive")
        }
    };
    Reference::new(node).and_then(flag).is_some_and(|flag| flag.name() == "true")
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    fn over(collection: &str) -> Trial {
        let text = format!(
            "resource \"random_password\" \"p\" {{}}\nresource \"null_resource\" \"a\" {{\n  for_each = {collection}\n}}\n\
             locals {{ logins = {{ admin = random_password.p.result }} }}\nmodule \"vault\" {{ source = \"./vault\" }}\n\
             --- vault/main.tf\noutput \"tokens\" {{\n  value     = {{ red = \"r\" }}\n  sensitive = true\n}}"
        );
        newer(PASS, &text).target(Target::V1)
    }

    #[test]
    fn keeps_a_map_that_only_has_sensitive_entries() {
        for map in [
            "local.logins",
            "toset(keys(local.logins))",
            "merge(local.logins, {})",
            "{ for k, v in local.logins : k => v }",
        ] {
            over(map).unchanged();
        }
    }

    #[test]
    fn keeps_it_for_an_earlier_target() {
        over("module.vault.tokens").target(Target::V0_13).unchanged();
    }

    #[test]
    fn unmarks_a_collection_that_is_sensitive_as_a_whole() {
        for whole in ["toset([random_password.p.result])", "toset(keys(module.vault.tokens))", "module.vault.tokens"] {
            over(whole).rewrites(&format!("for_each = {whole}"), &format!("for_each = nonsensitive({whole})"));
        }
    }
}
