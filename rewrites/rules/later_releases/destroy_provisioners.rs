//! Makes a destroy-time provisioner read through `self` what its resource already stores.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "destroy-provisioners",
    scope: Scope::Any,
    run,
    explanation: "Makes a destroy-time provisioner read through `self` what its resource already stores.

From 0.13 on, such a provisioner and its connection may refer to nothing else. A value that is not stored
gets a finding on those targets, since adding it to `triggers` replaces the resource and runs the
provisioner.",
    example: r#"
variable "cluster" {}

resource "null_resource" "member" {
  triggers {
    cluster = "${var.cluster}"
  }

  provisioner "local-exec" {
    when    = "destroy"
    command = "leave ${var.cluster}"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for resource in cx.module.blocks(BlockKind::Resource) {
        let on_destroy =
            |provisioner: &Node<'_>| provisioner.argument("when").is_some_and(|when| when.name() == "destroy");
        let mut blocks: Vec<Node<'_>> = resource.items_of(BlockKind::Provisioner).filter(on_destroy).collect();
        if blocks.is_empty() {
            continue;
        }
        blocks.extend(resource.item("connection"));
        let stored = stored_values(cx, resource);
        let mut foreign = Vec::new();
        for block in blocks {
            rewrite(cx, block, &stored, &mut foreign);
        }
        if cx.target >= Target::V0_13 {
            foreign.chunk_by(|a, b| share_a_line(*a, *b)).for_each(|line| report(cx, line));
        }
    }
}

fn share_a_line(first: Reference<'_>, second: Reference<'_>) -> bool {
    let between = first.traversal.tree.text.get(first.traversal.start()..second.traversal.start());
    between.is_some_and(|text| !text.contains('\n'))
}

/// The finding stands at the line that Terraform rejects.
fn report<'a>(cx: &Context<'_, 'a>, line: &[Reference<'a>]) {
    let mut names: Vec<String> = line.iter().map(|reference| format!("`{}`", reference.address)).collect();
    names.sort();
    names.dedup();
    let message = format!(
        "0.13 rejects {} in a destroy-time provisioner; store it in the resource and read it through `self` \
         (new `triggers` replace the resource)",
        names.join(", ")
    );
    cx.propose(Report::new(AnyDialect, line[0].traversal, message));
}

/// Each expression whose value the resource keeps in the state, with the way to read that value back. For
/// `triggers = { pool = var.pool }` it is `("var.pool", "self.triggers.pool")`.
fn stored_values<'a>(cx: &Context<'_, 'a>, resource: Block<'a>) -> Vec<(&'a str, String)> {
    let schema = cx.analysis.provider_schema(resource);
    let mut stored = Vec::new();
    for item in resource.items() {
        let Some(member) = schema.and_then(|schema| schema.get(item.name())) else { continue };
        // Of a password or of `user_data`, some providers store only a hash.
        if member.ty.is_scalar() && !member.sensitive && !item.name().contains("user_data") {
            stored.push((item.value().text(), format!("self.{}", item.name())));
        }
        let entries = item
            .items()
            .filter(|entry| member.ty.is_map() && (entry.key().is(Kind::Name) || entry.key().literal().is_some()));
        let key = |entry: Node<'a>| entry.key().literal().unwrap_or(entry.name().into());
        stored
            .extend(entries.map(|entry| {
                (entry.value().text(), format!("self.{}{}", item.name(), strings::key_step(&key(entry))))
            }));
    }
    stored
}

fn rewrite<'a>(cx: &Context<'_, 'a>, node: Node<'a>, stored: &[(&str, String)], foreign: &mut Vec<Reference<'a>>) {
    let declared =
        |node: Node<'a>| Reference::new(node).filter(|reference| cx.model.declaration_of(*reference).is_some());
    if !node.descendants().any(|inner| declared(inner).is_some()) {
        return;
    }
    // `self.triggers.size` is a string even if `var.size` was a number, and `jsonencode(var.size)` would show it.
    let keeps_meaning = || cx.value(node).is(Kinds::STRING) || cx.analysis.demand(node).is_some();
    let own = declared(node).filter(|reference| {
        cx.model.declaration_of(*reference) == Some(node.top_level()) && reference.selector().is_none()
    });
    if let Some((_, read)) = stored.iter().find(|(text, _)| *text == node.text() && keeps_meaning()) {
        cx.propose(Fix::replace(AnyDialect, node, read.as_str()));
    } else if let Some(own) = own {
        cx.propose(Fix::new(
            AnyDialect,
            node,
            [Edit::span(node.tree, Span::new(node.start(), own.name_step().end()), "self")],
        ));
    } else {
        foreign.extend(declared(node));
        node.children().for_each(|child| rewrite(cx, child, stored, foreign));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::newer;

    /// A resource with these arguments, whose provisioner runs this command when it is destroyed.
    fn module(kind: &str, arguments: &str, command: &str) -> String {
        format!(
            "variable \"pool\" {{\n  type = string\n}}\nvariable \"size\" {{\n  type = number\n}}\n\
             resource \"{kind}\" \"member\" {{\n  {arguments}\n\n  provisioner \"local-exec\" {{\n    \
             when    = destroy\n    command = \"{command}\"\n  }}\n}}"
        )
    }

    const STORES_POOL: &str = "triggers = { pool = var.pool }";

    #[test]
    fn keeps_a_provisioner_that_runs_on_creation() {
        let text = module("null_resource", STORES_POOL, "join ${var.pool}").replace("when    = destroy\n    ", "");
        newer(PASS, &text).target(Target::V1).unchanged();
    }

    #[test]
    fn keeps_what_later_releases_still_allow() {
        let text = module("null_resource", "count = 2", "${path.module}/leave ${self.id} ${count.index}");
        newer(PASS, &text).target(Target::V1).unchanged();
    }

    #[test]
    fn keeps_a_number_whose_type_matters_since_triggers_hold_strings() {
        newer(PASS, &module("null_resource", "triggers = { size = var.size }", "${jsonencode(var.size)}")).unchanged();
    }

    #[test]
    fn keeps_user_data_since_the_state_holds_only_its_hash() {
        newer(PASS, &module("aws_instance", "user_data = var.pool", "leave ${var.pool}")).unchanged();
    }

    #[test]
    fn keeps_a_sensitive_argument() {
        newer(PASS, &module("aws_db_instance", "password = var.pool", "leave ${var.pool}")).unchanged();
    }

    #[test]
    fn keeps_the_connection_of_a_resource_with_no_provisioner_for_its_destruction() {
        let arguments = format!("{STORES_POOL}\n  connection {{ host = var.pool }}");
        let text = module("null_resource", &arguments, "join").replace("when    = destroy\n    ", "");
        newer(PASS, &text).target(Target::V1).unchanged();
    }

    #[test]
    fn keeps_a_literal_that_the_resource_happens_to_store_too() {
        newer(PASS, &module("null_resource", "triggers = { step = \"leave\" }", "leave")).unchanged();
    }

    #[test]
    fn reads_a_trigger_through_self() {
        newer(PASS, &module("null_resource", STORES_POOL, "leave ${var.pool}"))
            .rewrites("${var.pool}", "${self.triggers.pool}");
    }

    #[test]
    fn reads_an_argument_through_self() {
        newer(PASS, &module("aws_instance", "key_name = var.pool", "leave ${var.pool}"))
            .rewrites("${var.pool}", "${self.key_name}");
    }

    #[test]
    fn writes_self_for_the_resource_s_own_name() {
        newer(PASS, &module("null_resource", STORES_POOL, "leave ${null_resource.member.id}"))
            .rewrites("null_resource.member.id", "self.id");
    }

    #[test]
    fn rewrites_the_connection_that_the_provisioner_uses() {
        let arguments = format!("{STORES_POOL}\n\n  connection {{\n    host = var.pool\n  }}");
        newer(PASS, &module("null_resource", &arguments, "leave"))
            .rewrites("host = var.pool", "host = self.triggers.pool");
    }

    #[test]
    fn reports_a_value_that_is_not_stored_only_from_0_13_on() {
        let text = module("null_resource", STORES_POOL, "shrink ${var.size}");
        newer(PASS, &text).unchanged();
        newer(PASS, &text).target(Target::V0_13).reports("`var.size`");
    }

    #[test]
    fn reports_each_line_that_is_rejected() {
        let text = module("null_resource", "connection {\n    host = var.pool\n  }", "shrink ${var.size}");
        newer(PASS, &text).target(Target::V0_13).reporting("rejects `var.pool` in").reports("rejects `var.size` in");
    }
}
