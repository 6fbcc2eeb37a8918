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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::old;

    #[test]
    fn keeps_the_same_words_as_text_or_in_a_longer_reference() {
        old(PASS, r#"output "a" { value = "terraform.env" }"#).unchanged();
        old(PASS, r#"output "a" { value = "${module.terraform.env}" }"#).unchanged();
    }

    #[test]
    fn names_the_workspace() {
        old(PASS, r#"output "a" { value = "db-${terraform.env}" }"#).rewrites(".env", ".workspace");
    }
}
