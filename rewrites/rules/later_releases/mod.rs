//! Rules for what the releases after 0.11 ask of a module, such as a `source` for each provider.

pub(super) mod cloudinit;
pub(super) mod destroy_provisioners;
pub(super) mod provider_aliases;
pub(super) mod provider_pins;
pub(super) mod provider_versions;
pub(super) mod required_providers;
pub(super) mod required_version;
pub(super) mod sensitive_arguments;
pub(super) mod sensitive_for_each;
pub(super) mod sensitive_outputs;
pub(super) mod template_functions;
pub(super) mod template_provider;
pub(super) mod version_strings;
