//! Corrects the types that `terraform 0.12upgrade` guessed wrong.

use crate::analysis::Within;
use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;
use crate::rules::shared::settings;

pub(crate) const PASS: Pass = Pass {
    name: "upgrade-types",
    scope: Scope::Tidying,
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
    // A caller's `zones = [var.zones]` does not make the type a list of lists: `0.12upgrade` left those brackets too.
    let (step, nested) = match constraint.text() {
        "list(string)" => (Within::Item, Kinds::MAP),
        "map(string)" => (Within::Key(None), Kinds::MAP | Kinds::SEQUENCE),
        _ => return false,
    };
    let default = variable.argument("default").map(|default| cx.value(default).member().seen).unwrap_or_default();
    let is_suspect = default.intersects(Kinds::MAP | Kinds::SEQUENCE)
        || cx.analysis.supplied(variable).member().seen.intersects(nested)
        || (settings::may_be_fresh_from_upgrade(cx)
            && cx.analysis.variable_uses(variable, &[step]).intersects(Uses::BLOCK | Uses::COLLECTION));
    is_suspect && !is_in_use(cx)
}

/// Drops the brackets of `for_each = [var.rules]` in a `dynamic` block. It has to happen now: once the variable's
/// type is `any`, no later rule can tell that it is a list.
fn unwrap_collection(reader: Reference<'_>) -> Option<Edit> {
    let brackets = reader
        .traversal
        .parent()
        .filter(|tuple| tuple.is(Kind::Tuple) && tuple.children().len() == 1 && reader.is_whole())?;
    let item = brackets.parent().filter(|item| item.is_item() && item.name() == "for_each")?;
    (item.owner()?.block_kind() == BlockKind::Dynamic).then(|| Edit::replace(brackets, reader.traversal))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::newer;

    fn variable(ty: &str, default: &str) -> String {
        format!("variable \"rules\" {{\n  type = {ty}\n\n  default = {default}\n}}\n")
    }

    fn passed(value: &str) -> String {
        format!(
            "module \"a\" {{\n  source = \"./a\"\n  rules  = {value}\n}}\n--- a/main.tf\n{}",
            variable("list(string)", "[]")
        )
    }

    const AS_BLOCKS: &str = r#"resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = [var.rules]
    content {
      from_port = ingress.value.port
    }
  }
}"#;

    #[test]
    fn keeps_a_type_that_fits_the_default() {
        newer(PASS, &variable("list(string)", "[\"a\", 1]")).unchanged();
        newer(PASS, &variable("map(string)", "{ a = true }")).unchanged();
    }

    #[test]
    fn keeps_a_type_that_the_upgrade_tool_never_wrote() {
        newer(PASS, &variable("list(number)", "[[1]]")).unchanged();
    }

    #[test]
    fn keeps_a_list_type_when_the_caller_has_a_pair_of_brackets_too_many() {
        newer(PASS, &passed("[split(\",\", \"a,b\")]")).unchanged();
    }

    #[test]
    fn goes_by_uses_only_in_code_that_has_not_moved_on_from_0_12() {
        let text = variable("list(string)", "[]") + &AS_BLOCKS.replace("[var.rules]", "var.rules");
        newer(PASS, &format!("{text}\n--- .terraform.lock.hcl\n# locks")).unchanged();
        newer(PASS, &text).rewrites("list(string)", "any");
    }

    #[test]
    fn follows_the_default() {
        newer(PASS, &variable("list(string)", "[{ port = \"80\" }]")).rewrites("list(string)", "list(map(string))");
        newer(PASS, &variable("map(string)", "{ ports = [\"80\"] }")).rewrites("map(string)", "map(list(string))");
    }

    #[test]
    fn follows_what_a_caller_passes() {
        newer(PASS, &passed("[{ port = \"80\" }]")).rewrites("list(string)", "list(map(string))");
    }

    #[test]
    fn drops_the_brackets_around_a_corrected_list_in_for_each() {
        newer(PASS, &(variable("list(string)", "[{ port = 80, hosts = [] }]") + AS_BLOCKS))
            .rewrites_each(&[("list(string)", "any"), ("[var.rules]", "var.rules")]);
    }
}
