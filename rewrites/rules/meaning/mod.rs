//! Rules for text that every release accepts but gives another value: `7 / 2` was 3 in 0.11, and is 3.5 now.

pub(super) mod bare_bools;
pub(super) mod coalesce;
pub(super) mod conditional_types;
pub(super) mod equality;
pub(super) mod floats;
pub(super) mod format_verbs;
pub(super) mod formatlist;
pub(super) mod implicit_conversions;
pub(super) mod integer_division;
pub(super) mod json_maps;
pub(super) mod json_null;
pub(super) mod jsonencode;
pub(super) mod list_splicing;
pub(super) mod map_variables;
pub(super) mod membership;
pub(super) mod migrated_apart;
pub(super) mod module_paths;
pub(super) mod negative_zero;
pub(super) mod nested_output_maps;
pub(super) mod number_strings;
pub(super) mod outside_values;
pub(super) mod override_files;
pub(super) mod plan_time_values;
pub(super) mod read_configuration;
pub(super) mod resource_maps;
pub(super) mod set_order;
pub(super) mod substr;
pub(super) mod unicode_text;
pub(super) mod unread_values;
pub(super) mod unset_attributes;
pub(super) mod variable_types;

/// For tests: a module with some declarations, and an output whose value is `"${expression}"`.
#[cfg(test)]
fn with_output(declarations: &str, expression: &str) -> String {
    format!("{declarations}\noutput \"a\" {{ value = \"${{{expression}}}\" }}")
}
