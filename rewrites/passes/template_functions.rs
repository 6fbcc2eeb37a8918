//! Rewrites `list()` and `map()` inside the files that `templatefile()` reads, for target 1.

use super::list_and_map_calls::as_literal;
use super::prelude::*;
use super::shared::paths;
use crate::syntax::{Format, Grammar, read, splice};

pub(super) const PASS: Pass = Pass {
    name: "template-functions",
    scope: Scope::Any,
    run,
    explanation: "Rewrites `list()` and `map()` inside the files that `templatefile()` reads, for target 1.

The template provider has its own copy of both, but Terraform 1.x has neither.",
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
        let Some((path, bytes)) = call.get(1).and_then(|path| paths::read(cx, path)) else { continue };
        let Ok(text) = String::from_utf8(bytes) else { continue };
        let Ok(tree) = read(text, Format::Template, Grammar::Modern) else { continue };
        let calls = tree.nodes(0, |kind| kind == Kind::Call);
        let edits: Vec<Edit> = calls.filter_map(|call| Some(Edit::replace(call, as_literal(call)?))).collect();
        if !edits.is_empty()
            && let Ok(spliced) = splice::apply(&tree, edits)
        {
            cx.rewrite_file(call, path, tree.text, spliced.text);
        }
    }
}
