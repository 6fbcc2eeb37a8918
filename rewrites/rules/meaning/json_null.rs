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
    // Beside other new syntax, a `null` was written for a later release too.
    let has_other_signs = || {
        cx.module.configuration().any(|file| file.root.tree.has_new_syntax)
            || cx.module.required_providers().flat_map(Node::items).any(|entry| entry.value().is_braces())
    };
    if cx.dialect() == Dialect::Unclear && has_other_signs() {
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
    fn reports_a_null_that_is_the_only_sign_of_a_later_release() {
        let json = r#"{"variable": {"a": {"default": null}}, "output": {"a": {"value": "${var.a}"}}}"#;
        detected(PASS, &format!("\n\n--- a.tf.json\n{json}")).reports("signs of both");
        detected(PASS, &format!("locals {{ b = var.a }}\n--- a.tf.json\n{json}")).unchanged();
    }

    #[test]
    fn writes_empty_text_at_any_depth() {
        old(PASS, VALUES).rewrites("null", "\"\"");
    }

    #[test]
    fn writes_empty_text_in_the_json_configuration_of_a_module_in_old_style() {
        let text = "locals { b = \"${var.a}\" }\n--- a.tf.json\n{\"variable\": {\"a\": {\"default\": null}}}";
        detected(PASS, text).rewrites("null", "\"\"");
    }
}
