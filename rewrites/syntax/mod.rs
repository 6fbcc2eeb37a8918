//! Text, trees and edits. Of Terraform it knows only the names of its blocks: no schemas, and no modules.

pub(crate) mod check;
mod code;
mod edit;
mod expressions;
pub(crate) mod formatter;
pub(crate) mod layout;
mod line_endings;
mod lines;
mod node;
mod offsets;
pub(crate) mod old_literals;
mod reader;
pub(crate) mod splice;
pub(crate) mod strings;
mod templates;
mod tokens;
mod tree;
pub(crate) mod views;

pub(crate) use code::{Code, Piece, Precedence, code};
pub(crate) use edit::Edit;
pub(crate) use line_endings::LineEndings;
pub(crate) use lines::{line_end, line_start, starts_line};
pub(crate) use node::Node;
pub(crate) use offsets::OffsetMap;
pub(crate) use reader::{Format, Grammar, SyntaxError, read};
pub(crate) use tree::{Kind, Op, Span, SpanFinder, Tree};
