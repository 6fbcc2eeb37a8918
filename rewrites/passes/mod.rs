//! The rewrite passes, and the one list that gives their order.

mod bare_bools;
mod binary_files;
mod cloudinit;
mod coalesce;
mod conditional_types;
mod connection_host;
mod destroy_provisioners;
mod equality;
mod extra_labels;
mod floats;
mod format_verbs;
mod formatlist;
mod heredocs;
mod implicit_conversions;
mod integer_division;
mod invalid_names;
mod jsonencode;
mod legacy_syntax;
mod list_and_map_calls;
mod list_splicing;
mod map_variables;
mod membership;
mod module_paths;
mod module_sources;
mod negative_zero;
mod nested_blocks;
mod nested_output_maps;
mod number_literals;
mod number_strings;
mod one_per_parent;
mod override_files;
mod provider_aliases;
mod provider_versions;
mod rejected_arguments;
mod remote_state;
mod repeated_arguments;
mod required_providers;
mod required_version;
mod resource_maps;
mod resource_references;
mod sensitive_arguments;
mod sensitive_outputs;
mod set_order;
mod shared;
mod string_escapes;
mod strip_interpolation;
mod substr;
mod template_functions;
mod template_provider;
mod templatefile;
mod terraform_env;
mod terragrunt;
mod type_splats;
mod unicode_text;
mod unquote_references;
mod upgrade_leftovers;
mod upgrade_types;
mod variable_types;
mod wrap_sets;

use crate::engine::Context;

pub(crate) struct Pass {
    pub name: &'static str,
    pub scope: Scope,
    pub run: fn(&Context<'_, '_>),
    /// Markdown, whose first line is a summary.
    pub explanation: &'static str,
    /// Input that the pass rewrites or reports.
    pub example: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Without it a result may not parse, so it runs with `--only` too.
    Syntax,
    /// It keeps 0.11's meaning, which no later run could do, so it runs with `--only` too.
    /// It skips newer code, and only reports where the dialect is unclear.
    Meaning,
    /// It is right in every dialect, and can wait for a later run, apart from what it does `now_or_never`.
    Any,
}

/// After this pass's stage, brackets mean what they do in HCL2.
pub(crate) const SPLICING: &str = list_splicing::PASS.name;

/// The passes of a stage see the same trees. Where two rewrite one expression, the later wraps the earlier.
pub(crate) static STAGES: &[&[Pass]] = &[
    // Text, so that every later stage can read strings as HCL2.
    &[number_literals::PASS, string_escapes::PASS, heredocs::PASS, extra_labels::PASS, terragrunt::PASS],
    // Declarations, so that the index sees what 0.11 saw.
    &[invalid_names::PASS, module_sources::PASS, override_files::PASS, repeated_arguments::PASS],
    // Where values come from. Mending a source spares a guard at each use.
    &[variable_types::PASS, upgrade_types::PASS],
    &[bare_bools::PASS, number_strings::PASS],
    // What expressions evaluate to. Conversions come last, to wrap the rest.
    &[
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
    // What depends on the types that those left. Variables get the types that all this assumed.
    &[
        list_and_map_calls::PASS,
        equality::PASS,
        membership::PASS,
        jsonencode::PASS,
        map_variables::PASS,
        unquote_references::PASS,
    ],
    // From here on, `"${...}"` no longer marks an expression as 0.11.
    &[strip_interpolation::PASS],
    &[nested_blocks::PASS],
    &[templatefile::PASS],
    &[wrap_sets::PASS, type_splats::PASS, connection_host::PASS, upgrade_leftovers::PASS, template_functions::PASS],
    // Last of the rewrites, since it also tidies the objects that became blocks.
    &[legacy_syntax::PASS],
    &[
        destroy_provisioners::PASS,
        sensitive_outputs::PASS,
        sensitive_arguments::PASS,
        one_per_parent::PASS,
        cloudinit::PASS,
    ],
    &[formatlist::PASS, template_provider::PASS, provider_aliases::PASS],
    &[required_providers::PASS],
    // Its finding goes where the pin has moved to.
    &[provider_versions::PASS],
    // It has to know whether anything else changed.
    &[required_version::PASS],
];

/// What nearly every pass needs.
mod prelude {
    pub(super) use super::{Pass, Scope};
    pub(super) use crate::Target;
    pub(super) use crate::engine::Context;
    pub(super) use crate::legacy::OldType;
    pub(super) use crate::module::{Address, Demand, Dialect, Era, Kinds, Reference, Traits, Uses, Value};
    pub(super) use crate::syntax::{Code, Edit, Kind, Node, Op, Precedence, Span, code, strings};
}
