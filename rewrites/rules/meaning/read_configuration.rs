//! Reports a value that is made from the module's own `.tf` files, which the migration changes.

use crate::analysis::Passage;
use crate::rules::prelude::*;
use crate::rules::shared::raw_reads::{RawReads, path_expressions};

pub(crate) const PASS: Pass = Pass {
    name: "read-configuration",
    scope: Scope::Meaning,
    run,
    explanation: "Reports a value that is made from the module's own `.tf` files, which the migration changes.

That is a digest of one, or an archive of the whole folder. A resource that keeps it is updated or replaced
once, though every expression means what it did.",
    example: r#"
resource "null_resource" "deploy" {
  triggers {
    code = "${md5(file("${path.module}/main.tf"))}"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for path in path_expressions(cx, cx.module) {
        let reads = RawReads::of(cx, [path]);
        let is_stored = |item: Node<'_>, _| item.section().is_none_or(|it| it.block_kind() != BlockKind::Provisioner);
        if cx.module.configuration().any(|file| !file.is_locked && reads.certainly_contains(file.path))
            && cx.analysis.trace(path, |_| Passage::Passes, is_stored).is_some()
        {
            let message = "this reads the module's own configuration, which has been rewritten, so the plan changes \
                           whatever keeps it; apply that, or leave the `.tf` files out";
            cx.propose(Report::new(OldMeaning, path, message));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn digest(path: &str) -> String {
        format!(
            "resource \"null_resource\" \"a\" {{\n  triggers = {{ code = \"${{md5(file(\"{path}\"))}}\" }}\n}}\n--- run.sh\ntrue"
        )
    }

    #[test]
    fn keeps_a_digest_of_another_file_or_of_one_that_the_tree_does_not_name() {
        old(PASS, &digest("run.sh")).unchanged();
        old(PASS, &digest("${path.module}/${terraform.workspace}")).unchanged();
    }

    #[test]
    fn keeps_an_upload_which_no_plan_shows() {
        old(PASS, "resource \"null_resource\" \"a\" {\n  provisioner \"file\" { source = \"./\" }\n}").unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &digest("main.tf")).unchanged();
    }

    #[test]
    fn reports_a_digest_of_a_tf_file_or_an_archive_of_the_folder() {
        old(PASS, &digest("${path.module}/main.tf")).reports("own configuration");
        old(PASS, "data \"archive_file\" \"a\" { source_dir = \"${path.module}\" }").reports("own configuration");
    }
}
