//! Rewrites `terraform.env` as `terraform.workspace`.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "terraform-env",
    scope: Scope::Any,
    run,
    explanation: "Rewrites `terraform.env` as `terraform.workspace`.",
    example: r#"
output "name" {
  value = "db-${terraform.env}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for reference in cx.all::<Traversal>().filter(|node| node.is_exactly("terraform", "env")) {
        cx.propose(Fix::replace(AnyDialect, reference, "terraform.workspace"));
    }
}
