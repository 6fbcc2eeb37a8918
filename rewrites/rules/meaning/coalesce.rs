//! Gives `coalesce` and `coalescelist` back their empty result.

use crate::rules::prelude::*;
use crate::rules::shared::{convert, paths};
use crate::syntax::{Format, Grammar, read};

pub(crate) const PASS: Pass = Pass {
    name: "coalesce",
    scope: Scope::Meaning,
    run,
    explanation: "Gives `coalesce` and `coalescelist` back their empty result.

When every argument was empty they returned an empty value, and they now fail. A call gets `try` only if
nothing shows that one of its arguments has content.",
    example: r#"
variable "name" {
  default = ""
}

variable "alias" {
  default = ""
}

output "label" {
  value = "${coalesce(var.alias, var.name)}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // In newer code `coalesce("", "")` already fails the plan, perhaps on purpose, so only 0.11's calls are guarded.
    for call in
        cx.module.function_calls().filter(|call| call.name().starts_with("coalesce") && cx.era(*call) == Era::Old)
    {
        let values: Vec<Value> = call.arguments().map(|argument| cx.value(argument)).collect();
        if call.name() == "coalesce" {
            convert::unify(cx, call.arguments());
        }
        // `element(coalescelist(a, b), 0)` failed in 0.11 too if both lists were empty.
        let needs_content = call.passed_to().is_some_and(|(outer, _)| matches!(outer.name(), "element" | "try"));
        let each_has = |traits| values.iter().all(|value| value.has(traits));
        if each_has(Traits::MAYBE_EMPTY | Traits::ASSUMED_FILLED)
            && !needs_content
            && !call.arguments().any(|argument| has_content(cx, argument, DEEPEST))
            && (each_has(Traits::MAYBE_EMPTY) || !cx.assumes(Assumption::NotEmpty, call))
        {
            let guarded = || {
                Edit::replace(call, code!["try(", call, if call.name() == "coalesce" { ", \"\")" } else { ", [])" }])
            };
            cx.propose(Fix::new(OldMeaning, call, with_fallback(call).unwrap_or_else(|| vec![guarded()])));
        }
    }
}

/// How many calls and locals an argument is followed through.
const DEEPEST: usize = 4;

/// Whether an argument is never empty, for a reason that its `Value` does not hold, such as the text of a file.
fn has_content<'a>(cx: &Context<'_, 'a>, argument: Node<'a>, depth: usize) -> bool {
    let argument = cx.model.local_behind(argument.unwrapped()).unwrap_or(argument).unwrapped();
    let further = |inner: Node<'a>| depth > 0 && has_content(cx, inner, depth - 1);
    let Some(call) = argument.as_call() else {
        let value = cx.value(argument);
        return match Reference::new(argument).filter(|_| value.is(Kinds::SCALAR)) {
            Some(reference) if is_rendered_text(cx, reference) || is_random_result(cx, reference) => true,
            _ => value.is(Kinds::SCALAR) && !value.has(Traits::MAYBE_EMPTY | Traits::ASSUMED_FILLED),
        };
    };
    match (call.name(), call.first_argument().map(Node::unwrapped)) {
        ("base64encode" | "lower" | "title" | "upper" | "urlencode", Some(text)) => further(text),
        ("file", Some(path)) => paths::read(cx, path).is_some_and(|(_, bytes)| !bytes.is_empty()),
        ("element", Some(splat)) => Reference::new(splat).is_some_and(|splat| is_rendered_text(cx, splat)),
        ("join", Some(separator)) => call
            .arguments()
            .filter_map(|list| list.call_of("list"))
            .any(|list| list.arguments().any(further) || (list.arguments().len() > 1 && further(separator))),
        _ => false,
    }
}

/// Whether this is something such as `random_id.suffix.hex`.
fn is_random_result<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) -> bool {
    matches!(reference.address, Address::Resource("random_id" | "random_string" | "random_password" | "random_uuid", _))
        && cx.analysis.member_read(reference.traversal).is_some_and(|read| read.member.read_only)
}

/// Whether this reads `data.template_file.boot.rendered`, for a template in the tree with text that is always printed.
fn is_rendered_text<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) -> bool {
    let template = || {
        let is_template = matches!(reference.address, Address::Data("template_file", _));
        reference.attribute().filter(|step| is_template && step.is_named("rendered"))?;
        let source = cx.module.argument(reference.address, "template")?.unwrapped();
        let text = match source.call_of("file") {
            Some(file) => String::from_utf8(paths::read(cx, file.first_argument()?)?.1).ok()?,
            None if source.children().all(|part| part.is(Kind::Text)) && source.is_string() => {
                source.children().map(strings::decode).collect()
            }
            None => return None,
        };
        read(text, Format::Template, Grammar::Modern).ok()
    };
    template().is_some_and(|tree| {
        // Text between `%{ if }` and `%{ endif }` may not be printed.
        let parts = tree.root(0).children();
        let is_plain = |part: &Node<'_>| !part.is(Kind::Directive);
        let mut outside = parts.clone().take_while(is_plain).chain(parts.rev().take_while(is_plain));
        outside.any(|part| part.is(Kind::Text) && !part.text().trim().is_empty())
    })
}

/// In `element(concat(coalescelist(a, b), list("")), 0)` the fallback can be the last alternative.
fn with_fallback(call: Call<'_>) -> Option<Vec<Edit>> {
    let Place::Argument(concat, 0) = call.place() else { return None };
    let Place::Argument(element, 0) = concat.place() else { return None };
    let ([_, index], last) = (element.leading_arguments()?, call.arguments().next_back()?);
    let fits = [call.name(), concat.name(), element.name()] == ["coalescelist", "concat", "element"]
        && concat.arguments().len() == 2
        && index.number() == Some(0.0);
    fits.then(|| {
        let (opening, closing) = (Span::new(concat.start(), call.start()), Span::new(last.end(), call.end()));
        vec![Edit::delete(call.tree, opening), Edit::delete(call.tree, closing)]
    })
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let variables = r#"variable "alias" { default = "" }
variable "zones" { type = "list" }
variable "on" { default = true }
variable "size" { default = 2 }"#;
        with_output(variables, expression)
    }

    #[test]
    fn keeps_a_call_with_an_argument_that_has_content() {
        old(PASS, &module(r#"coalesce(var.alias, "web")"#)).unchanged();
        old(PASS, &module(r#"coalesce(var.alias, "${var.alias}-web")"#)).unchanged();
    }

    #[test]
    fn keeps_a_list_whose_emptiness_failed_in_0_11_too() {
        old(PASS, &module("element(coalescelist(var.zones, var.zones), 0)")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("coalesce(var.alias, var.alias)")).unchanged();
    }

    #[test]
    fn guards_text_that_may_all_be_empty() {
        old(PASS, &module("coalesce(var.alias, var.alias)"))
            .rewrites("coalesce(var.alias, var.alias)", r#"try(coalesce(var.alias, var.alias), "")"#);
    }

    #[test]
    fn guards_lists_that_may_all_be_empty() {
        old(PASS, &module("coalescelist(var.zones, var.zones)"))
            .rewrites("coalescelist(var.zones, var.zones)", "try(coalescelist(var.zones, var.zones), [])");
    }

    #[test]
    fn makes_a_fallback_after_the_call_its_last_argument() {
        old(PASS, &module(r#"element(concat(coalescelist(var.zones, var.zones), list("")), 0)"#))
            .rewrites("concat(coalescelist(var.zones, var.zones)", "coalescelist(var.zones, var.zones");
    }

    #[test]
    fn makes_text_of_a_bool_beside_a_number() {
        old(PASS, &module("coalesce(var.on, var.size)")).rewrites("(var.on,", "(tostring(var.on),");
    }

    #[test]
    fn takes_a_variable_to_have_content_only_by_assumption() {
        let text = module("coalesce(var.alias, var.size)");
        old(PASS, &text).assuming(&[crate::Assumption::NotEmpty]).unchanged();
        old(PASS, &text)
            .assuming_nothing()
            .rewrites("coalesce(var.alias, var.size)", r#"try(coalesce(var.alias, var.size), "")"#);
    }

    #[test]
    fn guards_a_template_only_if_all_its_text_may_be_left_out() {
        let call = "coalesce(var.alias, data.template_file.t.rendered)";
        let with_template = |body| {
            format!(
                "data \"template_file\" \"t\" {{ template = \"${{file(\"t.tpl\")}}\" }}\n{}\n--- t.tpl\n{body}",
                module(call)
            )
        };
        old(PASS, &with_template("${a} as ${b}")).assuming(&[]).unchanged();
        old(PASS, &with_template("%{ if a }join%{ endif ~}")).rewrites(call, &format!("try({call}, \"\")"));
    }

    #[test]
    fn guards_computed_text_only_if_it_can_be_empty() {
        let others = "\nresource \"random_id\" \"r\" {}\ndata \"template_file\" \"t\" {\n  count = 2\n  \
                      template = <<EOF\nboot\nEOF\n}\n--- key.txt\nkey";
        let trial = |text: &str| old(PASS, &(module(&format!("coalesce(var.alias, {text})")) + others));
        for filled in [
            r#"format("%s-db", var.alias)"#,
            r#"upper("a${var.alias}")"#,
            "jsonencode(var.alias)",
            r#"join("-", list(var.alias, var.alias))"#,
            r#"base64encode(file("key.txt"))"#,
            "element(data.template_file.t.*.rendered, 1)",
            "random_id.r.hex",
        ] {
            trial(filled).assuming(&[]).unchanged();
        }
        for empty in [
            r#"format("%s%.2s", var.alias, var.alias)"#,
            "upper(var.alias)",
            r#"trimspace(" ${var.alias}")"#,
            r#"join("-", list(var.alias))"#,
            r#"join("", data.template_file.t.*.rendered)"#,
            r#"file("elsewhere.txt")"#,
            "random_id.r.prefix",
        ] {
            let call = format!("coalesce(var.alias, {empty})");
            trial(empty).rewrites(&call, &format!("try({call}, \"\")"));
        }
    }
}
