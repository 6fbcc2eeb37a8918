//! Rules for the mistakes of an earlier migration, by hand or by `terraform 0.12upgrade`.

pub(super) mod mixed_branches;
pub(super) mod never_equal;
pub(super) mod one_per_parent;
pub(super) mod type_splats;
pub(super) mod upgrade_leftovers;
pub(super) mod upgrade_types;
