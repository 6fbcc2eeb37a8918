//! Reports arguments that a function took in 0.11 and now refuses.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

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

/// How many locals and variables a value is followed through.
const DEEPEST: usize = 4;

fn run(cx: &Context<'_, '_>) {
    for call in cx.module.function_calls() {
        let Some([argument]) = call.exact_arguments() else { continue };
        let message = match call.name() {
            "base64decode" if comes_from(cx, argument, is_binary, DEEPEST) => {
                "this decodes bytes that are not UTF-8, which later releases cannot hold in a string; \
                 pass the base64 text on, to an argument that takes it"
            }
            "cidrnetmask" if cx.target >= Target::V1 && comes_from(cx, argument, is_ipv6, DEEPEST) => {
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

fn comes_from<'a>(cx: &Context<'_, 'a>, node: Node<'a>, is_source: fn(Node<'_>) -> bool, depth: usize) -> bool {
    let node = node.unwrapped();
    let further = |node: Node<'a>| depth > 0 && comes_from(cx, node, is_source, depth - 1);
    is_source(node)
        || match Reference::new(node).map(|reference| reference.address) {
            Some(address @ Address::Local(_)) => cx.module.declaration(address).map(Node::value).is_some_and(further),
            Some(address @ Address::Variable(name)) => {
                let given = cx.module.supplies(name).iter().map(|item| item.value());
                given.chain(cx.module.argument(address, "default")).any(further)
            }
            _ => node.call_of("cidrsubnet").and_then(Call::first_argument).is_some_and(further),
        }
}
