//! Repeats a resource's `count` where the resource itself reads it.

use super::resource_references::replace_with_digit;
use crate::rules::prelude::*;
use crate::rules::shared::intent::may_be_invalid;

pub(crate) const PASS: Pass = Pass {
    name: "own-count",
    scope: Scope::Any,
    run,
    explanation: "Repeats a resource's `count` where the resource itself reads it.

0.11 had `self.count`, and let `aws_instance.web` read `aws_instance.web.count`. Both are gone, and
`length(aws_instance.web)` would be a cycle there.",
    example: r#"
variable "size" {}

resource "null_resource" "node" {
  count = "${var.size}"

  provisioner "local-exec" {
    command = "./join ${count.index} ${self.count}"
  }
}
"#,
};

/// Whether a reference stands inside the resource that it names, other than in its `count`.
pub(super) fn is_own(reference: Reference<'_>) -> bool {
    let place = reference.traversal;
    Address::declared_by(place.top_level()) == Some(reference.address)
        && place.section().is_some_and(|item| !item.is_named("count"))
}

/// This runs after the rules that keep 0.11's meaning, so the copy of `count = "${5 / 2}"` has its `floor()`.
fn run(cx: &Context<'_, '_>) {
    let may_read_count =
        |traversal: &Traversal<'_>| traversal.last_step().is_some_and(|step| step.is_dot() && step.is_named("count"));
    for traversal in cx.all::<Traversal>().filter(may_read_count).filter(|traversal| !may_be_invalid(cx, *traversal)) {
        let Some(resource) =
            Address::declared_by(traversal.top_level()).filter(|owner| owner.resource_type().is_some())
        else {
            continue;
        };
        let by_name =
            Reference::new(traversal).filter(|reference| reference.name_step().next() == traversal.last_step());
        if !traversal.is_exactly("self", "count") && !by_name.is_some_and(is_own) {
            continue;
        }
        let count = cx.module.argument(resource, "count").map(Node::unwrapped);
        let number = count.map_or(Ok(1), |count| count.literal().unwrap_or(count.text().into()).parse::<u32>());
        match (number, count) {
            (Ok(number), _) => replace_with_digit(cx, traversal, &number.to_string()),
            // The text is copied, since an override's count is in another file.
            (_, Some(count)) if cx.value(count).is(Kinds::NUMBER) && !count.is_multiline() => {
                cx.propose(Fix::replace(AnyDialect, traversal, Code::from(count.text()).binding(count.precedence())));
            }
            (_, Some(count)) => cx.propose(Fix::replace(AnyDialect, traversal, Code::call("tonumber", count.text()))),
            (_, None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::old;

    /// A resource with one argument, and a command that reads something.
    fn resource(argument: &str, read: &str) -> String {
        format!(
            "resource \"random_pet\" \"a\" {{\n  {argument}\n\n  provisioner \"local-exec\" {{ command = \"of ${{{read}}}\" }}\n}}\n"
        )
    }

    #[test]
    fn keeps_a_key_that_is_named_count() {
        old(PASS, &resource("count = 2", "self.keepers.count")).unchanged();
        old(PASS, &resource("count = 2", "random_pet.a.0.keepers.count")).unchanged();
    }

    #[test]
    fn keeps_the_count_of_another_resource() {
        old(PASS, &resource("count = 2", "random_pet.b.count")).unchanged();
    }

    #[test]
    fn writes_a_literal_count_or_one_for_none() {
        old(PASS, &resource("count = \"2\"", "self.count")).rewrites("${self.count}", "2");
        old(PASS, &resource("count = 2", "random_pet.a.count")).rewrites("${random_pet.a.count}", "2");
        old(PASS, &resource("length = 2", "self.count")).rewrites("${self.count}", "1");
    }

    #[test]
    fn converts_a_count_that_may_be_text() {
        old(PASS, &resource("count = \"${var.n}\"", "self.count")).rewrites("self.count", "tonumber(var.n)");
    }

    #[test]
    fn copies_the_count_as_the_other_rules_leave_it() {
        old(PASS, &resource("count = \"${5 / 2 + 1}\"", "self.count * 2"))
            .with(&["integer-division"])
            .gives(&resource("count = \"${floor(5 / 2) + 1}\"", "(floor(5 / 2) + 1) * 2"));
    }

    #[test]
    fn takes_the_count_of_an_override() {
        let overriding = "--- override.tf\nresource \"random_pet\" \"a\" { count = \"${var.n}\" }\n";
        old(PASS, &(resource("count = 2", "self.count") + overriding)).rewrites("self.count", "tonumber(var.n)");
    }
}
