//! Replaces a `formatlist` whose length 0.12 and 0.13 get wrong when they validate it.

use rustc_hash::FxHashSet;

use super::prelude::*;
use super::shared::paths::local_behind;
use crate::module::functions::{self, Returns};

pub(super) const PASS: Pass = Pass {
    name: "formatlist",
    scope: Scope::Meaning,
    run,
    explanation: "Replaces a `formatlist` whose length 0.12 and 0.13 get wrong when they validate it.

While they do not know a list's type, as with any resource's attribute, they take it for one string and the
result for a list of one. An index, a `slice` or a `zipmap` that needs a longer list is then rejected. A `for`
has no such fault, and is written on every target so that stepping ends where going directly does. A call
with several lists is reported, below target 1.",
    example: r#"
resource "aws_instance" "web" {
  count = 2
}

output "urls" {
  value = "${zipmap(list("blue", "green"), formatlist("http://%s", aws_instance.web.*.public_ip))}"
}
"#,
};

/// How many locals a list is followed back through.
const DEEPEST: usize = 4;

fn run(cx: &Context<'_, '_>) {
    for call in cx.calls("formatlist").filter(|call| !call.expands_arguments() && cx.era(*call) != Era::New) {
        if !is_untyped(cx, call, DEEPEST) || !needs_real_length(cx, call) {
            continue;
        }
        match lists(cx, call).collect::<Vec<_>>()[..] {
            [list] if cx.value(list).is(Kinds::SEQUENCE) => cx.replace(call, as_for(call, list)),
            _ if cx.target >= Target::V1 => {}
            _ => cx.report(
                call,
                "Terraform 0.12 and 0.13 validate this as a list of one element, and reject a use that needs more; \
                 write it as a `for` over the lists' positions",
            ),
        }
    }
}

fn as_for<'a>(call: Node<'a>, list: Node<'a>) -> Code {
    let arguments = call.arguments().map(|argument| if argument == list { code!["item"] } else { code![argument] });
    code!["[for item in ", list.operand(Precedence::Or), " : ", Code::call("format", Code::join(arguments, ", ")), "]"]
}

fn lists<'a>(cx: &Context<'_, 'a>, formatlist: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    formatlist.arguments().skip(1).filter(|argument| cx.value(*argument).may_be(Kinds::SEQUENCE))
}

/// Whether validation may not even know that this is a list.
fn is_untyped<'a>(cx: &Context<'_, 'a>, list: Node<'a>, depth: usize) -> bool {
    let list = list.unwrapped();
    let further = |node| depth == 0 || is_untyped(cx, node, depth - 1);
    match (list.kind(), Reference::new(list).filter(|reference| reference.selector().is_none())) {
        (Kind::Tuple, _) => false,
        (Kind::Call, _) if list.is_call("formatlist") => {
            lists(cx, list).next().is_some() && lists(cx, list).all(further)
        }
        (Kind::Call, _) => !list.is_call("distinct") && functions::returns(list.name()) != Returns::Strings,
        (_, Some(Reference { address: address @ Address::Variable(_), .. })) => {
            cx.module.argument(address, "type").is_none_or(|ty| ty.name() == "any")
        }
        _ => local_behind(cx, list).map(Node::value).is_none_or(further),
    }
}

/// Follows the list through locals and outputs. Validation knows nothing of a variable's value.
fn needs_real_length<'a>(cx: &Context<'_, 'a>, list: Node<'a>) -> bool {
    let mut pending = vec![list];
    let mut seen = FxHashSet::default();
    while let Some(list) = pending.pop().map(Node::wrapped) {
        let Some(user) = list.parent().filter(|_| seen.insert(list)) else { continue };
        let is_indexed = |list: Node<'a>| list.is(Kind::Traversal) && picks_later_element(list.value());
        if is_indexed(list) || is_indexed(user) || measures(cx, user, list) {
            return true;
        }
        if user.is_call("concat") || user.is_call("formatlist") {
            pending.push(user);
        } else if user.is_item() && user.section() == Some(user) {
            let block = user.top_level();
            let declaration = if block.name() == "output" { block } else { user };
            pending.extend(cx.readers(declaration).into_iter().map(|reference| reference.node));
        }
    }
    false
}

fn picks_later_element(step: Node<'_>) -> bool {
    step.is(Kind::Index) && step.get(0).and_then(Node::number).is_some_and(|position| position >= 1.0)
}

fn measures<'a>(cx: &Context<'_, 'a>, call: Node<'a>, list: Node<'a>) -> bool {
    let has_fixed_partner = || call.arguments().any(|other| other != list && has_fixed_length(cx, other, DEEPEST));
    match call.name() {
        _ if !call.is(Kind::Call) => false,
        "slice" => call.get(3).and_then(Node::number).is_some_and(|end| end > 1.0),
        "zipmap" => list.position() == 2 && has_fixed_partner(),
        "formatlist" | "matchkeys" => has_fixed_partner(),
        _ => false,
    }
}

fn has_fixed_length<'a>(cx: &Context<'_, 'a>, list: Node<'a>, depth: usize) -> bool {
    let list = list.unwrapped();
    (list.is(Kind::Tuple) && list.get(1).is_some())
        || (list.is_call("split") && list.arguments().all(|argument| argument.literal().is_some()))
        || local_behind(cx, list).is_some_and(|local| depth > 0 && has_fixed_length(cx, local.value(), depth - 1))
}
