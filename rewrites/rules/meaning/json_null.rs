//! Keeps a `null` in a JSON file the empty string that 0.11 took it for.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "json-null",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps a `null` in a JSON file the empty string that 0.11 took it for.

Later releases have a null of their own, which unsets an argument and cannot be part of a string.",
    example: r#"
variable "suffix" {}

output "name" {
  value = "web${var.suffix}"
}
--- terraform.tfvars.json
{"suffix": null}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // In an unclear module, a `null` is itself the sign of a later release.
    if cx.dialect() == Dialect::Unclear {
        return;
    }
    for null in cx.nodes_with_values(|kind| kind == Kind::Null) {
        if cx.model.file_of(null).is_json && !null.in_template() {
            cx.propose(Fix::replace(OldMeaning, null, "\"\""));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{detected, newer, old};

    const VALUES: &str = "variable \"tier\" {}\n--- terraform.tfvars.json\n{\"tier\": null, \"tags\": {\"a\": null}}";

    #[test]
    fn keeps_the_null_of_newer_code() {
        newer(PASS, VALUES).unchanged();
    }

    #[test]
    fn keeps_a_null_outside_json_which_0_11_never_read() {
        old(PASS, "locals {\n  tier = null\n}").unchanged();
    }

    #[test]
    fn keeps_a_null_that_is_the_only_sign_of_a_later_release() {
        let json = r#"{"variable": {"a": {"default": null}}, "output": {"a": {"value": "${var.a}"}}}"#;
        detected(PASS, &format!("\n\n--- a.tf.json\n{json}")).unchanged();
    }

    #[test]
    fn writes_empty_text_at_any_depth() {
        old(PASS, VALUES).rewrites("null", "\"\"");
    }
}
