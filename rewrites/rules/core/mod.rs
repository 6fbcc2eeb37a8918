//! The five rewrites that make up most of any migration, such as `"${var.name}"` to `var.name`.

pub(super) mod nested_blocks;
pub(super) mod strip_interpolation;
pub(super) mod templatefile;
pub(super) mod unquote_references;
pub(super) mod wrap_sets;
