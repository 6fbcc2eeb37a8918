//! Uses `--state` to bring a resource to the type that has replaced its own.
//!
//! ```text
//! import {
//!   to = module.db.azurerm_mssql_server.main[0]
//!   id = "/subscriptions/.../servers/shop"
//! }
//! ```

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::StateAction;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipes};
use crate::state::{self, Resource, State};

pub(super) fn block(to: impl Display, id: &str) -> String {
    format!("import {{\nto = {to}\nid = {}\n}}", strings::quote(id))
}

/// An `import` block for each instance that the states have, in its root module. `None` if a root has no state, or its
/// workspaces hold different objects: one block would adopt the same object in them all.
pub(super) fn from_states<'a>(
    cx: &Context<'_, 'a>,
    declaration: Node<'a>,
    old: Address<'a>,
    new: Address<'_>,
) -> Option<Vec<Edit>> {
    let instances = cx.model.has_all_states(cx.module).then(|| cx.model.instances(cx.module))?;
    let mut edits = Vec::new();
    for instance in instances {
        let root = &cx.model.modules[instance.root];
        let mut workspaces = root.states().map(|state| ids(state, &instance.state_address(old), new));
        let first = workspaces.next()??;
        workspaces.all(|other| other.as_ref() == Some(&first)).then_some(())?;
        // The code tells of workspaces whose states may not have been given.
        let names_workspace = |path: Traversal<'_>| path.is_exactly("terraform", "workspace");
        cx.model.reachable([root]).iter().all(|module| !module.all().any(names_workspace)).then_some(())?;
        let above = instance.calls.first().map_or(declaration, |call| call.node());
        (cx.is_own(above) && !cx.model.file_of(above).is_json).then_some(())?;
        edits.extend(first.iter().map(|(to, id)| Edit::add_after(above, format!("\n{}", block(to, id)))));
    }
    Some(edits).filter(|edits| !edits.is_empty())
}

/// The id of each instance in one state, by the address that it gets.
fn ids(state: &State, old: &str, new: Address<'_>) -> Option<BTreeMap<String, String>> {
    let instances = state.resource(old).into_iter().flat_map(|resource| &resource.instances);
    // A key is written as JSON has it, which is HCL too unless it holds an escape or `${`.
    let is_plain = |text: &String| text.chars().all(|c| c.is_alphanumeric() || "_-./:@ []\"".contains(c));
    let with_id = |instance: &state::Instance| {
        // 0.11's form does not show whether a lone instance has an index.
        let id = instance.attributes.id().filter(|id| !id.is_empty() && !instance.attributes.is_flat())?;
        Some((Some(instance.address_as(&new.to_string())).filter(is_plain)?, id))
    };
    instances.filter(|instance| !instance.is_deposed).map(with_id).collect()
}

/// What is left to do to a stored resource whose type an earlier run has replaced with that of one of these blocks.
pub(crate) fn step_to_new_type(cx: &Context<'_, '_>, resource: &Resource, blocks: &[Node<'_>]) -> Option<StateAction> {
    let (from, prefix) = (resource.address(), state::module_prefix(&resource.calls));
    blocks.iter().filter_map(|block| Address::declared_by(*block)).find_map(|new| {
        match (resource.kind.as_str(), new.resource_type()?) {
            ("google_project_services", "google_project_service") => {
                Some(StateAction::Remove { addresses: vec![from.clone()] })
            }
            (old, kind) => leads_to(&cx.options.recipes, &resource.provider.name, old, kind)
                .then(|| StateAction::Reimport { from: from.clone(), to: format!("{prefix}{new}") }),
        }
    })
}

/// Whether the recipes make one type of another, in one major release or several.
fn leads_to(recipes: &Recipes, provider: &str, old: &str, new: &str) -> bool {
    recipes.of_type(provider, &format!("resource.{old}")).iter().any(|recipe| {
        matches!(&recipe.operation, Operation::ReplaceType { to, .. } if to == new || leads_to(recipes, provider, to, new))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::super::UPGRADE;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    const PIN: &str = "provider \"azurerm\" {\n  version = \"~> 3.0\"\n  subscription_id = \"a\"\n  features {}\n}\n";
    const BOARD: &str = "resource \"azurerm_dashboard\" \"a\" {\n  count = 2\n}\n";
    const CALL: &str = "module \"site\" {\n  source   = \"./site\"\n  for_each = toset([\"eu\"])\n}\n";

    fn state(name: &str, module: &str, instances: Value) -> String {
        let resource = json!({
            "module": module, "mode": "managed", "type": "azurerm_dashboard", "name": "a", "instances": instances,
        });
        format!("--- {name}.tfstate\n{}\n", json!({ "version": 4, "resources": [resource] }))
    }

    fn one(id: &str) -> Value {
        json!([{ "index_key": 0, "attributes": { "id": id, "password": "secret" } }])
    }

    /// The files become `expected`, and the provider's block stays in a file of its own.
    #[track_caller]
    fn upgrades(text: &str, finding: &str, pairs: &[(&str, &str)]) {
        let text = format!("{text}--- provider.tf\n{PIN}");
        let trial: Trial =
            newer(UPGRADE, &text).target(Target::V1).options(|options| options.providers = "latest".parse().unwrap());
        let common = [("resource \"azurerm_dashboard", "resource \"azurerm_portal_dashboard"), ("~> 3.0", "~> 4.0")];
        trial
            .reporting(finding)
            .noting("never been tried")
            .noting("azurerm from 3 to 4")
            .rewrites_each(&[pairs, &common].concat());
    }

    #[test]
    fn workspaces_with_different_objects_get_no_block() {
        let states = state("a", "", one("/boards/a")) + &state("b", "", one("/boards/b"));
        upgrades(&(BOARD.to_owned() + &states), "terraform import", &[]);
    }

    #[test]
    fn code_that_tells_of_other_workspaces_gets_no_block() {
        let text = format!("{BOARD}locals {{\n  stage = terraform.workspace\n}}\n{}", state("a", "", one("/boards/a")));
        upgrades(&text, "terraform import", &[]);
    }

    #[test]
    fn a_key_that_would_not_stay_text_gets_no_block() {
        let instances = json!([{ "index_key": "${a}", "attributes": { "id": "/boards/a" } }]);
        upgrades(&(BOARD.to_owned() + &state("a", "", instances)), "terraform import", &[]);
    }

    #[test]
    fn each_instance_gets_a_block_in_the_root_module() {
        let stored = state("a", "module.site[\"eu\"]", one("/boards/a"));
        let needs =
            "terraform {\n  required_version = \">= 1.0\"\n  required_providers {\n    azurerm = \">= 3.0\"\n  }\n}\n";
        let import = "import {\n  to = module.site[\"eu\"].azurerm_portal_dashboard.a[0]\n  id = \"/boards/a\"\n}\n";
        upgrades(
            &format!("{CALL}{stored}--- site/main.tf\n{BOARD}--- site/provider.tf\n{needs}"),
            "terraform state rm 'module.site[\"eu\"].azurerm_dashboard.a'",
            &[(CALL, &format!("{CALL}\n{import}")), (">= 3.0", ">= 4.0")],
        );
    }
}
