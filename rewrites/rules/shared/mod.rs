//! Steps that more than one pass takes.

pub(super) mod brackets;
pub(super) mod convert;
pub(super) mod intent;
pub(super) mod literals;
pub(super) mod raw_reads;
pub(super) mod shown;

pub(super) use crate::pass::{paths, requirements, settings};
