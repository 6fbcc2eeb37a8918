//! Keeps `path.module` and `path.root` absolute where they are stored, or reports that it cannot.

use super::prelude::*;
use crate::module::{Passage, functions};

pub(super) const PASS: Pass = Pass {
    name: "module-paths",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps `path.module` and `path.root` absolute where they are stored, or reports that it cannot.

Both were absolute, and are now relative. A path that is only read needs nothing. In a root module
`abspath()` gives the old value. A called module lived in a hashed folder under `.terraform`, so a
resource that stores its path has to change.",
    example: r#"
resource "null_resource" "script" {
  triggers {
    path = "${path.module}/run.sh"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for path in cx
        .nodes(Kind::Traversal)
        .filter(|node| node.is_reference("path", "module") || node.is_reference("path", "root"))
    {
        let relative = made_relative(path);
        if let Some(call) = relative {
            cx.replace(call, call.child(1));
        }
        let has_moved = path.step_name(1) == Some("module") && (!cx.module.may_be_root() || cx.module.is_published());
        let stored = cx.trace(path, passage, |item, _| is_stored(item));
        match stored {
            Some(item) if has_moved => cx.report(path, format!(
                "in a called module `path.module` was a folder under .terraform and is now the source folder, so `{}` of {} changes; \
                 check that the plan replaces nothing, or add it to `ignore_changes`",
                item.name(),
                Address::around(item).map(|address| address.to_string()).unwrap_or_default(),
            )),
            _ if relative.is_some() => {}
            _ if stored.is_some() || is_taken_apart(path) || cx.trace(path, passage, |item, _| changes_folder(item)).is_some() => {
                cx.replace(path, Code::call("abspath", path));
            }
            _ => {}
        }
    }
}

fn passage(node: Node<'_>) -> Passage {
    let stops = |call: Node<'_>| {
        call.is_call("abspath") || (call.is(Kind::Call) && functions::reads_file(call.name()) && node.position() == 1)
    };
    if node.parent().is_some_and(stops) { Passage::Stops } else { Passage::Passes }
}

fn is_stored(item: Node<'_>) -> bool {
    let is_run = item.section().is_some_and(|section| matches!(section.name(), "provisioner" | "connection"));
    matches!(item.top_level().name(), "resource" | "output" | "module") && !is_run
}

/// A command that runs in another folder cannot use a relative path.
fn changes_folder(item: Node<'_>) -> bool {
    let has_folder =
        item.name() != "working_dir" && item.owner().is_some_and(|owner| owner.item("working_dir").is_some());
    has_folder || (item.name() == "command" && item.text().contains("cd "))
}

/// The call that a path, or a string that starts with it, is an argument of.
fn call_around(path: Node<'_>) -> Option<Node<'_>> {
    path.ancestors().skip(1).find(|node| !matches!(node.kind(), Kind::Interpolation | Kind::Quoted | Kind::Paren))
}

fn is_taken_apart(path: Node<'_>) -> bool {
    let takes_apart =
        |call: Node<'_>| ["basename", "dirname", "length", "split", "substr"].iter().any(|name| call.is_call(name));
    call_around(path).is_some_and(takes_apart)
}

/// `substr(path.module, length(path.cwd) + 1, -1)`, which was how one made a path relative.
fn made_relative(path: Node<'_>) -> Option<Node<'_>> {
    let call = call_around(path).filter(|call| call.is_call("substr"))?;
    let compact =
        |position| call.get(position).map(|argument| argument.unwrapped().text().replace(char::is_whitespace, ""));
    let is_idiom = matches!(compact(2)?.as_str(), "length(path.cwd)+1" | "1+length(path.cwd)") && compact(3)? == "-1";
    is_idiom.then_some(call)
}
