//! The parts of a schema that passes need.

use rustc_hash::FxHashMap;

/// A resource, a nested block or an object type.
#[derive(Debug, Default)]
pub(crate) struct BlockSchema {
    /// Sorted by name.
    pub members: Vec<Member>,
    /// Only for a whole type. A nested block says so as a member.
    pub deprecated: bool,
    /// Each member's place, by name.
    places: FxHashMap<&'static str, usize>,
}

#[derive(Debug)]
pub(crate) struct Member {
    pub name: &'static str,
    pub ty: Type,
    pub is_block: bool,
    /// An attribute whose objects may leave keys out, and can never be written as blocks.
    pub is_nested_attribute: bool,
    pub required: bool,
    pub read_only: bool,
    pub sensitive: bool,
    pub at_most_one: bool,
    pub deprecated: bool,
    /// The first later major release in which this member has another shape.
    pub reshaped_in: Option<u32>,
}

impl BlockSchema {
    pub(super) fn new(members: Vec<Member>, deprecated: bool) -> Self {
        Self { places: members.iter().map(|member| member.name).zip(0..).collect(), members, deprecated }
    }

    pub fn get(&self, name: &str) -> Option<&Member> {
        self.places.get(name).map(|&at| &self.members[at])
    }

    /// The member that a path such as `["ingress", "from_port"]` leads to.
    pub fn member_at(&'static self, path: &[impl AsRef<str>]) -> Option<&'static Member> {
        let (last, blocks) = path.split_last()?;
        blocks.iter().try_fold(self, |block, name| block.get(name.as_ref())?.ty.object())?.get(last.as_ref())
    }
}

impl Member {
    pub fn holds_objects(&self) -> bool {
        self.ty.element().is_some() && self.ty.object().is_some()
    }

    /// A block type, or a list of objects, which Terraform lets one write as blocks.
    pub fn takes_blocks(&self) -> bool {
        self.is_block || (self.holds_objects() && !self.is_nested_attribute)
    }
}

/// A type constraint, small enough to copy: collections around a leaf.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Type {
    /// Two bits for each collection, the outermost lowest.
    layers: u32,
    leaf: Leaf,
}

#[derive(Clone, Copy, Debug)]
enum Leaf {
    String,
    Number,
    Bool,
    Any,
    Object(&'static BlockSchema),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    String,
    Number,
    Bool,
    Any,
    Object(&'static BlockSchema),
    List(Type),
    Set(Type),
    Map(Type),
}

impl Type {
    pub const STRING: Self = Self { layers: 0, leaf: Leaf::String };
    pub const NUMBER: Self = Self { layers: 0, leaf: Leaf::Number };
    pub const BOOL: Self = Self { layers: 0, leaf: Leaf::Bool };
    pub const ANY: Self = Self { layers: 0, leaf: Leaf::Any };

    pub fn of_object(block: &'static BlockSchema) -> Self {
        Self { layers: 0, leaf: Leaf::Object(block) }
    }

    pub fn list(self) -> Self {
        self.inside(1)
    }

    pub fn set(self) -> Self {
        self.inside(2)
    }

    pub fn map(self) -> Self {
        self.inside(3)
    }

    fn inside(self, layer: u32) -> Self {
        self.layers.checked_mul(4).map_or(Self::ANY, |layers| Self { layers: layers | layer, ..self })
    }

    pub fn shape(self) -> Shape {
        let inner = Self { layers: self.layers >> 2, ..self };
        match (self.layers & 3, self.leaf) {
            (1, _) => Shape::List(inner),
            (2, _) => Shape::Set(inner),
            (3, _) => Shape::Map(inner),
            (_, Leaf::String) => Shape::String,
            (_, Leaf::Number) => Shape::Number,
            (_, Leaf::Bool) => Shape::Bool,
            (_, Leaf::Any) => Shape::Any,
            (_, Leaf::Object(block)) => Shape::Object(block),
        }
    }

    pub fn is_scalar(self) -> bool {
        matches!(self.shape(), Shape::String | Shape::Number | Shape::Bool)
    }

    pub fn is_map(self) -> bool {
        matches!(self.shape(), Shape::Map(_))
    }

    pub fn is_set(self) -> bool {
        matches!(self.shape(), Shape::Set(_))
    }

    pub fn has_any(self) -> bool {
        matches!(self.leaf, Leaf::Any)
    }

    /// The type of a list's or a set's elements.
    pub fn element(self) -> Option<Self> {
        match self.shape() {
            Shape::List(element) | Shape::Set(element) => Some(element),
            _ => None,
        }
    }

    /// The object that this type is, or is a list or set of.
    pub fn object(self) -> Option<&'static BlockSchema> {
        match self.element().unwrap_or(self).shape() {
            Shape::Object(block) => Some(block),
            _ => None,
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.shape() {
            Shape::String => f.write_str("string"),
            Shape::Number => f.write_str("number"),
            Shape::Bool => f.write_str("bool"),
            Shape::Any | Shape::Object(_) => f.write_str("any"),
            Shape::List(element) => write!(f, "list({element})"),
            Shape::Set(element) => write!(f, "set({element})"),
            Shape::Map(element) => write!(f, "map({element})"),
        }
    }
}
