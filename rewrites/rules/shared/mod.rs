//! Steps that more than one pass takes.

pub(super) mod brackets;
pub(super) mod convert;
pub(super) mod intent;
pub(super) mod literals;
pub(super) mod paths;
pub(super) mod raw_reads;
pub(super) mod requirements;
pub(super) mod settings;
pub(super) mod shown;
pub(super) mod todos;
