//! What 0.11's text means: its literals, its strings, its types, and the syntax that only it accepts.

pub(crate) mod flaws;
pub(crate) mod json;
mod literals;
mod types;

pub(crate) use literals::{Decoder, escape, heredoc_length, number_value};
pub(crate) use types::OldType;
