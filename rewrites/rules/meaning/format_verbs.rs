//! Keeps the result of a `format` whose verbs do not suit its arguments, and reports it.

use std::ops::Range;

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "format-verbs",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps the result of a `format` whose verbs do not suit its arguments, and reports it.

0.11 left Go's complaint in the value, such as `%!d(string=2)` for any variable given to `%d`. Later
releases convert the argument, which would rename whatever carries that text. It is probably an old bug,
so it also gets a finding. `%q` now escapes `<`, `>` and `&`, and `%v` prints large numbers with an
exponent. A width given as `*` is interpolated into the format.",
    example: r#"
variable "shard" {
  default = 2
}

output "name" {
  value = "${format("db-%d", var.shard)}"
}
"#,
};

/// One `%...` of a format.
struct Verb<'t> {
    text: &'t str,
    start: usize,
    letter: char,
    /// The flags, width and precision.
    options: &'t str,
    argument: usize,
    /// The arguments that each `*` takes its number from.
    sizes: Range<usize>,
}

fn run(cx: &Context<'_, '_>) {
    for call in
        cx.module.function_calls().filter(|call| matches!(call.name(), "format" | "formatlist") && call.in_template())
    {
        let Some(string) = call.first_argument() else { continue };
        let Some(format) = string.literal() else { continue };
        let (verbs, arguments) = (verbs(&format), call.arguments().skip(1).collect::<Vec<_>>());
        if verbs.iter().map(|verb| verb.argument.saturating_add(1)).max().unwrap_or(0) != arguments.len() {
            let message = "this format has more or fewer verbs than arguments, which now fails; write the text that the state holds";
            cx.propose(Report::new(OldMeaning, call, message));
            continue;
        }
        let mut respelled = format.to_string();
        for verb in verbs.iter().rev() {
            if let Some(text) = respell(cx, call, verb, arguments[verb.argument]) {
                respelled.replace_range(verb.start..verb.start + verb.text.len(), &text);
            }
        }
        if verbs.iter().any(|verb| !verb.sizes.is_empty()) {
            interpolate_sizes(cx, call, &respelled, &arguments);
        } else if respelled != format {
            cx.propose(Fix::replace(OldMeaning, string, strings::quote(&respelled)));
        }
    }
}

/// `format("%*s", n, x)` becomes `format("%${n}s", x)`.
fn interpolate_sizes<'a>(cx: &Context<'_, 'a>, call: Call<'a>, format: &str, arguments: &[Node<'a>]) {
    let verbs = verbs(format);
    let is_plain = |verb: &Verb<'_>| {
        !verb.options.contains('[') && verb.sizes.clone().all(|size| OldType::of(arguments[size]) == OldType::Int)
    };
    if !verbs.iter().all(is_plain) {
        return cx.propose(Report::new(
            OldMeaning,
            call,
            "`*` is no longer supported in a format; interpolate the number into it",
        ));
    }
    let (mut text, mut copied) = (Code::default(), 0);
    for verb in &verbs {
        for ((star, _), size) in verb.text.match_indices('*').zip(verb.sizes.clone()) {
            let before = strings::encode(&format[copied..verb.start + star], true, true);
            text.push(code![before, "${", arguments[size], "}"]);
            copied = verb.start + star + 1;
        }
    }
    let values = Code::join(verbs.iter().map(|verb| arguments[verb.argument]), ", ");
    cx.propose(Fix::replace(
        OldMeaning,
        call,
        code![call.name(), "(\"", text, strings::encode(&format[copied..], true, false), "\", ", values, ")"],
    ));
}

fn verbs(format: &str) -> Vec<Verb<'_>> {
    let (mut verbs, mut at, mut argument) = (Vec::new(), 0, 0_usize);
    while let Some(start) = format[at..].find('%').map(|found| at + found) {
        let rest = &format[start + 1..];
        let options =
            &rest[..rest.find(|c: char| !"+-# .[]*".contains(c) && !c.is_ascii_digit()).unwrap_or(rest.len())];
        let letter = rest[options.len()..].chars().next();
        at = start + 1 + options.len() + letter.map_or(0, char::len_utf8);
        if letter == Some('%') {
            continue;
        }
        let chosen = options.split(['[', ']']).nth(1).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let sizes = argument..argument.saturating_add(options.matches('*').count());
        argument = chosen.unwrap_or(sizes.end);
        verbs.push(Verb { text: &format[start..at], start, letter: letter.unwrap_or('!'), options, argument, sizes });
        argument = argument.saturating_add(1);
    }
    verbs
}

fn respell<'a>(cx: &Context<'_, 'a>, call: Call<'a>, verb: &Verb<'_>, argument: Node<'a>) -> Option<String> {
    let given = cx.value(argument);
    let value = if call.name() == "formatlist" && given.is(Kinds::SEQUENCE) { given.item() } else { given };
    let (go_type, fitting, plain) = match OldType::of(argument) {
        OldType::String => ("string", "sqv", 's'),
        OldType::Int => ("int", "bdoxXv", 'd'),
        OldType::Float => ("float64", "eEfgGv", 'g'),
        OldType::Bool => ("bool", "tv", 't'),
    };
    let (letter, options) = (verb.letter, verb.options);
    let report = |difference: &str| {
        cx.propose(Report::new(
            OldMeaning,
            call,
            format!("`{}` {difference}; write the text that the state holds", verb.text),
        ))
    };
    if value.is(Kinds::SEQUENCE | Kinds::MAP) {
        report("is given a collection, which 0.11 printed in Go's notation");
    } else if letter == 'q' && plain == 's' && value.has(Traits::MARKUP) {
        report("now escapes `<`, `>` and `&`");
    } else if letter == 'v' && matches!(plain, 's' | 'd') {
        let is_large = |(low, high): (f64, f64)| low.abs().max(high.abs()) >= 1e6;
        let may_be_large = || {
            value.range.is_none_or(is_large)
                || (is_large(value.bounds.certain()) && !cx.assumes(Assumption::PlainNumbers, argument))
        };
        return (value.may_be(Kinds::NUMBER) && may_be_large()).then(|| format!("%{options}{plain}"));
    } else if !fitting.contains(letter) {
        // Go printed something for verbs such as `%x` of a string, so there is no `%!x(...)` text to keep.
        if !"sdtfeg".contains(letter) {
            report("is not supported for this argument any more");
            return None;
        }
        cx.propose(Report::new(
            OldMeaning,
            call,
            format!(
                "0.11 printed `%!{letter}({go_type}=...)` for `{}`, and that text is kept; mend it if the value may change",
                verb.text
            ),
        ));
        return Some(format!("%%!{letter}({go_type}=%{options}{plain})"));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(expression: &str) -> String {
        let variables = r#"variable "shard" { default = 2 }
variable "name" { type = "string" }
variable "zones" { type = "list" }"#;
        with_output(variables, expression)
    }

    #[test]
    fn keeps_verbs_that_suit_their_arguments() {
        old(PASS, &module(r#"format("%s-%02d-%t", var.name, var.shard + 1, true)"#)).unchanged();
        old(PASS, &module(r#"formatlist("%s.", var.zones)"#)).unchanged();
    }

    #[test]
    fn keeps_a_percent_sign_and_a_repeated_argument() {
        old(PASS, &module(r#"format("%[1]s 100%% %[1]s", var.name)"#)).unchanged();
    }

    #[test]
    fn keeps_a_format_that_is_no_literal() {
        old(PASS, &module("format(var.name, var.shard)")).unchanged();
    }

    #[test]
    fn keeps_v_for_a_small_number_and_q_for_plain_text() {
        old(PASS, &module(r#"format("%v %q", 12, "web")"#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module(r#"format("db-%d", var.shard)"#)).unchanged();
    }

    #[test]
    fn keeps_the_complaint_that_0_11_put_in_the_value() {
        old(PASS, &module(r#"format("db-%d", var.shard)"#)).reporting("%!d(string=").rewrites("%d", "%%!d(string=%s)");
    }

    #[test]
    fn keeps_a_large_number_from_getting_an_exponent() {
        old(PASS, &module(r#"format("%v", 2000000)"#)).rewrites("%v", "%d");
    }

    #[test]
    fn interpolates_a_width() {
        old(PASS, &module(r#"format("%*s", 8, var.name)"#)).rewrites(r#"%*s", 8,"#, r#"%${8}s","#);
    }

    #[test]
    fn reports_what_no_format_can_keep() {
        old(PASS, &module(r#"format("%s-%s", var.name)"#)).reports("verbs");
        old(PASS, &module(r#"format("%s", var.zones)"#)).reports("collection");
        old(PASS, &module(r#"format("%q", "<b>")"#)).reports("escapes");
        old(PASS, &module(r#"format("%x", var.name)"#)).reports("not supported");
        old(PASS, &module(r#"format("%*s", var.shard, var.name)"#)).reports("`*`");
    }
}
