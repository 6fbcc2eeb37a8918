//! Gives a local module's `source` its `./`, and drops the `version` beside it.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "module-sources",
    scope: Scope::Any,
    run,
    explanation: "Gives a local module's `source` its `./`, and drops the `version` beside it.

Later releases take `modules/x` for a registry address, and reject a version on a local module. A module
from elsewhere cannot be migrated with its caller, so the summary lists those.",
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
    let mut remote = Vec::new();
    for call in cx.module.blocks(BlockKind::Module) {
        let Some((source, text)) = call.argument("source").and_then(|source| Some((source, source.literal()?))) else {
            continue;
        };
        let is_marked = text.starts_with("./") || text.starts_with("../");
        let is_local = cx.model.callee(call).is_some() && !text.starts_with('/');
        // In newer code the same text is a registry address, even if such a folder exists.
        let may_be_registry = cx.dialect() == Dialect::New && text.split('/').count() == 3;
        if is_local && !is_marked && !may_be_registry {
            let path = if text == "." || text == ".." { format!("{text}/") } else { format!("./{text}") };
            cx.propose(Fix::replace(AnyDialect, source, strings::quote(&path)));
        }
        if let Some(version) = call.item("version").filter(|_| is_marked || (is_local && !may_be_registry)) {
            cx.propose(Fix::new(AnyDialect, version, [Edit::remove(version)]));
        }
        remote.extend(call.first_label().filter(|_| !is_local && !is_marked && cx.dialect().is_old()));
    }
    if !remote.is_empty() {
        cx.propose(Notice::new(format!(
            "move these modules from elsewhere to versions that support 0.12: {}",
            remote.join(", ")
        )));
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
    fn keeps_the_version_of_a_module_from_elsewhere_and_names_it() {
        old(PASS, &call("  source  = \"acme/app/aws\"\n  version = \"1.0.0\"", "other")).noting(": app").unchanged();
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
}
