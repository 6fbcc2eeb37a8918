//! Replaces a `formatlist` whose length 0.12 and 0.13 get wrong when they validate it.

use crate::analysis::functions::{self, Returns};
use crate::model::flow::{Hop, Position, Walk};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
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

/// How many locals a list is followed back through, and how many collections it is followed into.
const DEEPEST: usize = 4;

fn run(cx: &Context<'_, '_>) {
    for call in cx.calls("formatlist").filter(|call| !call.expands_arguments() && cx.era(*call) != Era::New) {
        if !needs_real_length(cx, call.node()) || !is_untyped(cx, call.node(), DEEPEST) {
            continue;
        }
        match lists(cx, call).collect::<Vec<_>>()[..] {
            [list] if cx.value(list).is(Kinds::SEQUENCE) => {
                cx.propose(Fix::replace(OldMeaning, call, as_for(call, list)))
            }
            _ if cx.target >= Target::V1 => {}
            _ => cx.propose(Report::new(
                OldMeaning,
                call,
                "0.12 and 0.13 validate this as a list of one element; write a `for` over the lists' positions",
            )),
        }
    }
}

fn as_for<'a>(call: Call<'a>, list: Node<'a>) -> Code {
    let arguments = call.arguments().map(|argument| if argument == list { code!["item"] } else { code![argument] });
    code!["[for item in ", list.operand(Precedence::Or), " : ", Code::call("format", Code::join(arguments, ", ")), "]"]
}

fn lists<'a>(cx: &Context<'_, 'a>, formatlist: Call<'a>) -> impl Iterator<Item = Node<'a>> {
    formatlist.arguments().skip(1).filter(|argument| cx.value(*argument).may_be(Kinds::SEQUENCE))
}

/// Whether `terraform validate` may not know that this is a list, as with `aws_instance.web.*.id`.
fn is_untyped<'a>(cx: &Context<'_, 'a>, list: Node<'a>, depth: usize) -> bool {
    let list = list.unwrapped();
    let further = |node| depth == 0 || is_untyped(cx, node, depth - 1);
    match (list.as_call(), Reference::new(list).filter(|reference| reference.selector().is_none())) {
        _ if list.is(Kind::Tuple) => false,
        (Some(call), _) if call.is_named("formatlist") => {
            lists(cx, call).next().is_some() && lists(cx, call).all(further)
        }
        (Some(call), _) => !call.is_named("distinct") && functions::returns(call.name()) != Returns::Strings,
        (_, Some(Reference { address: address @ Address::Variable(_), .. })) => {
            cx.module.argument(address, "type").is_none_or(|ty| ty.name() == "any")
        }
        _ => cx.model.local_behind(list).is_none_or(further),
    }
}

/// Whether a use needs more than one element, as `local.urls[1]` does. The list is not followed into a module's
/// variable, since `terraform validate` does not do that either.
fn needs_real_length<'a>(cx: &Context<'_, 'a>, list: Node<'a>) -> bool {
    let mut walk = Walk::new(cx.model, Position::new(list, &[]), ());
    while let Some((position, hop, ())) = walk.next() {
        let (list, is_whole) = (position.node.wrapped(), position.path.is_empty());
        match (&hop, list.passed_to()) {
            (Hop::Declared(variable), _) if matches!(Address::declared_by(*variable), Some(Address::Variable(_))) => {}
            (Hop::Declared(_), _) if position.path.len() > DEEPEST => {}
            _ if is_whole && position.next_step().is_some_and(picks_later_element) => return true,
            (_, Some((call, _))) if is_whole && measures(cx, call, list) => return true,
            (_, Some((call, _))) if is_whole && matches!(call.name(), "concat" | "formatlist") => {
                walk.jump(position.at(call), ())
            }
            _ => walk.follow(&position, hop, ()),
        }
    }
    false
}

fn picks_later_element(step: Step<'_>) -> bool {
    step.index().and_then(Node::number).is_some_and(|position| position >= 1.0)
}

fn measures<'a>(cx: &Context<'_, 'a>, call: Call<'a>, list: Node<'a>) -> bool {
    let has_fixed_partner = || call.arguments().any(|other| other != list && has_fixed_length(cx, other, DEEPEST));
    match call.name() {
        "slice" => call.leading_arguments().and_then(|[_, _, end]| end.number()).is_some_and(|end| end > 1.0),
        "zipmap" => call.leading_arguments().is_some_and(|[_, values]| values == list) && has_fixed_partner(),
        "formatlist" | "matchkeys" => has_fixed_partner(),
        _ => false,
    }
}

fn has_fixed_length<'a>(cx: &Context<'_, 'a>, list: Node<'a>, depth: usize) -> bool {
    let list = list.unwrapped();
    (list.is(Kind::Tuple) && list.children().len() > 1)
        || list.call_of("split").is_some_and(|split| split.arguments().all(|argument| argument.literal().is_some()))
        || cx.model.local_behind(list).is_some_and(|value| depth > 0 && has_fixed_length(cx, value, depth - 1))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let declarations = r#"variable "zones" { type = "list" }
resource "null_resource" "web" { count = 2 }
locals { names = ["blue", "green"] }"#;
        with_output(declarations, expression)
    }

    const URLS: &str = r#"formatlist("h/%s", null_resource.web.*.id)"#;
    const URLS_AS_FOR: &str = r#"[for item in null_resource.web.*.id : format("h/%s", item)]"#;

    #[test]
    fn keeps_a_list_whose_length_does_not_matter() {
        old(PASS, &module(&format!(r#"join(",", {URLS})"#))).unchanged();
        old(PASS, &module(&format!("slice({URLS}, 0, 1)"))).unchanged();
        old(PASS, &module(&format!("zipmap(var.zones, {URLS})"))).unchanged();
    }

    #[test]
    fn keeps_a_list_whose_type_validation_knows() {
        old(PASS, &module(r#"slice(formatlist("h/%s", var.zones), 0, 2)"#)).unchanged();
        old(PASS, &module(r#"slice(formatlist("h/%s", sort(null_resource.web.*.id)), 0, 2)"#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module(&format!("slice({URLS}, 0, 2)"))).unchanged();
    }

    #[test]
    fn writes_a_for_where_more_than_one_element_is_needed() {
        old(PASS, &module(&format!("slice({URLS}, 0, 2)"))).rewrites(URLS, URLS_AS_FOR);
        old(PASS, &module(&format!("zipmap(local.names, {URLS})"))).rewrites(URLS, URLS_AS_FOR);
    }

    #[test]
    fn follows_the_list_through_a_local() {
        old(PASS, &format!("locals {{ urls = \"${{{URLS}}}\" }}\n{}", module("local.urls[1]")))
            .rewrites(URLS, URLS_AS_FOR);
    }

    #[test]
    fn reports_several_lists_below_target_1() {
        let text = module(r#"slice(formatlist("%s/%s", null_resource.web.*.id, null_resource.web.*.id), 0, 2)"#);
        old(PASS, &text).reports("list of one");
        old(PASS, &text).target(Target::V1).unchanged();
    }
}
