//! Reports Terragrunt settings in a tfvars file, and leaves that file alone.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "terragrunt",
    scope: Scope::Any,
    run,
    explanation: "Reports Terragrunt settings in a tfvars file, and leaves that file alone.

From 0.12 on, a tfvars file may hold only constant values of declared variables. Terragrunt 0.19 moved
its settings to `terragrunt.hcl`, and the values to its `inputs`.",
    example: r#"
variable "region" {}
--- terraform.tfvars
terragrunt = {
  include {
    path = "${find_in_parent_folders()}"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for settings in cx.module.values_files().filter_map(|file| file.root.item("terragrunt")) {
        let message = "Terraform 0.12 rejects Terragrunt settings here, and this file was not migrated; upgrade to Terragrunt 0.19 \
                       or later, and move them to terragrunt.hcl and the other values to its `inputs`";
        cx.propose(Report::new(AnyDialect, settings, message));
    }
}

/// Whether a tfvars file has `terragrunt = { ... }`. Its strings are Terragrunt's to interpolate, so no rule may touch them.
pub(crate) fn has_settings(values: Node<'_>) -> bool {
    values.item("terragrunt").is_some()
}
