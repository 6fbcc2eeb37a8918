//! The names by which a module's declarations refer to each other.

use std::fmt;

use crate::syntax::{Kind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Address<'a> {
    Variable(&'a str),
    Local(&'a str),
    Output(&'a str),
    Call(&'a str),
    Resource(&'a str, &'a str),
    Data(&'a str, &'a str),
}

impl<'a> Address<'a> {
    /// What a top-level block, or an item of `locals`, declares.
    pub fn declared_by(item: Node<'a>) -> Option<Self> {
        if !item.is_top_level() {
            let is_local = item.owner().is_some_and(|owner| owner.is_top_level() && owner.name() == "locals");
            return is_local.then(|| Self::Local(item.name()));
        }
        let first = item.label(0)?;
        match item.name() {
            "variable" => Some(Self::Variable(first)),
            "output" => Some(Self::Output(first)),
            "module" => Some(Self::Call(first)),
            "resource" => Some(Self::Resource(first, item.label(1)?)),
            "data" => Some(Self::Data(first, item.label(1)?)),
            _ => None,
        }
    }

    /// The declaration that holds this node.
    pub fn around(node: Node<'a>) -> Option<Self> {
        node.ancestors().filter(|node| node.is_item()).find_map(Self::declared_by)
    }

    /// Reads an address from the first words of a reference, and says how many it took.
    pub fn from_words(word: impl Fn(usize) -> Option<&'a str>) -> Option<(Self, usize)> {
        match word(0)? {
            "var" => Some((Self::Variable(word(1)?), 2)),
            "local" => Some((Self::Local(word(1)?), 2)),
            "module" => Some((Self::Call(word(1)?), 2)),
            "data" => Some((Self::Data(word(1)?, word(2)?), 3)),
            "count" | "each" | "path" | "self" | "terraform" => None,
            kind => Some((Self::Resource(kind, word(1)?), 2)),
        }
    }

    /// The address of the same sort of thing with another name.
    pub fn renamed(self, name: &'a str) -> Self {
        match self {
            Self::Variable(_) => Self::Variable(name),
            Self::Local(_) => Self::Local(name),
            Self::Output(_) => Self::Output(name),
            Self::Call(_) => Self::Call(name),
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
            Self::Call(name) => write!(f, "module.{name}"),
            Self::Resource(kind, name) => write!(f, "{kind}.{name}"),
            Self::Data(kind, name) => write!(f, "data.{kind}.{name}"),
        }
    }
}

/// A traversal that starts with an address.
#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub node: Node<'a>,
    pub address: Address<'a>,
    /// How many of the traversal's children the address takes.
    pub length: usize,
}

impl<'a> Reference<'a> {
    pub fn new(node: Node<'a>) -> Option<Self> {
        let root = node.root_name().filter(|root| !node.is_bound(root))?;
        let word = |position| if position == 0 { Some(root) } else { node.step_name(position) };
        Address::from_words(word).map(|(address, length)| Self { node, address, length })
    }

    /// The step that holds the declaration's own name.
    pub fn name_step(self) -> Node<'a> {
        self.node.child(self.length - 1)
    }

    /// The step that picks among a resource's or a module's instances.
    pub fn selector(self) -> Option<Node<'a>> {
        self.node.get(self.length).filter(|step| !step.is(Kind::Dot) || step.is_numeric_step())
    }

    /// The step that names an attribute or an output.
    pub fn attribute(self) -> Option<Node<'a>> {
        self.node.get(self.length + usize::from(self.selector().is_some())).filter(|step| step.is(Kind::Dot))
    }
}
