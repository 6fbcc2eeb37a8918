//! Keeps `path.module` and `path.root` absolute where they are stored, or reports that it cannot.

use std::path::PathBuf;

use crate::analysis::{Passage, functions};
use crate::legacy::terragrunt;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "module-paths",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps `path.module` and `path.root` absolute where they are stored, or reports that it cannot.

Both were absolute, and are now relative. A path that is only read needs nothing, and one that a command is given
gets `abspath()`. In a root module `abspath()` gives the old value. A called module lived in a hashed folder under
`.terraform`, so a resource that stores its path has to change. That is also reported where nothing shows whether the
module is a root or is called from elsewhere. A path that leads somewhere only from the hashed folder, as
`${path.module}/../../../files` does, starts from `path.root` instead.",
    example: r#"
resource "null_resource" "script" {
  triggers {
    path = "${path.module}/run.sh"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for path in
        cx.all::<Traversal>().filter(|node| node.is_exactly("path", "module") || node.is_exactly("path", "root"))
    {
        let (is_module_path, path) = (path.is_exactly("path", "module"), path.node());
        let relative = made_relative(path);
        if let Some((call, text)) = relative {
            cx.propose(Fix::replace(OldMeaning, call, text));
        }
        let climb = climb_to_root(cx, path).filter(|_| is_module_path);
        if let Some(climb) = climb {
            cx.propose(Fix::new(OldMeaning, path, [Edit::replace(path, "path.root"), Edit::delete(path.tree, climb)]));
        }
        let stored = cx.analysis.trace(path, passage, |item, _| is_stored(item));
        match stored {
            Some(item) if is_module_path && !cx.module.may_be_root() => cx.propose(Report::new(
                OldMeaning,
                path,
                format!(
                    "{} has another value, so `{}` of {} changes; accept that or add it to `ignore_changes`",
                    if climb.is_some() { "this path" } else { "`path.module` of a called module" },
                    item.name(),
                    owner_of(item),
                ),
            )),
            _ if relative.is_some() => {}
            Some(item) if terragrunt::ran_in_place(cx.files(), &cx.model.root_of(cx.module).outline.folder) => {
                cx.propose(Report::new(OldMeaning, path, format!(
                    "today's Terragrunt runs Terraform in a copy of this folder, so the path in `{}` changes; check that the \
                     plan replaces nothing, or pass `get_terragrunt_dir()` as an input",
                    item.name(),
                )));
            }
            _ if stored.is_some() || is_taken_apart(path) || is_given_to_a_command(cx, path) => {
                cx.propose(Fix::replace(OldMeaning, path, Code::call("abspath", path)));
                if let Some(item) = stored.filter(|_| is_module_path && !cx.module.is_root()) {
                    let message = format!(
                        "if another configuration calls this module, its `path.module` has another value, so `{}` of {} changes; \
                         accept that or add it to `ignore_changes`",
                        item.name(),
                        owner_of(item)
                    );
                    cx.propose(Report::new(OldMeaning, path, message));
                }
            }
            _ => {}
        }
    }
}

/// The `/../../..` after a `${path.module}` that counts on 0.11's `.terraform/modules/HASH`, as the template provider's
/// `file()` did. What it names is missing from the module's own folder, and is there from each root that calls it.
fn climb_to_root<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> Option<Span> {
    const CLIMB: &str = "/../../..";
    let text = path.parent().filter(|part| part.is(Kind::Interpolation))?.next_sibling()?;
    let rest = text.text().strip_prefix(CLIMB)?.strip_prefix('/').filter(|_| !cx.module.may_be_root())?;
    // In `files/key-${var.name}`, only the folder is known.
    let rest = if text.next_sibling().is_some() { rest.rsplit_once('/')?.0 } else { rest };
    let exists = |path: PathBuf| cx.files().resolve(&path).is_some();
    let mut roots =
        cx.model.instances(cx.module).iter().map(|instance| &cx.model.modules[instance.root].outline.folder);
    (!exists(cx.module.outline.folder.join(&CLIMB[1..]).join(rest)) && roots.all(|root| exists(root.join(rest))))
        .then(|| Span::new(text.start(), text.start() + CLIMB.len()))
}

fn passage(node: Node<'_>) -> Passage {
    match node.place() {
        Place::Argument(call, 0) if call.is_named("abspath") || functions::reads_file(call.name()) => Passage::Stops,
        _ => Passage::Passes,
    }
}

fn is_stored(item: Node<'_>) -> bool {
    let is_run = item
        .section()
        .is_some_and(|section| matches!(section.block_kind(), BlockKind::Provisioner | BlockKind::Connection));
    matches!(item.top_level_kind(), BlockKind::Resource | BlockKind::Output | BlockKind::Module) && !is_run
}

/// A command may change folder or keep the path, as `ln -s` does, and a relative path then leads nowhere.
fn is_given_to_a_command<'a>(cx: &Context<'_, 'a>, path: Node<'a>) -> bool {
    let is_command = |item: Node<'_>, _| {
        let has_folder =
            !item.is_named("working_dir") && item.owner().is_some_and(|it| it.item("working_dir").is_some());
        has_folder || matches!(item.name(), "command" | "program" | "environment" | "interpreter" | "query")
    };
    cx.analysis.trace(path, passage, is_command).is_some()
}

fn owner_of(item: Node<'_>) -> String {
    Address::around(item).map(|address| address.to_string()).unwrap_or_default()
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

/// Finds `substr(path.module, length(path.cwd) + 1, -1)`, which made a path relative in 0.11, around a path.
/// Gives the call and its first argument.
fn made_relative(path: Node<'_>) -> Option<(Call<'_>, Node<'_>)> {
    let call = call_around(path)?.call_of("substr")?;
    let [text, offset, length] = call.leading_arguments()?;
    let compact = |argument: Node<'_>| argument.unwrapped().text().replace(char::is_whitespace, "");
    let is_idiom =
        matches!(compact(offset).as_str(), "length(path.cwd)+1" | "1+length(path.cwd)") && compact(length) == "-1";
    is_idiom.then_some((call, text))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn stored(expression: &str) -> String {
        format!("resource \"random_pet\" \"a\" {{\n  prefix = \"${{{expression}}}\"\n}}\n")
    }

    fn run_in(settings: &str) -> String {
        format!(
            "resource \"null_resource\" \"a\" {{\n  provisioner \"local-exec\" {{\n    command = \"${{path.module}}/run\"\n{settings}  }}\n}}\n"
        )
    }

    const CALL: &str = "module \"m\" {\n  source = \"./m\"\n}\n--- m/main.tf\n";

    #[test]
    fn keeps_a_path_that_is_only_read() {
        old(PASS, &stored(r#"file("${path.module}/name")"#)).unchanged();
    }

    #[test]
    fn keeps_the_working_directory_which_is_still_absolute() {
        old(PASS, &stored("path.cwd")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &stored("path.module")).unchanged();
    }

    /// A root in `live/app` whose module reads `../../../keys`, and a file somewhere.
    fn climbing(source: &str, file: &str) -> String {
        format!(
            "--- live/app/main.tf\nmodule \"m\" {{\n  source = \"./{source}\"\n}}\n--- live/app/{source}/main.tf\n\
             locals {{ key = \"${{path.module}}/../../../keys/${{terraform.workspace}}\" }}\n--- {file}\nx"
        )
    }

    #[test]
    fn keeps_a_climb_that_leads_somewhere_from_the_source_or_nowhere_from_the_root() {
        old(PASS, &climbing("a/b/m", "live/app/keys/default")).unchanged();
        old(PASS, &climbing("m", "live/app/certificates/default")).unchanged();
    }

    #[test]
    fn starts_from_the_root_a_path_that_climbed_out_of_the_module_cache() {
        old(PASS, &climbing("m", "live/app/keys/default")).rewrites("path.module}/../../../", "path.root}/");
    }

    #[test]
    fn makes_a_stored_path_absolute_in_a_root() {
        for sign in ["terraform.tfvars\n", "terraform.tfstate.d/prod/note\nx"] {
            old(PASS, &format!("{}--- {sign}\n", stored("path.module")))
                .rewrites("path.module", "abspath(path.module)");
        }
        old(PASS, &with_output("locals { here = \"${path.root}\" }", "local.here"))
            .rewrites("path.root", "abspath(path.root)");
    }

    #[test]
    fn also_reports_a_stored_path_where_nothing_shows_who_runs_the_module() {
        old(PASS, &stored("path.module"))
            .reporting("if another configuration calls this module")
            .rewrites("path.module", "abspath(path.module)");
    }

    #[test]
    fn makes_a_path_absolute_for_a_command() {
        old(PASS, &run_in("")).rewrites("path.module", "abspath(path.module)");
        old(PASS, &run_in("    working_dir = \"/tmp\"\n")).rewrites("path.module", "abspath(path.module)");
    }

    #[test]
    fn makes_a_path_absolute_before_it_is_taken_apart() {
        old(PASS, r#"locals { name = "${basename(path.module)}" }"#).rewrites("path.module", "abspath(path.module)");
    }

    #[test]
    fn drops_the_idiom_that_made_a_path_relative() {
        let idiom = "substr(path.module, length(path.cwd) + 1, -1)";
        old(PASS, &format!("locals {{ here = \"${{{idiom}}}\" }}")).rewrites(idiom, "path.module");
    }

    #[test]
    fn makes_the_root_absolute_in_a_called_module() {
        old(PASS, &format!("{CALL}{}", stored("path.root"))).rewrites("path.root", "abspath(path.root)");
    }

    #[test]
    fn reports_a_called_module_that_stores_its_path() {
        old(PASS, &format!("{CALL}{}", stored("path.module"))).reports("`prefix` of random_pet.a");
    }

    #[test]
    fn reports_a_stored_path_in_a_folder_that_terragrunt_now_copies() {
        old(PASS, &(stored("path.root") + "--- terraform.tfvars\nterragrunt = {}")).reports("in a copy of this folder");
    }
}
