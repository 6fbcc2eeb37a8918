//! Gives the commands that a state still needs, also if an earlier run has migrated the code.

use std::collections::BTreeSet;

use crate::StateAction;
use crate::model::Whereabouts;
use crate::rules::prelude::*;
use crate::rules::shared::requirements;

pub(crate) const PASS: Pass = Pass {
    name: "state-steps",
    scope: Scope::Any,
    run,
    explanation: "Gives the commands that a state still needs, also if an earlier run has migrated the code.

It runs only with `--state`. It names the moves for resources and modules that were renamed, the template
provider's resources that are gone from the code, and each provider that needs a source, also one that only
a remote module or the state itself uses. `--runbook` carries them out.",
    example: r#"
resource "null_resource" "_2nd" {}
--- terraform.tfstate
{"version": 3, "modules": [{"path": ["root"], "resources": {"null_resource.2nd": {"primary": {}}}}]}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let (mut moves, mut templates, mut providers) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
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
            Whereabouts::Missing if resource.provider.name == "template" => drop(templates.insert(resource.address())),
            Whereabouts::Missing | Whereabouts::Accounted => {}
        }
        providers.extend(resource.provider.is_legacy.then_some(resource.provider.name.as_str()));
    }
    // In reverse, `module.2nd.null_resource.1st` comes before `module.2nd`, whose old name it has.
    let moves = moves.into_iter().rev().map(|(from, to)| StateAction::Move { from, to });
    note(cx, "the state has names that the code has changed; run with Terraform 0.11.14", moves.collect());
    if cx.target >= Target::V1 && cx.dialect() == Dialect::New && !templates.is_empty() {
        let action = StateAction::Remove { addresses: templates.into_iter().collect() };
        note(cx, "only the state still needs the template provider; if that cannot be installed, run", vec![action]);
    }
    if cx.target >= Target::V0_13 {
        note_sources(cx, providers);
    }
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
