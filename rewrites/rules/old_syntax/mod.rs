//! Rules for what only 0.11 accepted, such as `terraform.env` or a resource named `1st`.

pub(super) mod binary_files;
pub(super) mod connection_host;
pub(super) mod extra_labels;
pub(super) mod heredocs;
pub(super) mod invalid_names;
pub(super) mod legacy_syntax;
pub(super) mod list_and_map_calls;
pub(super) mod number_literals;
pub(super) mod own_count;
pub(super) mod rejected_arguments;
pub(super) mod remote_state;
pub(super) mod repeated_arguments;
pub(super) mod resource_references;
pub(super) mod splat_indexes;
pub(super) mod string_escapes;
pub(super) mod terraform_env;
pub(super) mod unknown_settings;
