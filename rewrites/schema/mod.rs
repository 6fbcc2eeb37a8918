//! What providers say of their resources. Nothing here knows about trees or modules.

mod compact;
mod embedded;
pub(crate) mod facts;
mod json;
mod types;

pub(crate) use compact::Release;
pub(crate) use embedded::{built_in, releases};
pub(crate) use json::Supplied;
pub(crate) use types::{BlockSchema, Member, Shape, Type};
