//! Rewrites `list()` and `map()` inside the files that `templatefile()` reads, for target 1.

use std::cell::LazyCell;

use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;
use crate::rules::shared::literals::{as_literal, elements};
use crate::rules::shared::paths;
use crate::rules::shared::raw_reads::RawReads;
use crate::syntax::{Format, Grammar, read, splice};

pub(crate) const PASS: Pass = Pass {
    name: "template-functions",
    scope: Scope::Any,
    run,
    explanation: "Rewrites `list()` and `map()` inside the files that `templatefile()` reads, for target 1.

The template provider has its own copy of both, but Terraform 1.x has neither. A template that is also
read as it stands gets a finding, since editing it would change that value.",
    example: r#"
output "hosts" {
  value = templatefile("hosts.tpl", { host = "db" })
}
--- hosts.tpl
${join(",", list(host, "cache"))}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let read_raw = LazyCell::new(|| RawReads::in_group(cx));
    // In 0.11's code, `templatefile` wrote each call and has already counted on its template.
    let may_call_them = LazyCell::new(|| !cx.dialect().is_old() && !is_in_use(cx));
    for call in cx.calls("templatefile").filter(|_| cx.target >= Target::V1) {
        let templates = call.first_argument().map(|path| paths::read_possible(cx, path)).unwrap_or_default();
        if templates.is_empty() && *may_call_them {
            let message =
                "tflift cannot find this template; if it calls `list()` or `map()`, write brackets and braces";
            cx.assume_or_report(Assumption::PlainTemplates, Report::new(AnyDialect, call, message));
        }
        for (path, bytes) in templates {
            let Some((before, after)) = rewritten(bytes) else { continue };
            if read_raw.contains(&path) {
                let message = "1.x lacks the `list()` or `map()` in this template, which is also read as it stands; \
                               render a copy that has brackets and braces";
                cx.propose(Report::new(AnyDialect, call, message));
            } else {
                let alteration = Alteration::OtherFile { path, before: Some(before), after };
                cx.propose(Fix { applies: AnyDialect, origin: call.node(), alteration });
            }
        }
    }
}

fn rewritten(bytes: Vec<u8>) -> Option<(String, String)> {
    let tree = read(String::from_utf8(bytes).ok()?, Format::Template, Grammar::Modern).ok()?;
    let edit = |call: Call<'_>| {
        let literal = as_literal(call)?;
        Some(Edit::replace(
            call,
            if may_convert(call) { Code::call(&format!("to{}", call.name()), literal) } else { literal },
        ))
    };
    let edits: Vec<Edit> = tree.nodes(0, Call::fits).filter_map(Node::as_call).filter_map(edit).collect();
    let spliced = (!edits.is_empty()).then(|| splice::apply(&tree, edits))?.ok()?;
    Some((tree.text, spliced.text))
}

/// Whether plain brackets or braces could differ from the call. `list("a", 1)` gave `["a", "1"]`, and its result was
/// a list, which never equals the tuple that brackets make.
fn may_convert(call: Call<'_>) -> bool {
    let mut elements = elements(call);
    let is_text =
        |element: Node<'_>| element.is_string() || element.as_traversal().is_some_and(Traversal::is_bare_name);
    let is_compared = call.compared_in().is_some();
    !call.expands_arguments() && (is_compared || (elements.len() > 1 && !elements.all(is_text)))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    fn module(other: &str, template: &str) -> String {
        format!(
            "output \"a\" {{ value = templatefile(\"hosts.tpl\", {{ host = \"db\" }}) }}\n{other}\n--- hosts.tpl\n{template}"
        )
    }

    fn for_1(other: &str, template: &str) -> Trial {
        newer(PASS, &module(other, template)).target(Target::V1)
    }

    const HOSTS: &str = r#"${join(",", list(host, "cache"))}"#;
    const BRACKETS: (&str, &str) = (r#"list(host, "cache")"#, r#"[host, "cache"]"#);

    #[test]
    fn keeps_them_for_a_target_that_has_them() {
        newer(PASS, &module("", HOSTS)).target(Target::V0_13).unchanged();
    }

    #[test]
    fn keeps_plain_text_and_escaped_sequences() {
        for_1("", "list(host) $${list(host)}").unchanged();
    }

    #[test]
    fn assumes_that_a_template_outside_the_tree_calls_neither() {
        let unseen = || newer(PASS, "output \"a\" { value = templatefile(var.path, {}) }").target(Target::V1);
        unseen().assuming(&[crate::Assumption::PlainTemplates]).unchanged();
        unseen().assuming_nothing().reports("cannot find this template");
    }

    #[test]
    fn keeps_a_template_that_does_not_parse() {
        for_1("", "${list(host)} ${").unchanged();
    }

    #[test]
    fn writes_brackets_and_braces() {
        for_1("", HOSTS).rewrites_each(&[BRACKETS]);
        for_1("", r#"${jsonencode(map("name", host))}"#).rewrites(r#"map("name", host)"#, "{ name = host }");
    }

    #[test]
    fn converts_elements_of_several_types_as_the_call_did() {
        for_1("", "${jsonencode(list(host, 1))}").rewrites("list(host, 1)", "tolist([host, 1])");
    }

    #[test]
    fn keeps_a_compared_list_a_list() {
        for_1("", r#"${list(host) == split(",", host)}"#).rewrites("list(host)", "tolist([host])");
    }

    #[test]
    fn a_reader_that_does_not_see_the_text_is_no_obstacle() {
        for_1(r#"output "b" { value = fileexists("hosts.tpl") }"#, HOSTS).rewrites_each(&[BRACKETS]);
        for_1(r#"locals { unread = file("hosts.tpl") }"#, HOSTS).rewrites_each(&[BRACKETS]);
    }

    #[test]
    fn reports_a_template_that_is_also_read_as_it_stands() {
        for_1(r#"output "b" { value = filemd5("hosts.tpl") }"#, HOSTS).reports("copy");
        for_1(r#"resource "aws_s3_bucket_object" "b" { source = "hosts.tpl" }"#, HOSTS).reports("copy");
    }

    #[test]
    fn reports_a_template_that_another_module_reads_as_it_stands() {
        let reader = "--- audit/main.tf\noutput \"b\" { value = md5(file(\"${path.module}/../hosts.tpl\")) }";
        for_1(&format!("module \"audit\" {{ source = \"./audit\" }}\n{reader}"), HOSTS).reports("copy");
    }

    #[test]
    fn reports_a_template_that_an_unrelated_root_reads_as_it_stands() {
        for_1("--- audit/main.tf\noutput \"b\" { value = filemd5(\"../hosts.tpl\") }", HOSTS).reports("copy");
    }

    #[test]
    fn a_folder_or_a_computed_path_that_cannot_hold_the_template_is_no_obstacle() {
        for reader in [
            "data \"archive_file\" \"b\" { source_dir = \"site\" }\n--- site/index.html\nhello",
            r#"output "b" { value = file(var.key_path) }"#,
            r#"output "b" { value = file("${path.module}/${terraform.workspace}.json") }"#,
            r#"output "b" { value = file("key-${terraform.workspace}") }"#,
        ] {
            for_1(reader, HOSTS).rewrites_each(&[BRACKETS]);
        }
    }

    #[test]
    fn reports_a_template_in_a_folder_that_is_packed() {
        for_1(r#"data "archive_file" "b" { source_dir = path.module }"#, HOSTS).reports("copy");
    }

    #[test]
    fn reports_a_template_that_a_computed_path_may_name() {
        for_1(r#"output "b" { value = filemd5("${path.module}/${terraform.workspace}.tpl") }"#, HOSTS).reports("copy");
        for_1(r#"output "b" { value = filemd5("${var.folder}/hosts.tpl") }"#, HOSTS).reports("copy");
    }
}
