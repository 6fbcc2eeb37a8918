//! Removes what 0.11 ignored in a `terraform` block.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "unknown-settings",
    scope: Scope::Meaning,
    run,
    explanation: "Removes what 0.11 ignored in a `terraform` block.

0.11 read only `required_version` and `backend` there. Later releases reject anything that they do not know, such
as a `version`, or a `provider` block in the wrong place. A note lists what was removed.",
    example: r#"
terraform {
  required_version = ">= 0.11"
  version          = "0.11.14"
}
"#,
};

/// What some release of Terraform or OpenTofu reads.
const KNOWN: [&str; 9] = [
    "backend",
    "cloud",
    "encryption",
    "experiments",
    "language",
    "provider_meta",
    "required_providers",
    "required_version",
    "state_store",
];

fn run(cx: &Context<'_, '_>) {
    let settings = cx.module.blocks(BlockKind::Terraform).flat_map(|block| block.items());
    // No release takes these as text, so `experiments = "none"` is someone's own note too.
    let is_read = |setting: &Node<'_>| {
        KNOWN.contains(&setting.name()) && (setting.is_named("required_version") || !setting.value().is_string())
    };
    for setting in settings.filter(|setting| !is_read(setting)) {
        cx.propose(Fix::new(CannotWait, setting, [Edit::remove(setting)]));
        if !cx.is_skipped() {
            let message = "0.11 ignored these in a `terraform` block, so they are removed";
            cx.propose(Notice::at(setting, message).listing([format!("`{}`", setting.name())]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn settings(line: &str) -> String {
        format!("terraform {{\n  required_version = \">= 0.12\"\n\n  {line}\n}}\n")
    }

    #[test]
    fn keeps_what_a_release_reads() {
        old(PASS, &settings("backend \"local\" {}")).unchanged();
        old(PASS, &settings("required_providers {}")).unchanged();
    }

    #[test]
    fn keeps_newer_code_whose_settings_may_be_newer_than_tflift() {
        newer(PASS, &settings("telemetry = false")).unchanged();
    }

    #[test]
    fn removes_an_argument_or_a_block_and_names_it() {
        for (line, name) in [
            ("version = \"0.11.14\"", "`version`"),
            ("provider \"aws\" {}", "`provider`"),
            ("experiments = \"none\"", "`experiments`"),
        ] {
            old(PASS, &settings(line)).noting(name).rewrites(&format!("\n\n  {line}"), "");
        }
    }
}
