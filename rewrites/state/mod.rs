//! What a Terraform state holds. Nothing here knows about code, and nothing writes a state.
//!
//! A state's values are secrets. No error quotes one, `Debug` leaves them out, and they leave this module only through
//! `Attributes::id`, `Attributes::set_in_old_order` and, on their way back to Terraform, `PulledState`.

mod attributes;
mod pulled;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use self::attributes::{Attributes, Shape};
pub use self::pulled::{Import, PulledState, RemoteRead};

/// One workspace of one root module, as `terraform state pull` printed it.
pub(crate) struct State {
    /// What messages call it, such as the name of its file.
    pub label: String,
    /// `None` if it has nothing that shows this, or has been upgraded only in part.
    pub writer: Option<Writer>,
    /// False for a workspace that is known to exist, and whose state was not given. It then has no resources here.
    pub is_known: bool,
    /// A plan of the migrated code has shown no change against it.
    pub is_carried: bool,
    /// By their addresses without instance keys, such as `module.network.aws_vpc.main`.
    resources: BTreeMap<String, Resource>,
}

/// Which release last applied or refreshed a state. The state's `terraform_version` cannot tell, since a later
/// release puts its own there when it merely prints the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Writer {
    /// 0.11 or earlier.
    Old,
    Later,
}

pub(crate) struct Resource {
    /// The names of the module calls that lead to it, from the root down.
    pub calls: Vec<String>,
    pub is_data: bool,
    pub kind: String,
    pub name: String,
    pub provider: Provider,
    pub instances: Vec<Instance>,
}

/// The provider configuration that a resource was last applied with.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Provider {
    /// As the state spells it.
    pub address: String,
    /// Such as `aws`.
    pub name: String,
    /// The state has only the name, as before 0.13, and not a source such as `hashicorp/aws`.
    pub is_legacy: bool,
    /// The names of the module calls that lead to its `provider` block.
    pub calls: Vec<String>,
}

pub(crate) struct Instance {
    /// The instance of its module, such as `module.site["eu"].`, or nothing in the root module.
    pub module: String,
    /// Such as `[1]` or `["web"]`, or nothing.
    pub key: String,
    /// Its `count.index`.
    pub index: Option<u64>,
    pub schema_version: u64,
    pub is_tainted: bool,
    /// It is the old object of a `create_before_destroy` that was never finished.
    pub is_deposed: bool,
    pub attributes: Attributes,
}

impl State {
    pub fn unknown(label: &str) -> Self {
        Self { label: label.to_owned(), writer: None, is_known: false, is_carried: false, resources: BTreeMap::new() }
    }

    pub fn resources(&self) -> impl Iterator<Item = &Resource> + Clone {
        self.resources.values()
    }

    /// The resource that the code calls by this address. The code's `_2nd` may still be `2nd` in the state.
    pub fn resource(&self, address: &str) -> Option<&Resource> {
        let old_name = |name| Some(name).and_then(|name: &str| name.strip_prefix('_')).filter(|rest| is_invalid(rest));
        let old_names = address.split('.').map(|name| old_name(name).unwrap_or(name));
        self.resources.get(address).or_else(|| self.resources.get(&old_names.collect::<Vec<_>>().join(".")))
    }

    /// Whether it has a resource with exactly this address, or anything inside a module with it.
    pub fn holds(&self, address: &str) -> bool {
        let inside = format!("{address}.");
        self.resources.contains_key(address)
            || self.resources.range(inside.clone()..).next().is_some_and(|(next, _)| next.starts_with(&inside))
    }
}

/// Whether only 0.11 accepts this name for a resource or a module.
pub(crate) fn is_invalid(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}

/// `module.a.module.b.` for the calls `a` and `b`.
pub(crate) fn module_prefix(calls: &[String]) -> String {
    calls.iter().map(|call| format!("module.{call}.")).collect()
}

impl Resource {
    /// Such as `module.network.data.aws_ami.base`.
    pub fn address(&self) -> String {
        format!("{}{}", module_prefix(&self.calls), self.own_address())
    }

    /// Its address inside its module.
    pub fn own_address(&self) -> String {
        format!("{}{}.{}", if self.is_data { "data." } else { "" }, self.kind, self.name)
    }

    /// Whether some instance is still as 0.11 stored it.
    pub fn is_flat(&self) -> bool {
        self.instances.iter().any(|instance| instance.attributes.is_flat())
    }
}

impl Instance {
    /// Its whole address, if its resource were called `own`, as in `module.site["eu"].aws_instance.web[1]`.
    pub fn address_as(&self, own: &str) -> String {
        format!("{}{own}{}", self.module, self.key)
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("label", &self.label).field("writer", &self.writer).finish_non_exhaustive()
    }
}
