//! Rewrites `aws_instance.web.*.id[count.index]` as `aws_instance.web[count.index].id`.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "splat-indexes",
    scope: Scope::Tidying,
    run,
    explanation: "Rewrites `aws_instance.web.*.id[count.index]` as `aws_instance.web[count.index].id`.

0.11 could pick an instance by a computed index only from a splat. Both forms give the same value, and both fail
past the end. `element()` stays, since it starts again from the first instance. Newer code keeps its style.",
    example: r#"
resource "random_pet" "node" {
  count = 2
}

resource "random_id" "disk" {
  count  = 2
  prefix = "${random_pet.node.*.id[count.index]}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // Skipping this rule changes no value, so it must not give a finding at each place.
    if !cx.dialect().is_old() || cx.is_skipped() {
        return;
    }
    for reference in cx.resource_references() {
        // After `[*]`, an index picks from each instance's value.
        let Some(splat) = reference.selector().filter(|step| step.text() == ".*") else { continue };
        let Some(index) = splat.following().find(|step| !step.is_dot()).filter(|step| step.is_index()) else {
            continue;
        };
        // A resource with no count is one object, which only the splat makes a list of.
        if cx.module.is_counted(reference.address) {
            let (steps, attributes) = (Span::new(splat.start(), index.end()), Span::new(splat.end(), index.start()));
            cx.propose(Fix::new(CannotWait, splat, [Edit::span(splat.tree, steps, code![index.span(), attributes])]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    /// An output of this expression, beside the counted `aws_vpc.many` and the uncounted `aws_vpc.one`.
    fn output(expression: &str) -> String {
        format!(
            "resource \"aws_vpc\" \"many\" {{ count = 2 }}\nresource \"aws_vpc\" \"one\" {{}}\n\
             output \"a\" {{ value = \"${{{expression}}}\" }}\n"
        )
    }

    #[test]
    fn keeps_a_splat_that_picks_no_instance() {
        old(PASS, &output("aws_vpc.many.*.id")).unchanged();
        old(PASS, &output("aws_vpc.many.*.zones.0")).unchanged();
    }

    #[test]
    fn keeps_element_which_wraps_around() {
        old(PASS, &output("element(aws_vpc.many.*.id, var.n)")).unchanged();
    }

    #[test]
    fn keeps_the_splat_of_a_resource_with_no_count() {
        old(PASS, &output("aws_vpc.one.*.id[var.n]")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &output("aws_vpc.many.*.id[var.n]")).unchanged();
    }

    #[test]
    fn picks_the_instance_before_its_attributes() {
        old(PASS, &output("aws_vpc.many.*.id[var.n]")).rewrites(".*.id[var.n]", "[var.n].id");
        old(PASS, &output("aws_vpc.many.*.net.0.ip[1]")).rewrites(".*.net.0.ip[1]", "[1].net.0.ip");
    }

    #[test]
    fn rewrites_a_splat_inside_the_index_of_another() {
        old(PASS, &output("aws_vpc.many.*.id[aws_vpc.many.*.peer[0]]"))
            .gives(&output("aws_vpc.many[aws_vpc.many[0].peer].id"));
    }
}
