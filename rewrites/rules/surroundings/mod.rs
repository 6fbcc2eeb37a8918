//! Rules for what surrounds the language: backends, provisioners, modules from elsewhere and Terragrunt.

pub(crate) mod backends;
pub(super) mod downloaded_modules;
pub(super) mod duplicate_blocks;
pub(super) mod experiments;
mod loose_file;
pub(super) mod module_dependencies;
pub(super) mod module_sources;
pub(super) mod provider_overrides;
pub(super) mod removed_provisioners;
pub(super) mod terragrunt;
pub(super) mod tooling;
pub(super) mod upload_paths;

use crate::Target;

/// The release that a module from elsewhere has to support, for a message.
fn release_name(target: Target) -> &'static str {
    match target {
        Target::V0_12 => "0.12",
        Target::V0_13 => "0.13",
        Target::V1 => "1.x",
    }
}
