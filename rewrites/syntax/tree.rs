//! One flat tree for HCL1, HIL and HCL2. It holds spans only: all text stays in the source.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::views::BlockKind;

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A file, or the braces of a block. Its children are attributes and blocks.
    Body,
    /// The braces of a map. HCL1 allows blocks in it too.
    Object,
    /// A key and a value.
    Attribute,
    /// A key, labels, and a body or object.
    Block,
    /// A bare key or label, a function's name, or the first word of a reference.
    Name,
    Number,
    Bool,
    Null,
    /// Its children, like a heredoc's, are text, interpolations and directives.
    Quoted,
    Heredoc,
    Text,
    Interpolation,
    Directive,
    Tuple,
    /// A name or an expression, then any number of steps.
    Traversal,
    /// The step `.name` or `.0`.
    Dot,
    /// The step `[key]`.
    Index,
    /// The step `.*` or `[*]`.
    Splat,
    /// A name, then the arguments.
    Call,
    Not,
    Negate,
    Binary(Op),
    Conditional,
    Paren,
    /// The names that it binds, then its expressions.
    For,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

impl Op {
    /// `&&` or `||`
    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }

    /// `==` or `!=`
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    /// Whether it gives a number. Every other operator gives a bool.
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Modulo)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub kind: Kind,
    /// Worked out once, as `name` is.
    pub block_kind: BlockKind,
    pub in_template: bool,
    /// A string that was read by 0.11's rules.
    pub legacy: bool,
    pub start: u32,
    pub end: u32,
    /// Passes ask for names more than for anything else, so the reader works them out once.
    pub name: (u32, u32),
    pub parent: u32,
    pub first_child: u32,
    pub child_count: u32,
}

pub(super) const NO_PARENT: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Tree {
    /// Which of the engine's documents this is.
    pub document: usize,
    pub text: String,
    pub comments: Vec<Span>,
    /// It uses syntax that 0.11 rejects.
    pub has_new_syntax: bool,
    /// A `null` outside any `${...}` is its only new syntax. 0.11 took that in a JSON file.
    pub is_new_only_for_null: bool,
    /// It holds a string that was read by 0.11's rules.
    pub has_legacy_strings: bool,
    /// It has a `for` or a `%{ for }`. In any other file, no reference need be checked for a bound name.
    pub(super) binds_names: bool,
    /// Each name that a `%{ for }` binds, with the id of its string. A heredoc may have thousands of parts to search.
    pub(super) directive_names: OnceLock<FxHashSet<(u32, Box<str>)>>,
    /// Children come before their parents, so the root is last.
    pub(super) entries: Vec<Entry>,
    /// The kind of each entry again. Every rule searches for some kinds, and this is a thirtieth of the memory to go through.
    pub(super) kinds: Vec<Kind>,
    pub(super) children: Vec<u32>,
}

/// Picks some spans of a tree, in order.
pub(crate) type SpanFinder = fn(&Tree) -> Vec<Span>;

impl Tree {
    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    pub fn comments_in(&self, span: Span) -> &[Span] {
        let from = self.comments.partition_point(|comment| comment.start < span.start);
        let to = self.comments.partition_point(|comment| comment.start < span.end);
        &self.comments[from..to]
    }

    /// Finds punctuation, which has no nodes, in a gap between nodes.
    #[inline]
    pub fn find_in_gap<const N: usize>(&self, gap: Span, wanted: &[u8; N]) -> Option<usize> {
        let is_in_comment = |at: usize| {
            let next = self.comments.get(self.comments.partition_point(|comment| comment.end <= at));
            next.is_some_and(|comment| (gap.start..=at).contains(&comment.start))
        };
        let mut bytes = (gap.start..gap.end).zip(&self.text.as_bytes()[gap.start.min(gap.end)..]);
        bytes.find(|&(at, byte)| wanted.iter().any(|one| one == byte) && !is_in_comment(at)).map(|(at, _)| at)
    }
}
