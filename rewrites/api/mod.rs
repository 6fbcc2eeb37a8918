//! The types that the library's callers see: what they hand in, and what they get back.

pub(crate) mod assumption;
pub(crate) mod files;
pub(crate) mod git_source;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod provider_choice;
pub(crate) mod state_step;
