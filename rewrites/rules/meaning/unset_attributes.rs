//! Reports a splat over an argument that only some instances set.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "unset-attributes",
    scope: Scope::Meaning,
    run,
    explanation: r#"Reports a splat over an argument that only some instances set.

0.11 did not store an optional argument that was `""`, and a splat skipped the instances that lack it.
Later releases give an element for each instance. Some providers store the empty text after all, so only
the state tells whether `compact()` gives the old list."#,
    example: r#"
resource "random_id" "node" {
  count       = 2
  byte_length = 2
  prefix      = "${count.index == 0 ? "web" : ""}"
}

output "prefixes" {
  value = "${random_id.node.*.prefix}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for splat in cx.resource_references().filter(|reference| reference.is_splat()) {
        let Some(read) = cx.analysis.member_read(splat.traversal) else { continue };
        let Some(argument) = cx.module.argument(splat.address, read.member.name) else { continue };
        let varies =
            || argument.descendants().filter_map(Node::as_traversal).any(|own| own.is_exactly("count", "index"));
        let is_compacted = splat.traversal.passed_to().is_some_and(|(call, _)| call.is_named("compact"));
        if splat.attribute() == Some(read.step)
            && read.member.ty.is_scalar()
            && !read.member.required
            && !is_compacted
            && cx.value(argument).has(Traits::EMPTY)
            && varies()
        {
            let message = format!(
                "0.11 skipped instances with no `{}` in the state; if it lacks any, add `compact()`",
                read.member.name
            );
            cx.propose(Report::new(OldMeaning, splat.traversal, message));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    const SOMETIMES: &str = r#"count.index == 0 ? "web" : """#;

    fn module(prefix: &str, expression: &str) -> String {
        with_output(
            &format!("resource \"random_id\" \"a\" {{\n  count  = 2\n  prefix = \"${{{prefix}}}\"\n}}"),
            expression,
        )
    }

    #[test]
    fn keeps_an_argument_that_is_never_empty() {
        old(PASS, &module(r#"count.index == 0 ? "web" : "db""#, "random_id.a.*.prefix")).unchanged();
    }

    #[test]
    fn keeps_an_argument_that_is_the_same_for_every_instance() {
        old(PASS, &module(r#"path.cwd == "/" ? "web" : """#, "random_id.a.*.prefix")).unchanged();
    }

    #[test]
    fn keeps_one_instance_and_a_compacted_list() {
        old(PASS, &module(SOMETIMES, "random_id.a.0.prefix")).unchanged();
        old(PASS, &module(SOMETIMES, "compact(random_id.a.*.prefix)")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module(SOMETIMES, "random_id.a.*.prefix")).unchanged();
    }

    #[test]
    fn reports_an_argument_that_some_instances_leave_empty() {
        old(PASS, &module(SOMETIMES, "random_id.a.*.prefix")).reports("no `prefix`");
    }
}
