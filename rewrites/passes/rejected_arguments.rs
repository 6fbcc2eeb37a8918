//! Reports arguments that a function took in 0.11 and now refuses.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::prelude::*;

pub(super) const PASS: Pass = Pass {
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
    for call in cx.module.calls().filter(|call| call.arguments().len() == 1) {
        let message = match call.name() {
            "base64decode" if comes_from(cx, call.child(1), is_binary, DEEPEST) => {
                "this decodes bytes that are not UTF-8, which later releases cannot hold in a string; \
                 pass the base64 text on, to an argument that takes it"
            }
            "cidrnetmask" if cx.target >= Target::V1 && comes_from(cx, call.child(1), is_ipv6, DEEPEST) => {
                "Terraform 1.x has no netmask for an IPv6 prefix; spell out the value, or use the prefix length"
            }
            _ => continue,
        };
        cx.report(call, message);
    }
}

fn is_binary(source: Node<'_>) -> bool {
    let decoded = source.literal().and_then(|text| STANDARD.decode(&*text).ok());
    let is_random = source.root_name() == Some("random_id") && source.value().name().starts_with("b64");
    is_random || decoded.is_some_and(|bytes| str::from_utf8(&bytes).is_err())
}

fn is_ipv6(source: Node<'_>) -> bool {
    let is_attribute = source.is(Kind::Traversal) && source.value().name() == "ipv6_cidr_block";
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
            _ => node.is_call("cidrsubnet") && node.get(1).is_some_and(further),
        }
}
