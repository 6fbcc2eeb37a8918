//! Reports what in a state will stop the migration, or keep its plan from being empty.

use std::collections::BTreeMap;

use crate::model::Whereabouts;
use crate::rules::prelude::*;
use crate::schema;
use crate::state::{self, Resource, State, Writer};
use crate::upgrade;

pub(crate) const PASS: Pass = Pass {
    name: "state-obstacles",
    scope: Scope::Any,
    run,
    explanation: "Reports what in a state will stop the migration, or keep its plan from being empty.

It runs only with `--state`, and writes no TODO, since the next state shows whether the obstacle is gone.

- A tainted or deposed instance, or a resource that the code lacks, is replaced or destroyed by any plan.
- Today's providers cannot read attributes in 0.11's form, nor a resource whose type they dropped.
- A state with no resources, for a root that declares some, is more likely the wrong state.
- A workspace that is still on 0.11 cannot share code with one that has moved on.
- `terraform state mv` leaves a module's old name in the address of a provider that the module configures.",
    example: r#"
resource "null_resource" "seed" {}
--- terraform.tfstate
{"version": 3, "modules": [{"path": ["root"], "resources": {"null_resource.seed": {"primary": {"tainted": true}}}}]}
"#,
};

fn run<'a>(cx: &Context<'_, 'a>) {
    let Some(top) = cx.module.top_level().next().filter(|_| cx.module.has_states()) else { return };
    let report = |place: Node<'a>, message: String| {
        let place = if cx.model.file_of(place).is_locked { top } else { place };
        cx.propose(Report::new(CannotWait, place, message).without_todo());
    };
    let written_by = |writer| cx.module.states().find(|state| state.writer == Some(writer));
    if let Some((old, later)) = written_by(Writer::Old).zip(written_by(Writer::Later)) {
        let (old, later) = (&old.label, &later.label);
        report(top, format!("the workspaces disagree: 0.11 last wrote {old}, and a later release {later}; plan each"));
    }
    note_what_the_states_lack(cx, top);
    for state in cx.module.states() {
        // Many resources can have one obstacle, which is then named once, with the first of them.
        let mut found = BTreeMap::<String, (Node<'a>, &Resource, usize)>::new();
        for resource in state.resources().filter(|resource| !resource.is_data) {
            let whereabouts = cx.model.whereabouts(cx.module, state, resource);
            let place = match whereabouts {
                Whereabouts::Declared(block, _) | Whereabouts::InRemoteModule(block, _) => block,
                Whereabouts::Retyped(_) | Whereabouts::Accounted | Whereabouts::Missing => top,
            };
            for obstacle in obstacles(cx, resource, &whereabouts) {
                found.entry(obstacle).or_insert((place, resource, 0)).2 += 1;
            }
        }
        for (obstacle, (place, first, count)) in found {
            report(place, format!("{}: {obstacle}", subject(state, first, count)));
        }
    }
}

/// What no state holds is taken not to exist, which clears findings. So a state that is missing or blank is named.
fn note_what_the_states_lack<'a>(cx: &Context<'_, 'a>, top: Node<'a>) {
    if let Some(unknown) = cx.module.states().find(|state| !state.is_known) {
        return cx.propose(Notice::new(format!(
            "without {}, the states that tflift has settle nothing here",
            unknown.label
        )));
    }
    let is_always_there =
        |block: &Block<'a>| Address::declared_by(*block).is_some_and(|own| !cx.module.has_instances(own));
    let expected = cx.module.blocks(BlockKind::Resource).find(is_always_there);
    let is_blank = cx.module.states().all(|state| state.resources().next().is_none());
    if let Some(state) = cx.module.states().next().filter(|_| is_blank && expected.is_some()) {
        let message = format!(
            "{} holds no resource, so tflift takes this root for one that was never applied; if it was, give its real state",
            state.label
        );
        cx.propose(Report::new(CannotWait, top, message).without_todo());
    }
}

fn subject(state: &State, first: &Resource, count: usize) -> String {
    let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
    format!("{}{others} in {}", first.address(), state.label)
}

fn obstacles<'a>(cx: &Context<'_, 'a>, resource: &Resource, whereabouts: &Whereabouts<'a>) -> Vec<String> {
    let (provider, kind, mut found) = (&resource.provider.name, &resource.kind, Vec::new());
    let target = cx.upgrade_target(provider);
    let has_type = |release: &'static schema::Release| release.get(&format!("resource.{kind}")).is_some();
    let is_gone = |major: &u32| {
        schema::releases(provider).any(has_type)
            && !schema::releases(provider).filter(|release| release.major == *major).any(has_type)
    };
    match (whereabouts, target.filter(is_gone)) {
        // The provider's upgrade says what replaces a type in the code that it changes.
        (Whereabouts::Declared(block, _), _) if !cx.model.file_of(*block).is_locked => {}
        (Whereabouts::Accounted, _) => {}
        (Whereabouts::Retyped(blocks), _) if upgrade::step_to_new_type(cx, resource, blocks).is_some() => {}
        (Whereabouts::Retyped(_), _) => found.push(format!(
            "the code has its name with another type, since today's {provider} has no {kind}; \
             `terraform state rm` it, and import the new one"
        )),
        (_, Some(major)) => {
            found.push(format!("{provider} {major} has no {kind}; destroy it, or `terraform state rm` it, first"))
        }
        (Whereabouts::Missing, None) if provider != "template" => {
            found.push("not in the code, so the plan destroys it; apply that before you migrate".into());
        }
        _ => {}
    }
    if target.is_some() && resource.is_flat() {
        found.push(
            "still in 0.11's flatmap form, which today's providers cannot all read; migrate without `--providers`, \
             and refresh the state, first"
                .into(),
        );
    }
    if resource.instances.iter().any(|instance| instance.is_tainted && !instance.is_deposed) {
        found
            .push("tainted, so the plan replaces it; apply that, or `terraform untaint` it, before you migrate".into());
    }
    if resource.instances.iter().any(|instance| instance.is_deposed) {
        found.push("has a deposed object, which the plan destroys; apply that before you migrate".into());
    }
    if let Some(call) = resource.provider.calls.iter().find(|call| state::is_invalid(call)) {
        found.push(format!(
            "its provider is configured in module.{call}, a name that `state mv` leaves behind and later releases \
             reject; rename and move the module on 0.11, and refresh there, first"
        ));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::super::testing::{as_of_0_11, as_of_1};
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    const PETS: &str = "resource \"random_pet\" \"a\" {}\nresource \"random_pet\" \"b\" {}\n";
    const REMOTE: &str = "module \"m\" { source = \"acme/m/aws\" }\n";

    fn upgrading(text: &str) -> Trial {
        newer(PASS, text).target(Target::V1).options(|options| options.providers = "latest".parse().unwrap())
    }

    #[test]
    fn a_state_that_fits_has_no_obstacle() {
        newer(PASS, &(PETS.to_owned() + &as_of_0_11("a", &["random_pet.a", "data.external.gone"]))).unchanged();
        upgrading(&(REMOTE.to_owned() + &as_of_1("a", &["module.m.aws_vpc.a"]))).unchanged();
    }

    #[test]
    fn a_resource_that_a_block_moves_is_not_destroyed() {
        let moved = "moved {\n  from = module.m.random_pet.old[0]\n  to   = random_pet.b\n}\n";
        let stored = as_of_1("a", &["random_pet.a", "module.m.random_pet.old"]);
        let text = format!("{PETS}module \"m\" {{ source = \"./m\" }}\n{moved}{stored}--- m/main.tf\nlocals {{}}\n");
        newer(PASS, &text).unchanged();
    }

    #[test]
    fn a_type_that_a_recipe_has_replaced_is_left_to_the_steps() {
        upgrading(&format!(
            "resource \"azurerm_mssql_server\" \"a\" {{}}\n{}",
            as_of_1("a", &["azurerm_sql_server.a"])
        ))
        .unchanged();
    }

    #[test]
    fn a_blank_state_is_reported_only_if_the_code_always_makes_a_resource() {
        newer(PASS, &("resource \"random_pet\" \"a\" { count = 0 }\n".to_owned() + &as_of_1("a", &[]))).unchanged();
        newer(PASS, &(PETS.to_owned() + &as_of_1("a", &[]) + &as_of_1("b", &["random_pet.a"]))).unchanged();
        newer(PASS, &(PETS.to_owned() + &as_of_0_11("a", &[]))).reports("a.tfstate holds no resource");
    }

    #[test]
    fn reports_a_resource_that_the_code_lacks() {
        newer(PASS, &(PETS.to_owned() + &as_of_1("a", &["random_pet.a", "random_pet.c"])))
            .reports("random_pet.c in a.tfstate: not in the code");
    }

    #[test]
    fn reports_flatmap_attributes_once_for_each_state() {
        upgrading(&(PETS.to_owned() + &as_of_0_11("a", &["random_pet.a", "random_pet.b"])))
            .reports("random_pet.a and 1 more in a.tfstate: still in 0.11's flatmap form");
    }

    #[test]
    fn reports_a_type_that_is_gone_in_a_remote_module() {
        upgrading(&(REMOTE.to_owned() + &as_of_1("a", &["module.m.aws_db_security_group.a"])))
            .reports("aws 6 has no aws_db_security_group");
    }

    #[test]
    fn reports_tainted_and_deposed_instances_in_both_versions() {
        let (old, later) = (as_of_0_11("a", &["random_pet.a"]), as_of_1("a", &["random_pet.a"]));
        for (stored, finding) in [
            (old.replace("\"primary\":{", "\"primary\":{\"tainted\":true,"), "tainted"),
            (old.replace("\"primary\":", "\"deposed\":[{}],\"primary\":"), "deposed"),
            (later.replace("\"attributes\":", "\"status\":\"tainted\",\"attributes\":"), "tainted"),
            (later.replace("\"attributes\":", "\"deposed\":\"00000001\",\"attributes\":"), "deposed"),
        ] {
            newer(PASS, &(PETS.to_owned() + &stored)).reports(finding);
        }
    }

    #[test]
    fn reports_workspaces_that_different_releases_wrote() {
        newer(PASS, &(PETS.to_owned() + &as_of_0_11("a", &["random_pet.a"]) + &as_of_1("b", &["random_pet.a"])))
            .reports("0.11 last wrote a.tfstate, and a later release b.tfstate");
    }
}
