//! Reports a resource that Terraform 1.x updates once, to record that an argument is sensitive.

use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::rules::shared::settings;

pub(crate) const PASS: Pass = Pass {
    name: "sensitive-arguments",
    scope: Scope::Any,
    run,
    explanation: "Reports a resource that Terraform 1.x updates once, to record that an argument is sensitive.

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
    // Only a release that tracks sensitive values writes a lock file or takes a sensitive variable.
    let is_tracked = || {
        cx.model.root_of(cx.module).outline.has_lock_file
            || cx.module.blocks(BlockKind::Variable).any(|variable| variable.item("sensitive").is_some())
    };
    if cx.target < Target::V1 || !settings::is_behind(cx, Version::V0_15) || is_tracked() {
        return;
    }
    for argument in cx.module.blocks(BlockKind::Resource).filter_map(|resource| newly_sensitive(cx, resource.node())) {
        cx.propose(Report::new(AnyDialect, argument, format!(
            "`{}` holds a sensitive value, which Terraform 1.x records in the state; the first plan shows an update in place \
             with the value unchanged, which is safe to apply",
            argument.name()
        )));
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
