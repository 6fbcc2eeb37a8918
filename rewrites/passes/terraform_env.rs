//! Rewrites `terraform.env` as `terraform.workspace`.

use super::prelude::*;

pub(super) const PASS: Pass = Pass {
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
    for reference in cx.nodes(Kind::Traversal).filter(|node| node.is_reference("terraform", "env")) {
        cx.replace(reference, "terraform.workspace");
    }
}
