//! Rules for what surrounds the language: backends, provisioners, modules from elsewhere and Terragrunt.

pub(super) mod backends;
pub(super) mod duplicate_blocks;
mod loose_file;
pub(super) mod module_dependencies;
mod origins;
pub(super) mod removed_provisioners;
pub(super) mod upload_paths;
