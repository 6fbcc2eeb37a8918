//! Reports arguments that a function took in 0.11 and now refuses.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::model::flow::Goal;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "rejected-arguments",
    scope: Scope::Any,
    run,
    explanation: "Reports arguments that a function took in 0.11 and now refuses.

`base64decode` fails unless its result is UTF-8, and on 1.x `cidrnetmask` fails for an IPv6 prefix. Both
fail only at plan time, so `terraform validate` misses them.",
    example: r#"
resource "random_id" "key" {
  byte_length = 16
}

output "digest" {
  value = "${sha256(base64decode(random_id.key.b64_std))}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.module.function_calls() {
        let Some([argument]) = call.exact_arguments() else { continue };
        let message = match call.name() {
            "base64decode" if comes_from(cx, argument, is_binary) => {
                "this decodes bytes that are not UTF-8, which now fails; pass the base64 text on instead"
            }
            "cidrnetmask" if cx.target >= Target::V1 && comes_from(cx, argument, is_ipv6) => {
                "Terraform 1.x has no netmask for an IPv6 prefix; spell out the value, or use the prefix length"
            }
            _ => continue,
        };
        cx.propose(Report::new(AnyDialect, call, message));
    }
}

fn is_binary(source: Node<'_>) -> bool {
    let decoded = source.literal().and_then(|text| STANDARD.decode(&*text).ok());
    let is_random = source.as_traversal().is_some_and(|reference| {
        reference.root_name() == Some("random_id")
            && reference.last_step().is_some_and(|step| step.name().starts_with("b64"))
    });
    is_random || decoded.is_some_and(|bytes| str::from_utf8(&bytes).is_err())
}

fn is_ipv6(source: Node<'_>) -> bool {
    let is_attribute =
        source.as_traversal().and_then(Traversal::last_step).is_some_and(|step| step.is_named("ipv6_cidr_block"));
    is_attribute || source.literal().is_some_and(|text| text.contains(':'))
}

fn comes_from<'a>(cx: &Context<'_, 'a>, node: Node<'a>, is_source: fn(Node<'_>) -> bool) -> bool {
    // A subnet is of the same family as its prefix.
    let prefix = |goal: &Goal<'a>| Some(vec![goal.beside(goal.node.call_of("cidrsubnet")?.first_argument()?)]);
    let origins = cx.model.walk_back(Goal::new(node), |goal, sources| sources.or_else(|| prefix(goal)));
    origins.ends.iter().any(|end| is_source(end.node))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::old;

    fn output(expression: &str) -> String {
        format!("output \"a\" {{ value = \"${{{expression}}}\" }}\n")
    }

    #[test]
    fn accepts_base64_of_text_or_of_an_unknown_value() {
        old(PASS, &output(r#"base64decode("aGVsbG8=")"#)).unchanged();
        old(PASS, &output("base64decode(var.secret)")).unchanged();
    }

    #[test]
    fn accepts_the_netmask_of_an_ipv4_prefix() {
        old(PASS, &output(r#"cidrnetmask("10.0.0.0/8")"#)).target(Target::V1).unchanged();
    }

    #[test]
    fn accepts_the_netmask_of_an_ipv6_prefix_before_1_x() {
        old(PASS, &output(r#"cidrnetmask("fd00::/8")"#)).unchanged();
    }

    #[test]
    fn ends_its_search_in_locals_that_name_each_other() {
        let locals = "locals {\n  a = \"${local.b}\"\n  b = \"${local.a}\"\n}\n";
        old(PASS, &(output("base64decode(local.a)") + locals)).unchanged();
    }

    #[test]
    fn reports_decoding_random_bytes() {
        old(PASS, &output("base64decode(random_id.key.b64_std)")).reports("not UTF-8");
    }

    #[test]
    fn follows_binary_text_through_a_default() {
        old(PASS, &(output("base64decode(var.key)") + r#"variable "key" { default = "/w==" }"#)).reports("not UTF-8");
    }

    #[test]
    fn reports_the_netmask_of_an_ipv6_subnet_on_1_x() {
        let netmask = output("cidrnetmask(cidrsubnet(aws_vpc.main.ipv6_cidr_block, 8, 1))");
        old(PASS, &netmask).target(Target::V1).reports("IPv6");
    }
}
