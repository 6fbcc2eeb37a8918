//! A file of a module, and what Terraform does with it.

use std::path::Path;

use crate::syntax::{Format, Node};

/// What Terraform does with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Primary,
    Override,
    /// A `.tftest.hcl` file, which refers to what the module declares and declares nothing in it.
    Test,
    /// `terraform.tfvars` and `*.auto.tfvars`, which are always loaded.
    AutomaticValues,
    OtherValues,
}

impl Role {
    pub fn format(self) -> Format {
        match self {
            Self::Primary | Self::Override | Self::Test => Format::Configuration,
            Self::AutomaticValues | Self::OtherValues => Format::Values,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub root: Node<'a>,
    pub path: &'a Path,
    pub role: Role,
    pub is_json: bool,
    /// It may not be changed.
    pub is_locked: bool,
    /// Every module that has it, which is several if it is linked.
    pub owners: &'a [usize],
}
