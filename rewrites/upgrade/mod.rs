//! `--providers`: takes the code through each major release of its providers. `docs/providers.md` is the manual.
//!
//! Each major release has three stages, which run the recipes of `rewrites/recipes` on what the earlier ones left.
//! Then the pins change, and the code is compared with the target's schema.

mod configurations;
mod conformity;
mod deprecated;
mod dynamic;
mod evidence;
mod existing;
mod handovers;
mod ignore_changes;
mod imports;
mod misfit;
mod objects;
mod order;
mod origins;
mod pins;
mod reads;
mod references;
mod reports;
mod route;
mod sites;
mod special;
mod structure;
mod terms;
#[cfg(test)]
mod tests;
mod types;
mod unplanned;
mod values;

pub(crate) use self::conformity::PASS as SCHEMA_CHECK;
pub(crate) use self::deprecated::PASS as DEPRECATED;
pub(crate) use self::existing::{id_of_part, id_of_split_off, imported_type};
pub(crate) use self::imports::step_to_new_type;
pub(crate) use self::pins::moved_providers;
use self::references::{References, Rewritten};
use self::route::Leg;
use self::sites::{Upgraded, upgraded_blocks};
pub(crate) use self::special::id_of_association;
use crate::pass::Stage;
use crate::pass::prelude::*;
use crate::recipes::{Level, Operation, Recipe, Subject};

/// The rules that do nothing without `--providers`.
pub(crate) const RULES: [&str; 5] =
    [UPGRADE.name, REPLACEMENT.name, conformity::PASS.name, MODERNIZE.name, DEPRECATED.name];

/// Every stage of the upgrade runs under this rule, with a `run` of its own.
const UPGRADE: Pass = Pass {
    name: "provider-upgrade",
    scope: Scope::Any,
    run: pins::run,
    explanation:
        "With `--providers`, rewrites the code for a later major release of each provider, and pins that release.

Arguments, blocks and types get their new names and forms. Old defaults are written out, and a reference
whose value changed keeps the old one. What no rewrite can keep gets a finding. A root is pinned to
`~> MAJOR.0`, and a module that others call to `>= MAJOR.0`. docs/providers.md lists every change.",
    example: r#"
# With --providers latest
resource "random_id" "suffix" {
  byte_length = 4
}

output "suffix" {
  value = "${random_id.suffix.b64}"
}
"#,
};

const REPLACEMENT: Pass = Pass {
    name: "provider-replacement",
    scope: Scope::Any,
    run: report_replacements,
    explanation: "With `--providers`, reports a resource that the new release replaces, whatever the code says.

The finding says what else changes with the resource. Plan for that before you apply.",
    example: r#"
# With --providers latest
resource "tls_self_signed_cert" "ca" {
  key_algorithm         = "RSA"
  private_key_pem       = "${var.key}"
  validity_period_hours = 8760
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "example.com"
  }
}
"#,
};

const MODERNIZE: Pass = Pass {
    name: "modernize",
    scope: Scope::Any,
    run: |cx| arguments(cx, Leg::Deprecations),
    explanation: "With `--modernize`, rewrites what the chosen release of a provider deprecates.

A bucket's inline settings and a role's inline policies become resources, and arguments, attributes and types
get their new names. A new resource that stands for something that exists has to be imported, which `--carry`
does. docs/modernizing.md has the rest.",
    example: r#"
# With --providers latest --modernize
resource "aws_s3_bucket" "invoices" {
  bucket = "shop-invoices"
  acl    = "private"

  versioning {
    enabled = true
  }
}
"#,
};

/// The recipe tests check that no recipe is for a later major release than these stages reach.
macro_rules! stages {
    (before: [$($before:expr),*], majors: [$($major:literal),*], after: [$($after:expr),*]) => {
        &[
            $($before,)*
            $(
                Stage { name: "provider values", passes: &[Pass { run: |cx| values_and_references(cx, Leg::To($major)), ..UPGRADE }] },
                Stage { name: "provider arguments", passes: &[Pass { run: |cx| arguments(cx, Leg::To($major)), ..UPGRADE }] },
                Stage { name: "provider types", passes: &[Pass { run: |cx| types(cx, Leg::To($major)), ..UPGRADE }] },
            )*
            $($after,)*
        ]
    };
}

pub(crate) const STAGES: &[Stage] = stages! {
    before: [
        Stage { name: "provider replacements", passes: &[REPLACEMENT, Pass { run: unplanned::note, ..UPGRADE }] },
        Stage { name: "provider handovers", passes: &[Pass { run: report_handovers, ..UPGRADE }] },
        Stage { name: "provider special cases", passes: &[Pass { run: special::rewrite, ..UPGRADE }] }
    ],
    majors: [1, 2, 3, 4, 5, 6, 7],
    after: [
        Stage {
            name: "provider objects",
            passes: &[Pass { run: blocks_to_objects, ..UPGRADE }, Pass { run: pins::add_provider_blocks, ..UPGRADE }],
        },
        Stage { name: "deprecated values", passes: &[Pass { run: |cx| values_and_references(cx, Leg::Deprecations), ..MODERNIZE }] },
        Stage { name: "deprecated arguments", passes: &[MODERNIZE] },
        Stage { name: "deprecated types", passes: &[Pass { run: |cx| types(cx, Leg::Deprecations), ..MODERNIZE }] },
        Stage { name: "provider pins", passes: &[UPGRADE] }
    ]
};

/// Whether an earlier run left this expression to a person, with a TODO above it.
pub(crate) fn is_left_to_a_person<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> bool {
    let holds = |item: Node<'a>| item.is(Kind::Attribute) && node.ancestors().any(|outer| outer == item);
    RULES.into_iter().flat_map(|rule| cx.todos(rule)).any(|todo| todo.item.is_some_and(holds))
}

/// The blocks that have a recipe on this leg.
fn blocks_on<'a>(cx: &Context<'_, 'a>, leg: Leg) -> Vec<Upgraded<'a>> {
    if leg == Leg::Deprecations && !cx.options.modernize {
        return Vec::new();
    }
    upgraded_blocks(cx).filter(|upgraded| upgraded.recipes_of(leg).next().is_some()).collect()
}

/// No edit here moves an argument, so that the next stage can move each one whole.
fn values_and_references(cx: &Context<'_, '_>, leg: Leg) {
    let (blocks, mut rewritten) = (blocks_on(cx, leg), Rewritten::default());
    for upgraded in &blocks {
        let references = References::new(cx, upgraded);
        // A `reference` recipe says what a read becomes, whatever another recipe does to the argument.
        let is_reference = |recipe: &&Recipe| matches!(recipe.operation, Operation::Reference { .. });
        let (first, rest): (Vec<_>, Vec<_>) = upgraded.recipes_of(leg).partition(is_reference);
        first.into_iter().chain(rest).for_each(|recipe| references.rewrite(recipe, &mut rewritten));
    }
    for upgraded in &blocks {
        upgraded.recipes_of(leg).for_each(|recipe| values::rewrite(cx, upgraded, recipe));
        ignore_changes::add(cx, upgraded, leg);
    }
}

fn arguments(cx: &Context<'_, '_>, leg: Leg) {
    if leg != Leg::Deprecations {
        reports::report_unconfigured(cx, leg);
    }
    let blocks = blocks_on(cx, leg);
    for upgraded in &blocks {
        for recipe in upgraded.recipes_of(leg).filter(|recipe| is_report(recipe) && !announces_replacement(recipe)) {
            reports::report(cx, upgraded, recipe);
        }
    }
    structure::rewrite(cx, &blocks, leg);
}

fn types(cx: &Context<'_, '_>, leg: Leg) {
    for upgraded in blocks_on(cx, leg) {
        ignore_changes::rewrite(cx, &upgraded, leg);
        types::replace(cx, &upgraded, leg);
    }
}

fn blocks_to_objects(cx: &Context<'_, '_>) {
    upgraded_blocks(cx).for_each(|upgraded| objects::rewrite(cx, &upgraded));
}

fn report_handovers(cx: &Context<'_, '_>) {
    upgraded_blocks(cx).for_each(|upgraded| handovers::report(cx, &upgraded));
}

fn report_replacements(cx: &Context<'_, '_>) {
    for upgraded in upgraded_blocks(cx) {
        upgraded
            .recipes()
            .filter(|recipe| announces_replacement(recipe))
            .for_each(|recipe| reports::report(cx, &upgraded, recipe));
    }
}

fn is_report(recipe: &Recipe) -> bool {
    matches!(recipe.operation, Operation::Report { subject: Subject::Block | Subject::Argument(_), .. })
}

fn announces_replacement(recipe: &Recipe) -> bool {
    matches!(recipe.operation, Operation::Report { level: Level::Replaces, .. })
}
