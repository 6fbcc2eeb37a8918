//! Rewrites `list()` and `map()` inside the files that `templatefile()` reads, for target 1.

use std::path::Path;

use crate::analysis::functions;
use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::rules::shared::literals::{as_literal, elements};
use crate::rules::shared::paths;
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
    for call in cx.calls("templatefile").filter(|_| cx.target >= Target::V1) {
        for (path, bytes) in call.first_argument().map(|path| paths::read_possible(cx, path)).unwrap_or_default() {
            let Some((before, after)) = rewritten(bytes) else { continue };
            if is_read_raw(cx, &path) {
                let message = "this template calls `list()` or `map()`, which Terraform 1.x lacks, and editing it would change \
                               what else reads the file; give the template a copy of its own with brackets and braces";
                cx.propose(Report::new(AnyDialect, call, message));
            } else {
                let alteration = Alteration::OtherFile { path, before, after };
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

/// The calls converted their elements to one type, and gave a true list or map.
fn may_convert(call: Call<'_>) -> bool {
    let mut elements = elements(call);
    let is_text =
        |element: Node<'_>| element.is_string() || element.as_traversal().is_some_and(Traversal::is_bare_name);
    let is_compared = call.compared_in().is_some();
    !call.expands_arguments() && (is_compared || (elements.len() > 1 && !elements.all(is_text)))
}

fn is_read_raw<'a>(cx: &Context<'_, 'a>, template: &Path) -> bool {
    let is_raw = |call: &Call<'a>| {
        // A local that only a converted data source read is left with no readers.
        let is_idle = call.top_level_kind() == BlockKind::Locals
            && call.section().is_some_and(|local| cx.model.readers(local).is_empty());
        let is_rendered = call.name() == "templatefile" || call.top_level().first_label() == Some("template_file");
        functions::reads_file(call.name()) && call.name() != "fileexists" && !is_rendered && !is_idle
    };
    let readers = cx.module.function_calls().filter(is_raw);
    readers.filter_map(|call| paths::read(cx, call.first_argument()?)).any(|(path, _)| path == template)
}
