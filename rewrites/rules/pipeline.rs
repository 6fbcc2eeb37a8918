//! The order in which the rules run.

use super::core::*;
use super::later_releases::*;
use super::leftovers::*;
use super::meaning::*;
use super::old_syntax::*;
use super::states::*;
use super::surroundings::*;
use crate::analysis::Brackets;
use crate::pass::{Pass, Phase, Pipeline, Stage};
use crate::upgrade;

pub(crate) static PIPELINE: Pipeline = Pipeline {
    phases: &[
        Phase { brackets: Brackets::Splice, keeps_providers: true, stages: WHILE_BRACKETS_SPLICE },
        Phase { brackets: Brackets::Nest, keeps_providers: true, stages: ONCE_BRACKETS_NEST },
        Phase { brackets: Brackets::Nest, keeps_providers: false, stages: upgrade::STAGES },
        Phase { brackets: Brackets::Nest, keeps_providers: false, stages: WITH_THE_NEW_SCHEMAS },
        Phase { brackets: Brackets::Nest, keeps_providers: true, stages: WITH_THE_FINAL_PINS },
    ],
    wrapper: &terragrunt::wrapper::Terragrunt,
};

/// In these stages `["${var.zones}"]` still means the list itself, as it did in 0.11.
const WHILE_BRACKETS_SPLICE: &[Stage] = &[
    // First, so that every later stage can read a string by HCL2's rules.
    Stage {
        name: "literals",
        passes: &[
            number_literals::PASS,
            string_escapes::PASS,
            heredocs::PASS,
            extra_labels::PASS,
            json_null::PASS,
            json_maps::PASS,
            unread_values::PASS,
            upgraded_meaning::PASS,
            terragrunt::PASS,
        ],
    },
    // Afterwards each name is declared once, with the value that 0.11 used.
    Stage {
        name: "declarations",
        passes: &[
            invalid_names::PASS,
            module_sources::PASS,
            downloaded_modules::PASS,
            override_files::PASS,
            duplicate_blocks::PASS,
            repeated_arguments::PASS,
            unknown_settings::PASS,
        ],
    },
    // One `type = string` or `default = "1"` spares a conversion at each use, so sources come before uses.
    Stage { name: "types of variables", passes: &[variable_types::PASS, upgrade_types::PASS, outside_values::PASS] },
    Stage {
        name: "sources of values",
        passes: &[migrated_apart::PASS, bare_bools::PASS, number_strings::PASS, mixed_branches::PASS],
    },
    // The conversions come last in this stage, so that they wrap what the others wrote.
    Stage {
        name: "expressions",
        passes: &[
            bare_bools::TO_UNSEEN_MODULES,
            resource_references::PASS,
            resource_maps::PASS,
            remote_state::PASS,
            terraform_env::PASS,
            module_paths::PASS,
            binary_files::PASS,
            rejected_arguments::PASS,
            set_order::PASS,
            unicode_text::PASS,
            nested_output_maps::PASS,
            plan_time_values::PASS,
            read_configuration::PASS,
            unset_attributes::PASS,
            format_verbs::PASS,
            coalesce::PASS,
            substr::PASS,
            integer_division::PASS,
            negative_zero::PASS,
            floats::PASS,
            conditional_types::PASS,
            implicit_conversions::PASS,
            list_splicing::PASS,
        ],
    },
];

/// `list-splicing` has run, so `[var.zones]` now means a list inside a list.
const ONCE_BRACKETS_NEST: &[Stage] = &[
    // These depend on the types that the expressions were left with. `unquote-references` also turns
    // `type = "list"` into the `list(string)` that the analysis has counted on so far.
    Stage {
        name: "comparisons",
        passes: &[
            list_and_map_calls::PASS,
            equality::PASS,
            never_equal::PASS,
            membership::PASS,
            jsonencode::PASS,
            map_variables::PASS,
            unquote_references::PASS,
        ],
    },
    // From here on, `"${...}"` no longer marks an expression as written for 0.11.
    Stage { name: "interpolation", passes: &[strip_interpolation::PASS] },
    Stage { name: "blocks", passes: &[own_count::PASS, nested_blocks::PASS] },
    Stage { name: "templates", passes: &[templatefile::PASS] },
    // These work on today's syntax, so a rule that only respells it belongs here too.
    Stage {
        name: "shapes",
        passes: &[
            wrap_sets::PASS,
            type_splats::PASS,
            splat_indexes::PASS,
            connection_host::PASS,
            upgrade_leftovers::PASS,
            template_functions::PASS,
        ],
    },
    // After `nested-blocks`, since a map that became a block may still have its commas.
    Stage { name: "punctuation", passes: &[legacy_syntax::PASS] },
    Stage {
        name: "surroundings",
        passes: &[
            backends::PASS,
            upload_paths::PASS,
            removed_provisioners::PASS,
            module_dependencies::PASS,
            provider_overrides::PASS,
            experiments::PASS,
            terragrunt::inputs::PASS,
        ],
    },
    Stage {
        name: "resources",
        passes: &[
            destroy_provisioners::PASS,
            sensitive_outputs::PASS,
            sensitive_arguments::PASS,
            sensitive_for_each::PASS,
            one_per_parent::PASS,
            cloudinit::PASS,
        ],
    },
    Stage { name: "provider blocks", passes: &[formatlist::PASS, template_provider::PASS, provider_aliases::PASS] },
    Stage { name: "version strings", passes: &[version_strings::PASS] },
    // Before the provider upgrade, while the code still has the types that the states have.
    Stage { name: "states", passes: &[state_obstacles::PASS, state_steps::PASS] },
    // After `template-provider`, so that a provider which nothing uses any more gets no bound.
    Stage { name: "provider pins", passes: &[provider_pins::PASS] },
    Stage { name: "provider requirements", passes: &[required_providers::PASS] },
];

/// A rule that has run already, and has more to do once the pins make the analysis use the new schemas.
macro_rules! again {
    ($pass:expr) => {
        Pass {
            run: |cx| {
                if cx.upgrades_providers() {
                    ($pass.run)(cx)
                }
            },
            ..$pass
        }
    };
}

/// After `--providers` has changed the pins.
const WITH_THE_NEW_SCHEMAS: &[Stage] = &[
    Stage { name: "blocks of new providers", passes: &[again!(nested_blocks::PASS)] },
    Stage {
        name: "schemas of new providers",
        passes: &[
            upgrade::SCHEMA_CHECK,
            upgrade::DEPRECATED,
            again!(sensitive_outputs::PASS),
            again!(sensitive_arguments::PASS),
            again!(sensitive_for_each::PASS),
        ],
    },
];

/// These read the pins as `--providers` has left them.
const WITH_THE_FINAL_PINS: &[Stage] = &[
    // After `required-providers`, so that the finding stands where the `version` has moved to.
    Stage { name: "provider versions", passes: &[provider_versions::PASS, downloaded_modules::UNSEEN] },
    // After all that changes code, since a module gets its `required_version` only if something else changed.
    Stage { name: "mark", passes: &[required_version::PASS] },
    Stage { name: "files around the code", passes: &[terragrunt::existing::PASS, tooling::PASS] },
];
