//! Gives the commands that a state still needs, also if an earlier run has migrated the code.

use std::collections::{BTreeMap, BTreeSet};

use crate::StateAction;
use crate::model::Whereabouts;
use crate::pass::comments;
use crate::rules::prelude::*;
use crate::rules::shared::requirements;
use crate::state::{Resource, Writer};
use crate::upgrade;

pub(crate) const PASS: Pass = Pass {
    name: "state-steps",
    scope: Scope::Tidying,
    run,
    explanation: "Gives the commands that a state still needs, also if an earlier run has migrated the code.

It runs only with states. It names the moves for resources and modules that were renamed, the imports
for types that were replaced, what keeps a provider in the state that the code no longer uses, and each provider
that needs a source, also one that only a remote module uses. `--carry` carries them out.
The TODO for a move is removed once the states show that it is done. The TODO for an import, and the
`import` block that an upgrade wrote, are removed once `--carry` has imported into every state.",
    example: r#"
resource "null_resource" "_2nd" {}
--- terraform.tfstate
{"version": 3, "modules": [{"path": ["root"], "resources": {"null_resource.2nd": {"primary": {}}}}]}
"#,
};

fn run(cx: &Context<'_, '_>) {
    remove_done_moves(cx);
    remove_done_imports(cx);
    let (mut moves, mut leftovers, mut providers) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut retyped = BTreeMap::new();
    let is_leftover = |resource: &Resource| {
        let provider = resource.provider.name.as_str();
        let is_used = || provider == "terraform" || cx.model.provider_users(cx.module, provider).next().is_some();
        provider == "template" || (resource.is_data && !is_used())
    };
    for (state, resource) in cx.module.states().flat_map(|state| state.resources().map(move |each| (state, each))) {
        match cx.model.whereabouts(cx.module, state, resource) {
            // The run that renames something has a finding with the same move.
            Whereabouts::Declared(block, renames) | Whereabouts::InRemoteModule(block, renames) => {
                let is_earlier = cx.analysis.dialect(cx.model.module_of(block)) == Dialect::New;
                moves.extend(renames.into_iter().filter(|_| is_earlier).filter_map(|action| match action {
                    StateAction::Move { from, to } => Some((from, to)),
                    _ => None,
                }));
            }
            Whereabouts::Retyped(blocks) => {
                retyped.extend(upgrade::step_to_new_type(cx, resource, &blocks).map(|step| (resource.address(), step)));
            }
            Whereabouts::Missing if is_leftover(resource) => drop(leftovers.insert(resource.address())),
            Whereabouts::Missing | Whereabouts::Accounted => {}
        }
        providers.extend(resource.provider.is_legacy.then_some(resource.provider.name.as_str()));
    }
    // In reverse, `module.2nd.null_resource.1st` comes before `module.2nd`, whose old name it has.
    let moves = moves.into_iter().rev().map(|(from, to)| StateAction::Move { from, to });
    note(cx, "the state has names that the code has changed; run with Terraform 0.11", moves.collect());
    if cx.target >= Target::V1 && cx.dialect() == Dialect::New && !leftovers.is_empty() {
        let action = StateAction::Remove { addresses: leftovers.into_iter().collect() };
        note(cx, "only the state still needs the provider of these; if that cannot be installed, run", vec![action]);
    }
    note(cx, "the state has types that the code has replaced; run", retyped.into_values().collect());
    if cx.target >= Target::V0_13 {
        note_sources(cx, providers);
    }
}

/// A state that a later release has written has none of the names that only 0.11 allows.
fn remove_done_moves(cx: &Context<'_, '_>) {
    let is_done = cx.model.last_writer(cx.module) == Some(Writer::Later);
    if let Some(origin) = cx.module.top_level().find(|block| is_done && cx.is_own(*block)) {
        cx.propose(Fix::new(AnyDialect, origin, cx.settled_todos("invalid-names", "state-move")));
    }
}

/// An `import` block that stays would fail in a new environment, where there is nothing to adopt.
fn remove_done_imports(cx: &Context<'_, '_>) {
    let Some(origin) = cx.module.top_level().find(|block| cx.model.is_carried(cx.module) && cx.is_own(*block)) else {
        return;
    };
    let todos = upgrade::RULES.into_iter().flat_map(|rule| cx.todos(rule));
    let mut edits = Vec::from_iter(todos.filter_map(|todo| todo.without(|id| upgrade::imported_type(id).is_some())));
    // The TODO stands on the resource, which may be in a module below the root that has the block.
    let files = cx.model.reachable([cx.module]).into_iter().flat_map(|module| module.configuration());
    let mut adopted = BTreeSet::new();
    for todo in files.flat_map(|file| comments::todos(file.root.tree)).filter(|_| cx.module.may_be_root()) {
        let name = todo.item.and_then(|item| item.top_level().as_block()?.type_and_name()).map(|(_, name)| name);
        adopted.extend(todo.ids.iter().filter_map(|id| Some(format!("{}.{}", upgrade::imported_type(id)?, name?))));
    }
    let is_done = |block: &Block<'_>| {
        let to = block.argument("to").and_then(Node::as_traversal);
        let steps = to.iter().flat_map(|to| to.root_name().into_iter().chain(to.steps().filter_map(Step::dotted_name)));
        matches!(Vec::from_iter(steps)[..], [.., kind, name] if adopted.contains(&format!("{kind}.{name}")))
    };
    edits.extend(
        cx.module.blocks(BlockKind::Import).filter(|block| cx.is_own(*block)).filter(is_done).map(Edit::remove),
    );
    cx.propose(Fix::new(AnyDialect, origin, edits));
}

fn note_sources(cx: &Context<'_, '_>, providers: BTreeSet<&str>) {
    let (mut actions, mut unknown) = (Vec::new(), Vec::new());
    // `terraform_remote_state` belongs to Terraform itself.
    for name in providers.into_iter().filter(|name| *name != "terraform") {
        match requirements::source(cx, cx.module, name) {
            Some(source) => actions.push(StateAction::ReplaceProvider { name: name.into(), source }),
            None => unknown.push(name),
        }
    }
    note(cx, "the state knows its providers by name alone; before `terraform init`, run", actions);
    if !unknown.is_empty() {
        cx.propose(Notice::new(format!(
            "the state has providers whose source is unknown: {}; give each its `source` in `required_providers`, and run again",
            unknown.join(", ")
        )));
    }
}

fn note(cx: &Context<'_, '_>, message: &str, actions: Vec<StateAction>) {
    if !actions.is_empty() {
        let steps = actions.into_iter().flat_map(|action| cx.state_steps(|_| action.clone()));
        cx.propose(Notice::new(message).with_steps(steps));
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{as_of_0_11, as_of_1};
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::newer;

    const PET: &str = "resource \"random_pet\" \"a\" {}\n";

    #[test]
    fn a_state_that_fits_needs_nothing() {
        newer(PASS, &(PET.to_owned() + &as_of_1("a", &["random_pet.a"]))).target(Target::V1).unchanged();
    }

    #[test]
    fn a_name_that_the_state_has_too_is_no_rename() {
        let text = format!(
            "resource \"random_pet\" \"_1st\" {{}}\n{}",
            as_of_0_11("a", &["random_pet.1st", "random_pet._1st"])
        );
        newer(PASS, &text).unchanged();
    }

    #[test]
    fn a_namesake_that_no_recipe_leads_to_is_not_imported() {
        let text = format!("resource \"azurerm_subnet\" \"a\" {{}}\n{}", as_of_1("a", &["azurerm_sql_server.a"]));
        newer(PASS, &text).target(Target::V1).unchanged();
    }

    #[test]
    fn what_an_earlier_run_renamed_is_moved_from_the_inside_out() {
        let stored = as_of_0_11("a", &["module.2nd.random_pet.1st"]);
        let text = format!(
            "module \"_2nd\" {{ source = \"./m\" }}\n{stored}--- m/main.tf\nresource \"random_pet\" \"_1st\" {{}}\n"
        );
        let moves =
            "mv module.2nd.random_pet.1st module.2nd.random_pet._1st; terraform state mv module.2nd module._2nd";
        newer(PASS, &text).noting(moves).unchanged();
    }

    #[test]
    fn a_todo_that_someone_put_after_code_stays_with_that_code() {
        let text = "resource \"random_pet\" \"_1st\" {} # TODO(tflift): invalid-names: terraform state mv a b\n";
        newer(PASS, &(text.to_owned() + &as_of_1("a", &["random_pet._1st"]))).unchanged();
    }

    #[test]
    fn the_todo_for_a_move_goes_once_the_state_has_followed() {
        let todo = "# TODO(tflift): invalid-names: first run: terraform state\n#   mv random_pet.1st random_pet._1st\n";
        let text = format!("# Ours.\n{todo}resource \"random_pet\" \"_1st\" {{}}\n");
        newer(PASS, &(text.clone() + &as_of_0_11("a", &["random_pet.1st"]))).noting("state mv").unchanged();
        newer(PASS, &(text + &as_of_1("a", &["random_pet._1st"]))).rewrites(todo, "");
    }

    #[test]
    fn what_an_earlier_run_gave_another_type_is_imported() {
        let text = format!("resource \"azurerm_mssql_server\" \"a\" {{}}\n{}", as_of_1("a", &["azurerm_sql_server.a"]));
        let steps = "state rm azurerm_sql_server.a; terraform import azurerm_mssql_server.a ID";
        newer(PASS, &text).target(Target::V1).noting(steps).unchanged();
    }

    #[test]
    fn so_is_what_it_gave_the_successor_of_a_deprecated_type() {
        let stored = as_of_1("a", &["kubernetes_secret.a"]);
        let steps = "state rm kubernetes_secret.a; terraform import kubernetes_secret_v1.a ID";
        newer(PASS, &format!("resource \"kubernetes_secret_v1\" \"a\" {{}}\n{stored}"))
            .target(Target::V1)
            .noting(steps)
            .unchanged();
    }

    #[test]
    fn a_provider_that_only_the_state_needs_is_freed() {
        let stored = as_of_1("a", &["random_pet.a", "data.template_file.a", "data.external.a", "data.random_x.a"]);
        let steps = "terraform state rm data.external.a data.template_file.a";
        newer(PASS, &(PET.to_owned() + &stored)).target(Target::V1).noting(steps).unchanged();
    }

    #[test]
    fn a_provider_of_a_remote_module_gets_its_source() {
        let stored = as_of_0_11("a", &["module.dns.cloudflare_zone.a", "module.dns.homemade_thing.a"]);
        newer(PASS, &format!("module \"dns\" {{ source = \"acme/dns/any\" }}\n{stored}"))
            .target(Target::V0_13)
            .noting("replace-provider -- -/cloudflare cloudflare/cloudflare")
            .noting("source is unknown: homemade")
            .unchanged();
    }
}
