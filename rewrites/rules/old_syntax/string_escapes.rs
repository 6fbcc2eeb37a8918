//! Respells the text of strings so that it keeps its value.

use crate::legacy::{Decoder, respelled};
use crate::rules::prelude::*;
use crate::syntax::{Format, Grammar, read};

pub(crate) const PASS: Pass = Pass {
    name: "string-escapes",
    scope: Scope::Syntax,
    run,
    explanation: r"Respells the text of strings so that it keeps its value.

0.11 read `$$` as `$` anywhere, `%{` as plain text, and Go's escapes such as `\x41`. It interpolated
nothing in defaults, descriptions and tfvars files. Bytes that are not UTF-8 cannot be kept, and get a
finding. So does a string in a module that shows signs of both releases, which stays as it is.",
    example: r#"
output "command" {
  value = "curl -w '%{http_code}' $$URL"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let is_new = cx.dialect() == Dialect::New;
    for string in cx.nodes_with_values(|kind| matches!(kind, Kind::Quoted | Kind::Heredoc)) {
        let may_differ =
            |part: Node<'_>| part.is(Kind::Text) && part.text().bytes().any(|byte| b"$%\\\n".contains(&byte));
        if (!is_new || string.is_legacy_string()) && string.children().any(may_differ) {
            respell(cx, string);
        }
    }
}

fn respell<'a>(cx: &Context<'_, 'a>, string: Node<'a>) {
    let quoted = string.is(Kind::Quoted);
    let mut decoder = Decoder::new(string, interpolates(cx, string));
    let mut edits = Vec::new();
    for part in string.children().filter(|part| part.is(Kind::Text)) {
        for span in pieces(part, quoted) {
            let text = string.tree.slice(span);
            let value = String::from_utf8(decoder.decode(text)).unwrap_or_else(|error| {
                cx.propose(Report::new(
                    AnyDialect,
                    string,
                    "this string holds bytes that are not UTF-8, which later releases cannot; pass them as base64",
                ));
                error.as_bytes().iter().map(|&byte| char::from(byte)).collect()
            });
            let is_followed = span.end == part.end() && part.next_sibling().is_some();
            let spelled = strings::encode(&value, quoted, is_followed);
            let is_as_good = quoted && !(is_followed && value.ends_with('$')) && reads_as(text, &value);
            if spelled != text && !is_as_good {
                edits.push(Edit { lays_out: false, ..Edit::span(string.tree, span, spelled) });
            }
        }
    }
    if string.is_legacy_string() {
        cx.propose(Fix::new(AnyDialect, string, edits));
    } else if !edits.is_empty()
        && cx.era(string) != Era::New
        && !respelled::is_marked(string.tree)
        && !string.children().any(|part| part.is(Kind::Directive))
    {
        let message = "0.11 read the `$`, `%` or `\\` in this string differently; if 0.11 wrote the state, check that the plan keeps its value";
        cx.propose(Report::new(AnyDialect, string, message));
    }
}

fn interpolates<'a>(cx: &Context<'_, 'a>, string: Node<'a>) -> bool {
    let block = string.top_level_kind();
    let is_description =
        block == BlockKind::Output && string.section().is_some_and(|item| item.name() == "description");
    !cx.model.is_in_values_file(string) && block != BlockKind::Variable && !is_description
}

/// A heredoc is respelled line by line, and its indentation is left to the pass for heredocs.
fn pieces(part: Node<'_>, quoted: bool) -> Vec<Span> {
    if quoted {
        return vec![part.span()];
    }
    let mut at = part.start();
    let lines = part.text().split_inclusive('\n').map(|line| {
        at += line.len();
        let content = line.trim_start();
        Span::new(at - content.len(), at - usize::from(content.ends_with('\n')))
    });
    lines.filter(|span| part.tree.slice(*span).contains(['$', '%'])).collect()
}

/// Whether HCL2 gives this value to the text between quotes.
fn reads_as(text: &str, value: &str) -> bool {
    read(format!("x = \"{text}\""), Format::Configuration, Grammar::Modern).is_ok_and(|tree| {
        let read = tree.root(0).sole_child().and_then(|item| item.value().literal());
        !tree.has_legacy_strings && read.is_some_and(|read| read == value)
    })
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{detected, newer, old};

    fn output(string: &str) -> String {
        format!("output \"a\" {{\n  value = {string}\n}}\n")
    }

    #[test]
    fn keeps_text_that_every_release_reads_alike() {
        old(PASS, &output(r#""50% of $5\n\u00e9 $${HOME}""#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &output(r#""$$ and %%{x}""#)).unchanged();
    }

    #[test]
    fn keeps_two_dollars_where_0_11_interpolated_nothing() {
        old(PASS, r#"variable "a" { default = "pa$$word" }"#).unchanged();
    }

    #[test]
    fn writes_one_dollar_for_two() {
        old(PASS, &output(r#""echo $$HOME""#)).rewrites("$$", "$");
        old(PASS, &output("<<EOT\necho $$HOME\nEOT")).rewrites("$$", "$");
    }

    #[test]
    fn escapes_what_would_start_a_directive() {
        old(PASS, &output(r#""%{http_code}""#)).rewrites("%{", "%%{");
    }

    #[test]
    fn escapes_an_interpolation_in_a_values_file() {
        old(PASS, "variable \"a\" {}\n--- terraform.tfvars\na = \"${HOME}\"\n").rewrites("${", "$${");
    }

    #[test]
    fn decodes_the_escapes_of_go() {
        old(PASS, &output(r#""\x41\a""#)).rewrites(r"\x41\a", r"A\u0007");
    }

    #[test]
    fn reports_bytes_that_are_not_text() {
        old(PASS, &output(r#""\xff""#)).reporting("not UTF-8").rewrites(r"\xff", "\u{ff}");
    }

    #[test]
    fn reports_a_string_in_a_module_with_signs_of_both_releases() {
        let both = "locals {\n  old = \"${var.a}\"\n  new = var.a\n}\n";
        detected(PASS, &(output(r#""echo $$HOME""#) + both)).reports("`$`, `%` or `\\`");
    }
}
