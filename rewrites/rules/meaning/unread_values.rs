//! Reports a tfvars file that tflift cannot read, or that 0.11 did not read.

use std::path::Path;

use crate::model::Unread;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "unread-values",
    scope: Scope::Meaning,
    run,
    explanation: "Reports a tfvars file that tflift cannot read, or that 0.11 did not read.

An encrypted file, as in a locked git-crypt checkout, does not stop its module, but has to be migrated
once it is unlocked. So does one with `{{ ... }}` for a script to fill in. A file such as `.old.auto.tfvars` was passed over for its leading dot, and later
releases load it.",
    example: r#"
variable "size" {
  default = "small"
}
--- .old.auto.tfvars
size = "large"
"#,
};

fn run(cx: &Context<'_, '_>) {
    let first_variable = cx.module.blocks(BlockKind::Variable).next();
    let unread = cx.module.outline.unread_values.iter().filter_map(|(file, why)| Some((file, why, first_variable?)));
    for (file, why, variable) in unread {
        let name = file.strip_prefix(&cx.module.outline.folder).unwrap_or(file).to_string_lossy();
        let word = shlex::try_quote(&name).unwrap_or(name.clone());
        let message = match why {
            Unread::Encrypted => format!(
                "{name} is encrypted, and was not migrated; unlock it, and in this folder run `tflift --write --from 0.11 {word}`"
            ),
            Unread::Template => format!(
                "{name} is a template, and was not migrated; render it, run `tflift --from 0.11` on the result in this \
                 folder, and make the same changes in the template"
            ),
        };
        cx.propose(Report::new(OldMeaning, variable, message));
    }
    for file in cx.module.values_files().filter(|file| is_newly_loaded(cx, file.path)) {
        let message = "0.11 passed over this file for the dot that its name starts with, and later releases load it; \
                       delete it, or take `.auto` out of its name";
        if let Some(first) = file.root.children().next() {
            cx.propose(Report::new(OldMeaning, first, message));
        }
    }
}

fn is_newly_loaded(cx: &Context<'_, '_>, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        && name.trim_end_matches(".json").ends_with(".auto.tfvars")
        && file.parent() == Some(&cx.module.outline.folder)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn beside_a_module(name: &str, text: &str) -> String {
        format!("variable \"size\" {{}}\n--- {name}\n{text}")
    }

    #[test]
    fn passes_over_a_hidden_file_that_no_release_loads_by_itself() {
        old(PASS, &beside_a_module(".private.tfvars", "size = 1")).unchanged();
    }

    #[test]
    fn passes_over_a_hidden_file_that_sets_nothing() {
        old(PASS, &beside_a_module(".old.auto.tfvars", "# size = 1")).unchanged();
    }

    #[test]
    fn passes_over_the_files_of_newer_code() {
        newer(PASS, &beside_a_module(".old.auto.tfvars", "size = 1")).unchanged();
        newer(PASS, &beside_a_module("terraform.tfvars", "\0GITCRYPT\0x")).unchanged();
    }

    #[test]
    fn reports_a_hidden_automatic_file() {
        old(PASS, &beside_a_module(".old.auto.tfvars", "size = 1")).reports("later releases load it");
    }

    #[test]
    fn reports_an_encrypted_file_with_the_command_that_migrates_it() {
        for text in
            ["\0GITCRYPT\0x", "$ANSIBLE_VAULT;1.1;AES256\n6231", r#"{"data": "ENC[AES256_GCM,data:x]", "sops": {}}"#]
        {
            old(PASS, &beside_a_module("env/my prod.tfvars", text)).reports("--from 0.11 'env/my prod.tfvars'");
        }
    }

    const TEMPLATE: &str = "variable \"size\" {}\n--- template.tfvars\nsize = {{ size }}";

    #[test]
    fn passes_over_a_sample_or_a_template_in_newer_code() {
        crate::rules::testing::newer(PASS, TEMPLATE).unchanged();
        crate::rules::testing::newer(PASS, "variable \"size\" {}\n--- sample.tfvars\nsize = <yours>").unchanged();
    }

    #[test]
    fn reports_a_template_of_values_for_0_11() {
        old(PASS, TEMPLATE).reports("template.tfvars is a template");
    }
}
