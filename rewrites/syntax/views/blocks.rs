//! Views of the items of a body: attributes, and blocks with their kinds.

use super::view;
use crate::syntax::{Kind, Node};

view! {
    /// `name = value`, in a body or in a map. `key()` and `value()` give its parts.
    Attribute, as_attribute, Kind::Attribute
}

view! {
    /// `resource "aws_vpc" "main" { ... }`. At the top of a file, 0.11 also took `locals = { ... }` for a block.
    Block, as_block, Kind::Block, or |node: Node<'_>| node.is_item() && node.is_top_level() && node.value().is_braces()
}

/// The blocks that Terraform itself defines, at the top of a file or inside another block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BlockKind {
    Data,
    Import,
    Locals,
    Module,
    Moved,
    Output,
    Provider,
    Removed,
    Resource,
    Terraform,
    Variable,

    Backend,
    Connection,
    Content,
    Dynamic,
    Lifecycle,
    Provisioner,
    RequiredProviders,

    /// A provider's own block, such as `ingress`, or something that is no item at all.
    Other,
}

impl BlockKind {
    pub(in crate::syntax) fn named(name: &str) -> Self {
        match name {
            "data" => Self::Data,
            "import" => Self::Import,
            "locals" => Self::Locals,
            "module" => Self::Module,
            "moved" => Self::Moved,
            "output" => Self::Output,
            "provider" => Self::Provider,
            "removed" => Self::Removed,
            "resource" => Self::Resource,
            "terraform" => Self::Terraform,
            "variable" => Self::Variable,
            "backend" => Self::Backend,
            "connection" => Self::Connection,
            "content" => Self::Content,
            "dynamic" => Self::Dynamic,
            "lifecycle" => Self::Lifecycle,
            "provisioner" => Self::Provisioner,
            "required_providers" => Self::RequiredProviders,
            _ => Self::Other,
        }
    }
}

impl<'a> Node<'a> {
    /// The kind of block that this item's name stands for. The name alone decides, since 0.11 took
    /// `lifecycle = { ... }` for a block too.
    pub fn block_kind(self) -> BlockKind {
        self.entry().block_kind
    }

    /// The kind of the top-level block that holds this node, or that it is.
    pub fn top_level_kind(self) -> BlockKind {
        self.top_level().block_kind()
    }

    /// The kind of top-level block that this item stands directly in: `Locals` for the `a` of `locals { a = 1 }`.
    pub fn owner_kind(self) -> Option<BlockKind> {
        self.owner().filter(|owner| owner.is_top_level()).map(Self::block_kind)
    }

    /// The items of one kind directly inside this block, such as a resource's provisioners.
    pub fn items_of(self, kind: BlockKind) -> impl Iterator<Item = Self> + Clone {
        self.items().filter(move |item| item.block_kind() == kind)
    }

    /// The text of a block's first label: a resource's type, or the name of a variable, module or `dynamic` block.
    /// Anything else has none.
    pub fn first_label(self) -> Option<&'a str> {
        self.label(0)
    }

    fn label(self, position: usize) -> Option<&'a str> {
        // The labels stand between the key and the body.
        (self.is(Kind::Block) && position + 2 < self.entry().child_count as usize)
            .then(|| self.child(position + 1).name())
    }
}

impl<'a> Block<'a> {
    pub fn labels(self) -> impl DoubleEndedIterator<Item = Node<'a>> + ExactSizeIterator + Clone {
        self.children().skip(1).take(self.children().len() - 2)
    }

    /// `aws_vpc` and `main`, for `resource "aws_vpc" "main"` or such a `data` block.
    pub fn type_and_name(self) -> Option<(&'a str, &'a str)> {
        self.label(0).zip(self.label(1))
    }

    /// The braces and all between them.
    pub fn body(self) -> Node<'a> {
        self.value()
    }
}
