//! Mends a module's `source` and `version`, and points the call at a copy or at another ref.

use crate::ModuleRef;
use crate::api::files::way_to;
use crate::legacy::sources::with_folder_before_query;
use crate::model::{Download, Source};
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "module-sources",
    scope: Scope::Any,
    run,
    explanation: "Gives a local module's `source` its `./`, and drops a `version` or a query that 0.11 ignored.

Later releases take `modules/x` for a registry address and `?ref=v1` for part of a folder's name, and
only a registry's module may have a `version`. A `//folder` after `?ref=v1` moves before it.
With `--vendor`, the call is pointed at the copy, and with `--module-ref` at the new ref.",
    example: r#"
module "node" {
  source  = "modules/node"
  version = "1.0.0"
}
--- modules/node/main.tf
variable "name" {
  default = "web"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.module.blocks(BlockKind::Module) {
        let Some((source, text)) = call.argument("source").and_then(|source| Some((source, source.literal()?))) else {
            continue;
        };
        let download = cx.model.downloaded_callee(call).map(|callee| &callee.outline);
        if let Some(copy) = download.filter(|callee| matches!(callee.download, Some(Download::Vendored))) {
            let path = strings::quote(&local_path(&way_to(&cx.module.outline.folder, &copy.folder)));
            let edits = [Edit::replace(source, path)].into_iter().chain(call.item("version").map(Edit::remove));
            cx.propose(Fix::new(CannotWait, source, edits));
            continue;
        }
        let is_marked = is_marked_as_path(&text);
        let is_in_tree = cx.model.callee(call).is_some() && download.is_none();
        // In newer code the same text is a registry address, even if such a folder exists.
        let is_registry = Source::new(&text).is_registry() && (!is_in_tree || cx.dialect() == Dialect::New);
        let is_local = is_marked || (is_in_tree && !is_registry && !text.starts_with('/'));
        let reordered = with_folder_before_query(&text).filter(|_| !is_local);
        if let Some(repointed) = ModuleRef::apply(cx.module_refs(), reordered.as_deref().unwrap_or(&text)) {
            cx.propose(Fix::replace(CannotWait, source, strings::quote(&repointed)));
        } else if is_local && local_path(&text) != text {
            cx.propose(Fix::replace(AnyDialect, source, strings::quote(&local_path(&text))));
        } else if let Some(reordered) = reordered {
            cx.propose(Fix::replace(AnyDialect, source, strings::quote(&reordered)));
        }
        if let Some(version) = call.item("version").filter(|_| !is_registry) {
            cx.propose(Fix::new(AnyDialect, version, [Edit::remove(version)]));
        }
    }
}

fn is_marked_as_path(source: &str) -> bool {
    ["./", "../", ".\\", "..\\"].iter().any(|start| source.starts_with(start))
}

/// `./modules/x` for `modules/x?ref=v1`.
fn local_path(source: &str) -> String {
    match source.split('?').next().unwrap_or(source) {
        path if is_marked_as_path(path) => path.to_owned(),
        path @ ("." | "..") => format!("{path}/"),
        path => format!("./{path}"),
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    /// A call with these arguments, beside a module in `folder`.
    fn call(arguments: &str, folder: &str) -> String {
        format!("module \"app\" {{\n{arguments}\n}}\n--- {folder}/main.tf\nvariable \"name\" {{}}\n")
    }

    #[test]
    fn keeps_a_source_that_has_its_dot() {
        old(PASS, &call(r#"  source = "./parts/app""#, "parts/app")).unchanged();
    }

    #[test]
    fn keeps_a_registry_address_in_newer_code_though_such_a_folder_exists() {
        newer(PASS, &call("  source  = \"acme/app/aws\"\n  version = \"1.0.0\"", "acme/app/aws")).unchanged();
    }

    #[test]
    fn keeps_a_path_with_backslashes_and_migrates_values_across_it() {
        let prints = "variable \"on\" {}\noutput \"a\" {\n  value = \"on=${var.on}\"\n}\n";
        let call = format!(
            "module \"app\" {{\n  source = \".\\\\parts\\\\app\"\n  on = true\n}}\n--- parts/app/main.tf\n{prints}"
        );
        old(PASS, &call).unchanged();
        old(crate::rules::meaning::bare_bools::PASS, &call).rewrites("true", "\"1\" # 0.11 read true as \"1\"");
    }

    #[test]
    fn keeps_the_version_of_a_module_from_elsewhere() {
        old(PASS, &call("  source  = \"acme/app/aws\"\n  version = \"1.0.0\"", "other")).unchanged();
    }

    #[test]
    fn drops_the_version_beside_a_source_that_is_no_registry() {
        old(PASS, &call("  source = \"git::https://git.test/app.git\"\n\n  version = \"1.0.0\"", "other"))
            .rewrites("\n\n  version = \"1.0.0\"", "");
    }

    #[test]
    fn drops_a_query_from_a_local_source() {
        old(PASS, &call(r#"  source = "./app?ref=v1""#, "app")).rewrites("?ref=v1", "");
        old(PASS, &call(r#"  source = "app?ref=v1""#, "app")).rewrites("app?ref=v1", "./app");
    }

    #[test]
    fn gives_a_local_folder_its_dot() {
        old(PASS, &call(r#"  source = "parts/app""#, "parts/app")).rewrites(r#""parts/app""#, r#""./parts/app""#);
    }

    #[test]
    fn drops_the_version_of_a_local_module() {
        old(PASS, &call("  source = \"./app\"\n\n  version = \"1.0.0\"", "app"))
            .rewrites("\n\n  version = \"1.0.0\"", "");
    }

    #[test]
    fn moves_a_folder_before_the_revision() {
        old(PASS, &call("  source = \"git::https://git.test/a.git?ref=v1//app\"", "other"))
            .rewrites("?ref=v1//app", "//app?ref=v1");
    }
}
