//! The names by which a module's declarations refer to each other.

use std::fmt;

use crate::syntax::Node;
use crate::syntax::views::{BlockKind, Step, Traversal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Address<'a> {
    Variable(&'a str),
    Local(&'a str),
    Output(&'a str),
    ModuleCall(&'a str),
    Resource(&'a str, &'a str),
    Data(&'a str, &'a str),
}

impl<'a> Address<'a> {
    /// What a top-level block, or an item of `locals`, declares.
    pub fn declared_by(item: impl Into<Node<'a>>) -> Option<Self> {
        let item = item.into();
        if !item.is_top_level() {
            return (item.owner_kind() == Some(BlockKind::Locals)).then(|| Self::Local(item.name()));
        }
        let block = item.as_block()?;
        match block.block_kind() {
            BlockKind::Variable => block.first_label().map(Self::Variable),
            BlockKind::Output => block.first_label().map(Self::Output),
            BlockKind::Module => block.first_label().map(Self::ModuleCall),
            BlockKind::Resource => block.type_and_name().map(|(kind, name)| Self::Resource(kind, name)),
            BlockKind::Data => block.type_and_name().map(|(kind, name)| Self::Data(kind, name)),
            _ => None,
        }
    }

    /// The declaration that holds this node.
    pub fn around(node: Node<'a>) -> Option<Self> {
        node.ancestors().filter(|node| node.is_item()).find_map(Self::declared_by)
    }

    /// Takes an address off the front of a reference's words, and leaves the rest.
    pub fn from_words(words: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        match words.next()? {
            "var" => words.next().map(Self::Variable),
            "local" => words.next().map(Self::Local),
            "module" => words.next().map(Self::ModuleCall),
            "data" => Some(Self::Data(words.next()?, words.next()?)),
            "resource" => Some(Self::Resource(words.next()?, words.next()?)),
            "count" | "each" | "ephemeral" | "path" | "self" | "terraform" => None,
            kind => Some(Self::Resource(kind, words.next()?)),
        }
    }

    /// The address of the same sort of thing with another name.
    pub fn renamed(self, name: &'a str) -> Self {
        match self {
            Self::Variable(_) => Self::Variable(name),
            Self::Local(_) => Self::Local(name),
            Self::Output(_) => Self::Output(name),
            Self::ModuleCall(_) => Self::ModuleCall(name),
            Self::Resource(kind, _) => Self::Resource(kind, name),
            Self::Data(kind, _) => Self::Data(kind, name),
        }
    }

    pub fn resource_type(self) -> Option<&'a str> {
        match self {
            Self::Resource(kind, _) | Self::Data(kind, _) => Some(kind),
            _ => None,
        }
    }
}

impl fmt::Display for Address<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(name) => write!(f, "var.{name}"),
            Self::Local(name) => write!(f, "local.{name}"),
            Self::Output(name) => write!(f, "output.{name}"),
            Self::ModuleCall(name) => write!(f, "module.{name}"),
            Self::Resource(kind, name) => write!(f, "{kind}.{name}"),
            Self::Data(kind, name) => write!(f, "data.{kind}.{name}"),
        }
    }
}

/// A traversal that starts with an address. In `aws_instance.web[0].id`, the address is `aws_instance.web`, the name
/// step `.web`, the selector `[0]` and the attribute `.id`.
#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub traversal: Traversal<'a>,
    pub address: Address<'a>,
}

impl<'a> Reference<'a> {
    pub fn new(node: impl Into<Node<'a>>) -> Option<Self> {
        let traversal = node.into().as_traversal()?;
        traversal.root_name().filter(|root| !traversal.is_bound(root))?;
        Address::from_words(&mut traversal.words()).map(|address| Self { traversal, address })
    }

    /// The step that holds the declaration's own name.
    pub fn name_step(self) -> Step<'a> {
        let root = self.traversal.base();
        let first = self.traversal.first_step();
        let step = if root.is_named("data") || root.is_named("resource") { first.and_then(Step::next) } else { first };
        step.expect("the address was read from these steps")
    }

    /// Whether nothing follows the address, as in `var.zones`.
    pub fn is_whole(self) -> bool {
        self.name_step().end() == self.traversal.end()
    }

    /// The step that picks among a resource's or a module's instances: `[0]`, `.0` or a splat.
    pub fn selector(self) -> Option<Step<'a>> {
        self.name_step().next().filter(|step| !step.is_dot() || step.is_numeric())
    }

    /// Whether the selector is `.*` or `[*]`.
    pub fn is_splat(self) -> bool {
        self.selector().is_some_and(Step::is_splat)
    }

    /// The step that names an attribute or an output.
    pub fn attribute(self) -> Option<Step<'a>> {
        let next = self.name_step().next()?;
        if next.is_dot() && !next.is_numeric() { Some(next) } else { next.next().filter(|step| step.is_dot()) }
    }
}
