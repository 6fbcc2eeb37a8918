//! What a group of modules declares and calls. It is true in every release: nothing here knows a dialect or a value.

mod address;
mod file;
pub(crate) mod flow;
mod graph;
mod instances;
mod module;
mod needs;
mod providers;
mod remote_states;
mod source;
mod stored;
pub(crate) mod version;

pub(crate) use address::{Address, Reference};
pub(crate) use file::{File, Role};
pub(crate) use flow::defaulted_variable;
pub(crate) use graph::Model;
pub(crate) use instances::Instance;
pub(crate) use module::{Module, Outline, Unread};
pub(crate) use needs::Need;
pub(crate) use providers::{UsedProvider, has_provider_settings, provider_name, provider_pins};
pub(crate) use remote_states::{
    BackendSettings, RootLocations, StateLocation, StateOwners, backend_block, naming_settings,
};
pub(crate) use source::{CalledClone, Download, Flaw, Source};
pub(crate) use stored::{Stored, Whereabouts};
