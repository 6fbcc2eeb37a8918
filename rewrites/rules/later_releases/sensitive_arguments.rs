//! Notes a resource that Terraform 1.x updates once, to record that an argument is sensitive.

use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::rules::shared::settings;

pub(crate) const PASS: Pass = Pass {
    name: "sensitive-arguments",
    scope: Scope::Any,
    run,
    explanation: "Notes a resource that Terraform 1.x updates once, to record that an argument is sensitive.

Whatever is computed from a sensitive attribute is now sensitive too, also through `templatefile()`. An
older state does not say so, and the first plan shows an update in place with the value unchanged.",
    example: r#"
resource "random_password" "admin" {
  length = 16
}

resource "null_resource" "login" {
  triggers {
    line = "admin:${random_password.admin.result}"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // A `.terraform.lock.hcl`, or `sensitive = true` on a variable, shows that 0.14 or later has run this code.
    let is_tracked = || {
        cx.model.root_of(cx.module).outline.has_lock_file
            || cx.module.blocks(BlockKind::Variable).any(|variable| variable.item("sensitive").is_some())
    };
    // Newer code that does not say which release it is for has most likely been on 1.x for years.
    let says_so = cx.module.required_version().is_some() && !cx.module.outline.has_lock_file;
    let is_older = settings::may_have_run_before(cx, Version::V0_15) && (says_so || cx.dialect() != Dialect::New);
    if cx.target < Target::V1 || !is_older || is_tracked() {
        return;
    }
    for argument in cx.module.blocks(BlockKind::Resource).filter_map(|resource| newly_sensitive(cx, resource.node())) {
        let message = "the first plan on 1.x marks these arguments as sensitive, in an update that changes no value and is safe to apply";
        cx.propose(Notice::at(argument, message).listing([format!("`{}`", argument.name())]));
    }
}

fn newly_sensitive<'a>(cx: &Context<'_, 'a>, block: Node<'a>) -> Option<Node<'a>> {
    let is_stored = |item: &Node<'a>| {
        !matches!(item.name(), "connection" | "provisioner" | "lifecycle" | "depends_on" | "count" | "for_each")
            && cx.analysis.member(*item).is_some_and(|member| !member.sensitive)
    };
    block.items().filter(is_stored).find_map(|item| match item.kind() {
        Kind::Block => newly_sensitive(cx, item),
        _ => cx.value(item.value()).has(Traits::SENSITIVE).then_some(item),
    })
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    fn module(resource: &str) -> String {
        format!(
            "terraform {{\n  required_version = \">= 0.12\"\n}}\nresource \"random_password\" \"admin\" {{}}\n{resource}"
        )
    }

    fn for_1(text: &str) -> Trial {
        newer(PASS, text).target(Target::V1)
    }

    const LOGIN: &str = r#"resource "null_resource" "login" { triggers = { line = random_password.admin.result } }"#;

    #[test]
    fn says_nothing_for_an_earlier_target() {
        newer(PASS, &module(LOGIN)).target(Target::V0_13).unchanged();
    }

    #[test]
    fn says_nothing_once_a_release_that_tracks_sensitive_values_has_run() {
        for_1(&module(LOGIN).replace("0.12", "0.15")).unchanged();
        for_1(&module(&format!("{LOGIN}\n--- .terraform.lock.hcl\n# locks"))).unchanged();
        for_1(&module(&format!("{LOGIN}\nvariable \"key\" {{ sensitive = true }}"))).unchanged();
    }

    #[test]
    fn says_nothing_of_an_attribute_that_is_no_secret() {
        for_1(&module(&LOGIN.replace("result", "length"))).unchanged();
    }

    #[test]
    fn says_nothing_of_an_argument_that_was_always_sensitive() {
        for_1(&module(r#"resource "aws_db_instance" "main" { password = random_password.admin.result }"#)).unchanged();
    }

    #[test]
    fn says_nothing_of_a_connection_since_the_state_lacks_it() {
        let resource =
            "resource \"null_resource\" \"login\" {\n  connection {\n    user = random_password.admin.result\n  }\n}";
        for_1(&module(resource)).unchanged();
    }

    #[test]
    fn names_an_argument_that_becomes_sensitive() {
        for_1(&module(LOGIN)).noting("null_resource.login: the first plan").unchanged();
    }

    #[test]
    fn names_an_argument_in_a_nested_block() {
        let resource = "resource \"aws_instance\" \"web\" {\n  ebs_block_device {\n    device_name = random_password.admin.result\n  }\n}";
        for_1(&module(resource)).noting("device_name").unchanged();
    }
}
