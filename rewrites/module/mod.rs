//! What a tree of modules declares and calls, and how values flow through it. Passes ask; nothing
//! here edits.

mod address;
mod calls;
mod demand;
pub(crate) mod dialect;
pub(crate) mod functions;
mod index;
mod infer;
mod providers;
mod references;
mod slots;
mod trace;
mod uses;
mod value;
mod variables;
pub(crate) mod version;

pub(crate) use address::{Address, Reference};
pub(crate) use demand::Demand;
pub(crate) use dialect::{Dialect, Era};
pub(crate) use index::{File, Index, Module, Outline, Role};
pub(crate) use providers::provider_name;
pub(crate) use trace::Passage;
pub(crate) use uses::{Step, Uses, is_word};
pub(crate) use value::{Kinds, Traits, Value};
