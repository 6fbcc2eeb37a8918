//! Makes an upload's path relative where it began with `~/` or `$HOME/`, which no shell expands from 1.1 on.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "upload-paths",
    scope: Scope::Any,
    run,
    explanation:
        "Makes an upload's path relative where it began with `~/` or `$HOME/`, which no shell expands from 1.1 on.

That is the `destination` of a `file` provisioner and the `script_path` of a connection. No plan shows
the difference, and the next machine is built wrongly. A relative path starts in the home folder on
every release. Any other expansion, or one that comes from a variable, gets a finding.",
    example: r#"
resource "null_resource" "node" {
  connection {
    host = "node.example.com"
  }

  provisioner "file" {
    source      = "kubeconfig"
    destination = "$HOME/kubeconfig"
  }
}
"#,
};

/// The home folder as HCL2 spells it.
const HOMES: [&str; 3] = ["~", "$HOME", "$${HOME}"];

fn run(cx: &Context<'_, '_>) {
    for resource in cx.module.blocks(BlockKind::Resource).filter(|_| cx.target >= Target::V1) {
        let shared = resource.item("connection");
        // WinRM uploads through PowerShell, which still expands `$env:TEMP`.
        let is_ssh = |own: Option<Node<'_>>| {
            let kind = own.and_then(|own| own.argument("type")).and_then(Node::literal).map(String::from);
            let shared = shared.and_then(|shared| shared.argument("type")).and_then(Node::literal);
            kind.as_deref().or(shared.as_deref()) != Some("winrm")
        };
        let mut paths = Vec::from_iter(shared.filter(|_| is_ssh(None)).and_then(|shared| shared.item("script_path")));
        for provisioner in resource.items_of(BlockKind::Provisioner).filter(|block| is_ssh(block.item("connection"))) {
            paths.extend(provisioner.item("destination").filter(|_| provisioner.first_label() == Some("file")));
            paths.extend(provisioner.item("connection").and_then(|own| own.item("script_path")));
        }
        paths.into_iter().for_each(|path| check(cx, path));
    }
}

fn check<'a>(cx: &Context<'_, 'a>, path: Node<'a>) {
    let mut is_expanded = false;
    for string in cx.model.pieces(path.value()).into_iter().filter(|string| string.is_string()) {
        for text in string.children().filter(|part| part.is(Kind::Text)) {
            let is_start = text.previous_sibling().is_none();
            let rest = after_home(text).filter(|_| is_start && is_whole_value(string, path));
            if let Some(rest) = rest {
                let home = Span::new(text.start(), text.end() - rest.len());
                cx.propose(Fix::new(AnyDialect, path, [relative(path, home, rest)]));
            }
            is_expanded |= needs_a_shell(rest.unwrap_or(text.text()), is_start);
        }
    }
    if is_expanded {
        let message = format!(
            "from 1.1 on no shell expands `~` or `$NAME` in `{}`, so the upload fails or lands elsewhere; spell the path \
             out, or make it relative to the home folder",
            path.name()
        );
        cx.propose(Report::new(AnyDialect, path, message));
    }
}

/// What follows the home folder, if a text starts with that: the `/bin` of `~/bin`.
fn after_home(text: Node<'_>) -> Option<&str> {
    let rest = HOMES.iter().find_map(|home| text.text().strip_prefix(home))?;
    (rest.starts_with('/') || (rest.is_empty() && text.next_sibling().is_none())).then_some(rest)
}

/// Whether the string is the argument's value, or a branch of it. A variable or a local may also feed a command.
fn is_whole_value<'a>(string: Node<'a>, path: Node<'a>) -> bool {
    match string.wrapped().place() {
        Place::Value(item) => item == path,
        Place::Branch(conditional) => is_whole_value(conditional.node(), path),
        Place::Argument(call, 0) if call.is_named("format") => is_whole_value(call.node(), path),
        _ => false,
    }
}

fn relative(path: Node<'_>, home: Span, rest: &str) -> Edit {
    // A script is run by its path, which needs the `./`. So does a path that could go on with another slash.
    let is_plain = path.is_named("destination") && rest.len() > 1 && !rest[1..].starts_with(['/', '%', '-']);
    match is_plain {
        true => Edit::delete(path.tree, Span::new(home.start, home.end + 1)),
        false => Edit::span(path.tree, home, "."),
    }
}

fn needs_a_shell(text: &str, is_start: bool) -> bool {
    let starts_a_name =
        |after: &str| after.starts_with(|next: char| next.is_ascii_alphabetic() || "_{(".contains(next));
    (is_start && text.starts_with('~')) || text.contains('`') || text.split('$').skip(1).any(starts_a_name)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, old};

    fn resource(inside: &str) -> String {
        format!("resource \"null_resource\" \"a\" {{\n{inside}\n}}")
    }

    fn upload(destination: &str) -> String {
        format!("  provisioner \"file\" {{\n    source      = \"~/a\"\n    destination = \"{destination}\"\n  }}")
    }

    fn uploading(destination: &str) -> Trial {
        old(PASS, &resource(&upload(destination))).target(Target::V1)
    }

    #[test]
    fn keeps_paths_that_need_no_shell() {
        uploading("/etc/a~").unchanged();
        uploading("/etc/${var.name}.conf").unchanged();
    }

    #[test]
    fn keeps_the_home_folder_for_a_target_that_expands_it() {
        uploading("~/b").target(Target::V0_13).unchanged();
    }

    #[test]
    fn keeps_a_path_that_powershell_expands() {
        let connection = "  connection {\n    type = \"winrm\"\n  }";
        old(PASS, &resource(&format!("{connection}\n{}", upload("$env:TEMP/b")))).target(Target::V1).unchanged();
    }

    #[test]
    fn drops_the_home_folder_in_each_spelling() {
        for home in ["~", "$HOME", "$${HOME}"] {
            uploading(&format!("{home}/b")).gives(&resource(&upload("b")));
        }
        uploading("$HOME").gives(&resource(&upload(".")));
    }

    #[test]
    fn stays_relative_whatever_follows() {
        uploading("~/${var.name}").gives(&resource(&upload("./${var.name}")));
        uploading("~//b").gives(&resource(&upload(".//b")));
    }

    #[test]
    fn keeps_a_script_runnable() {
        old(PASS, &resource("  connection {\n    script_path = \"~/step.sh\"\n  }"))
            .target(Target::V1)
            .rewrites("~/", "./");
    }

    #[test]
    fn reports_other_expansions() {
        for path in ["~deploy/b", "/home/$USER/b", "$HOMEDIR/b", "/srv/`hostname`/b"] {
            uploading(path).reports("no shell expands");
        }
    }

    #[test]
    fn reports_a_home_folder_that_comes_from_a_variable() {
        let variable = "variable \"folder\" {\n  default = \"~/app\"\n}";
        old(PASS, &format!("{variable}\n{}", resource(&upload("${var.folder}/b"))))
            .target(Target::V1)
            .reports("no shell expands");
    }

    #[test]
    fn rewrites_each_provisioner_of_a_json_file_in_its_place() {
        let resource = r#"{"count": 1, "provisioner": [{"local-exec": {"command": "~/a", "when": "destroy"}}, {"file": {"destination": "~/b"}}],
 "connection": [{"host": "h", "script_path": "~/c"}]}"#;
        let file = format!("--- main.tf.json\n{{\"resource\": {{\"null_resource\": {{\"a\": {resource}}}}}}}");
        crate::rules::testing::newer(PASS, &file).target(Target::V1).rewrites_each(&[("~/b", "b"), ("~/c", "./c")]);
    }

    #[test]
    fn follows_a_path_into_the_entry_of_a_collection_or_a_module_s_output() {
        let from = |read: &str| {
            let sources = "\nlocals {\n  map = { home = \"~/a\", etc = \"/etc/a\" }\n  list = [\"~/a\"]\n}\n\
                           module \"m\" { source = \"./m\" }\n--- m/main.tf\noutput \"home\" { value = \"~\" }";
            old(PASS, &(resource(&upload(&format!("${{{read}}}"))) + sources)).target(Target::V1)
        };
        from("local.map[\"etc\"]").unchanged();
        from("lookup(local.map, \"etc\")").unchanged();
        for read in ["local.map[\"home\"]", "element(local.list, 0)", "join(\"/\", local.list)", "module.m.home"] {
            from(read).reports("no shell expands");
        }
    }
}
