//! What 0.11's text means: its strings, its types, its JSON files, and the syntax that only it accepts.

mod decoder;
pub(crate) mod flaws;
pub(crate) mod json;
pub(crate) mod respelled;
pub(crate) mod sources;
pub(crate) mod terragrunt;

mod types;

pub(crate) use decoder::Decoder;
pub(crate) use types::OldType;
