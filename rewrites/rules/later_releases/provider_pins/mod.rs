//! Holds each provider of a 0.11 configuration to the major release that it ran with.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::Origin;
use crate::analysis::schema_key;
use crate::model::version::{Constraint, Version};
use crate::model::{Module, provider_name};
use crate::recipes::{Operation, Recipe};
use crate::rules::prelude::*;
use crate::rules::shared::{requirements, settings};
use crate::schema::{self, facts};
use crate::state::{State, Writer};

pub(crate) const PASS: Pass = Pass {
    name: "provider-pins",
    scope: Scope::Tidying,
    run,
    explanation: "Holds each provider of a 0.11 configuration to the major release that it ran with.

With no upper bound, 0.11 installed the newest release that it could run, such as aws 2 or null 2. A later
`terraform init` installs today's, which rejects the code or cannot read the state. So a root module gets a
bound for each provider of its tree, also for those that have no `provider` block. Where both 0.11 and 0.12
can run two major releases, the types and arguments in the code decide, or else both stay allowed.

The release in `.terraform/plugins`, if there is one, comes before all of that.

A module that others call gets a bound only if it uses something that a later major release dropped. A root of newer
code with no lock file is held only by a run that takes it to a later Terraform. It gets the release in
`.terraform/plugins`, or a finding if some major release changes a type that it uses. A note names the providers whose
releases tflift does not know. `terraform version` lists the releases that a folder is using.",
    example: r#"
resource "null_resource" "announce" {
  triggers {
    stage = "${terraform.workspace}"
  }
}
"#,
};

/// The rule `cloudinit` brings this provider in. It only renders text, the same in every release.
const NEEDS_NO_BOUND: &str = "cloudinit";

fn run(cx: &Context<'_, '_>) {
    let Some(origin) = cx.module.top_level().next().filter(|_| !cx.is_fragment()) else { return };
    let bounds = match (cx.module.may_be_root(), ran_on_0_11(cx)) {
        _ if cx.module.outline.has_lock_file => return,
        (true, true) => bounds_of_root(cx, origin),
        (true, false) => bounds_of_newer_root(cx, origin),
        (false, true) => bounds_of_called_module(cx),
        _ => return,
    };
    cx.propose(Fix::new(CannotWait, origin, requirements::add_constraints(cx, &bounds)));
}

/// A module of plain literals counts as 0.11's for want of any sign, and must not be held back for that alone.
fn ran_on_0_11(cx: &Context<'_, '_>) -> bool {
    let is_old = |module: &Module<'_>| matches!(cx.analysis.dialect(module), Dialect::Old | Dialect::HalfMigrated);
    let was_rewritten =
        |module: &&Module<'_>| is_old(module) && module.configuration().any(|file| file.root.tree.has_new_syntax);
    let has_old_states = cx.module.has_states() && cx.model.last_writer(cx.module) == Some(Writer::Old);
    has_old_states
        || is_old(cx.module)
            && (cx.progress.is_touched
                || cx.origin() == Origin::V0_11
                || cx.module.required_version().is_some_and(|allowed| !allowed.reaches(Version::V0_12))
                || (cx.module.may_be_root() && cx.model.reachable([cx.module]).iter().any(was_rewritten)))
}

/// The providers of a root's tree that have no upper bound, each with the releases that the tree allows.
fn unbounded<'a>(cx: &Context<'_, 'a>) -> Vec<(&'a str, Constraint)> {
    let allowed_for = |name: &'a str| {
        let mut all = Constraint::default();
        for user in cx.model.provider_users(cx.module, name) {
            let own = user.own_provider_constraints().get(name).copied().unwrap_or_default();
            // A called module's bare `< 5.0` says what its code can take, and not what this root ran with.
            let holds = user.id == cx.module.id || own.lowest > Version::default();
            if own.limit.is_some() && holds {
                return None;
            }
            all = all.and(own);
        }
        Some((name, all))
    };
    // A state also shows the providers that only a remote module uses.
    let managed = cx.module.states().flat_map(State::resources).filter(|resource| !resource.is_data);
    let stored = managed.map(|resource| resource.provider.name.as_str()).filter(|name| *name != "terraform");
    let names: BTreeSet<&str> = cx.model.providers_of_tree(cx.module).chain(stored).collect();
    names.into_iter().filter(|name| *name != NEEDS_NO_BOUND).filter_map(allowed_for).collect()
}

fn bounds_of_root<'a>(cx: &Context<'_, 'a>, origin: Node<'a>) -> Vec<(&'a str, String)> {
    let (mut bounds, mut unknown) = (Vec::new(), Vec::new());
    for (name, allowed) in unbounded(cx) {
        if let Some(bound) = installed_bound(cx, name, allowed) {
            bounds.push((name, bound));
            continue;
        }
        let Some(last) = last_major(cx, name).filter(|last| allowed.lowest.0[0] <= *last) else {
            unknown.push(name);
            continue;
        };
        // google-beta has more than google's schemas show, so they cannot rule out one of its releases.
        let needs = cx
            .analysis
            .provider_needs(name, cx.model.provider_users(cx.module, name).filter(|_| !name.ends_with("-beta")));
        let first = first_release(name, last);
        let newest = last + u32::from(needs.is_ready_for(last + 1));
        let majors = (first.0[0].max(allowed.lowest.0[0])..=newest).filter(|major| allowed.reaches_major(*major));
        let fitting: Vec<u32> = majors.filter(|major| needs.lacking_in(*major).is_none()).collect();
        match (fitting.first().zip(fitting.last()), needs.lacking_in(last)) {
            (Some(_), _) if !cx.assumes(Assumption::NewestOldProvider, origin) => {
                let message = format!("nothing shows which release of {name} is in use; pin it, as `terraform version` lists it");
                cx.propose(Report::new(CannotWait, origin, message));
            }
            (Some((&low, &high)), _) => bounds.push((name, constraint(cx, name, first.max(Version([low, 0, 0])), high))),
            (None, Some((need, place))) => cx.propose(Report::new(CannotWait, place, format!(
                "`{}` is not in {name} {last}, the last release for Terraform 0.11; pin {name} to the release in use",
                need.name()
            ))),
            (None, None) => {}
        }
    }
    note(cx, unknown.into_iter());
    bounds
}

/// Newer code is held back only by a run that takes it to a later Terraform, whose `init` installs each provider anew.
fn bounds_of_newer_root<'a>(cx: &Context<'_, 'a>, origin: Node<'a>) -> Vec<(&'a str, String)> {
    let release = Version::oldest_of(cx.target);
    let is_taken_further = cx.target >= Target::V0_13 && settings::is_behind(cx, release.min(Version::V0_15));
    let mut bounds = Vec::new();
    for (name, allowed) in
        unbounded(cx).into_iter().filter(|(name, _)| is_taken_further && cx.upgrade_target(name).is_none())
    {
        if let Some(bound) = installed_bound(cx, name, allowed) {
            bounds.push((name, bound));
        } else if cx.module.is_root() && changes_in_a_later_major(cx, name, allowed) {
            let message = format!(
                "`terraform init` installs the newest release of {name}, which may read this code differently; pin the \
                 one in use, which `terraform version` lists"
            );
            cx.propose(Report::new(AnyDialect, origin, message).with_id(name));
        }
    }
    bounds
}

/// Whether a recipe for one of the types in the tree lies between two major releases that it allows.
fn changes_in_a_later_major(cx: &Context<'_, '_>, name: &str, allowed: Constraint) -> bool {
    let oldest = first_release(name, 0).max(allowed.lowest).0[0];
    let blocks = cx.model.provider_users(cx.module, name).flat_map(Module::resources_and_data);
    let mut keys = blocks.filter(|block| provider_name(*block) == Some(name)).filter_map(|block| schema_key(*block));
    let is_change = |recipe: &Recipe| recipe.major > oldest && !matches!(recipe.operation, Operation::Harmless { .. });
    keys.any(|key| cx.options.recipes.of_type(name.trim_end_matches("-beta"), &key).iter().any(is_change))
}

/// The major release in `.terraform/plugins`. If 0.12 cannot run it, `provider-versions` then reports the pin.
fn installed_bound(cx: &Context<'_, '_>, name: &str, allowed: Constraint) -> Option<String> {
    let installed = *cx.module.outline.installed_providers.get(name).filter(|release| **release >= allowed.lowest)?;
    let (major, first) = (installed.0[0], first_release(name, installed.0[0]));
    Some(constraint(cx, name, if first.0[0] == major { first.max(installed) } else { installed }, major))
}

/// `None` also for another provider of the same name, as in `source = "example/docker"`.
fn last_major(cx: &Context<'_, '_>, name: &str) -> Option<u32> {
    let source = requirements::source(cx, cx.module, name)?.to_lowercase();
    facts::last_major_for_0_11(name).filter(|_| facts::provider_source(name) == Some(&source))
}

/// The first release that 0.12 can run, or else the start of the oldest major release that tflift knows.
fn first_release(name: &str, last_major: u32) -> Version {
    let oldest = schema::releases(name).next().map_or(last_major, |release| release.major.min(last_major));
    facts::first_release_for_0_12(name).and_then(Version::parse).map_or(Version([oldest, 0, 0]), |(first, _)| first)
}

/// The releases from `floor` to the end of a major release. A floor that the root has already is left to stand.
fn constraint(cx: &Context<'_, '_>, name: &str, floor: Version, last_major: u32) -> String {
    let ([major, minor, _], limit) = (floor.0, last_major + 1);
    match cx.module.own_provider_constraints().get(name) {
        Some(own) if own.lowest > Version::default() => format!("< {limit}.0"),
        _ if major == last_major => format!("~> {major}.{minor}"),
        _ => format!(">= {major}.{minor}, < {limit}.0"),
    }
}

/// `< 5.0` for a module whose code aws 5 is the first to reject.
fn bounds_of_called_module<'a>(cx: &Context<'_, 'a>) -> Vec<(&'a str, String)> {
    let own = cx.module.own_provider_constraints();
    let bound = |name: &'a str| {
        last_major(cx, name)?;
        let (allowed, needs) =
            (own.get(name).copied().unwrap_or_default(), cx.analysis.provider_needs(name, [cx.module].into_iter()));
        let majors = schema::releases(name).map(|release| release.major).filter(|major| *major >= allowed.lowest.0[0]);
        let lacks = |major: &u32| needs.lacking_in(*major).is_some();
        let dropped_in = majors.skip_while(lacks).find(lacks).filter(|major| allowed.reaches_major(*major))?;
        Some((name, format!("< {dropped_in}.0")))
    };
    cx.module.used_providers().into_keys().filter_map(bound).collect()
}

fn note<'n>(cx: &Context<'_, '_>, providers: impl Iterator<Item = &'n str>) {
    let names = providers.filter(|name| cx.upgrade_target(name).is_none()).collect::<Vec<_>>().join(", ");
    if !names.is_empty() {
        cx.propose(Notice::new(format!(
            "`terraform init` installs the newest release of {names}; pin the one in use, which `terraform version` lists"
        )));
    }
}
