//! What providers say of their resources. Nothing here knows about trees or modules.

mod compact;
mod embedded;
pub(crate) mod facts;
mod history;
mod json;
mod types;

pub(crate) use compact::Release;
pub(crate) use embedded::{built_in, history, releases};
pub(crate) use history::{History, ReleaseSet};
pub(crate) use json::Supplied;
pub(crate) use types::{BlockSchema, Member, Shape, Type};
