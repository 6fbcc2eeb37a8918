//! What a schema, or a variable's type, expects at a place in the configuration.

use super::Index;
use crate::schema::{self, BlockSchema, Member, Shape, Type};
use crate::syntax::{Kind, Node};

#[derive(Clone, Copy)]
pub(super) struct Schemas {
    meta: Option<&'static BlockSchema>,
    own: Option<&'static BlockSchema>,
}

impl<'a> Index<'a> {
    /// What the schema says of an item. A `dynamic` block stands for the blocks that it makes.
    pub fn member(&self, item: Node<'a>) -> Option<&'static Member> {
        let braces = item.parent()?;
        let name = if item.name() == "dynamic" { item.label(0).unwrap_or("dynamic") } else { item.name() };
        let Schemas { meta, own } = self.schemas_of(braces);
        let built_in = meta.and_then(|meta| meta.get(name));
        built_in.or_else(|| own?.get(name).filter(|member| !self.may_be_reshaped(item, member)))
    }

    /// The schema of what stands between these braces.
    pub fn schema(&self, braces: Node<'a>) -> Option<&'static BlockSchema> {
        self.schemas_of(braces).own
    }

    fn schemas_of(&self, braces: Node<'a>) -> Schemas {
        if let Some(&known) = self.schemas.borrow().get(&braces) {
            return known;
        }
        let schemas = Schemas { meta: self.meta_schema(braces), own: self.own_schema(braces) };
        self.schemas.borrow_mut().insert(braces, schemas);
        schemas
    }

    /// The arguments that Terraform itself takes between these braces.
    fn meta_schema(&self, braces: Node<'a>) -> Option<&'static BlockSchema> {
        let owner = braces.parent().filter(|owner| owner.is(Kind::Block))?;
        let key = match (owner.name(), owner.is_top_level()) {
            ("resource" | "data", true) => "meta.resource",
            ("provider", true) => "meta.provider",
            ("module", true) => "meta.module",
            ("provisioner", false) if owner.owner().is_some_and(Node::is_top_level) => "meta.provisioner",
            _ => return None,
        };
        (!self.is_in_values_file(braces)).then(|| schema::built_in(key)).flatten()
    }

    fn own_schema(&self, braces: Node<'a>) -> Option<&'static BlockSchema> {
        let parent = braces.parent()?;
        let owner = if parent.is(Kind::Tuple) { parent.parent()? } else { parent };
        if !owner.is_item() || self.is_in_values_file(owner) {
            return None;
        }
        match (owner.name(), owner.owner()) {
            ("resource" | "data" | "provider", None) => self.find_provider_schema(owner),
            (name @ ("variable" | "output" | "terraform"), None) => schema::built_in(name),
            ("provisioner", Some(resource)) if resource.is_top_level() => {
                schema::built_in(&format!("provisioner.{}", owner.label(0)?))
            }
            ("dynamic", _) if owner.label(0).is_some() => None,
            ("content", Some(dynamic)) if dynamic.name() == "dynamic" => self.member(dynamic)?.ty.object(),
            _ => self.member(owner)?.ty.object(),
        }
    }

    /// The type that the value of this expression is converted to where it stands.
    pub fn expected(&self, node: Node<'a>) -> Option<Type> {
        let node = node.wrapped();
        let parent = node.parent()?;
        if parent.is(Kind::Tuple) {
            let outer = self.expected(parent)?;
            // 0.11 took a list of maps for a map.
            return outer.element().or(outer.is_map().then_some(outer));
        }
        if !parent.is_item() || parent.value() != node {
            return None;
        }
        if let Some(variable) = self.variable_set_by(parent).or_else(|| defaulted_variable(parent)) {
            return Some(self.declared_type(variable));
        }
        if let Some(member) = self.member(parent) {
            return Some(member.ty);
        }
        let map = parent.parent().filter(|braces| braces.parent().is_some())?;
        match self.expected(map).map(|outer| outer.element().unwrap_or(outer).shape()) {
            Some(Shape::Map(element)) => Some(element),
            _ => None,
        }
    }

    /// Whether this expression is, or is part of, a literal that goes straight to a variable.
    pub fn sets_variable(&self, node: Node<'a>) -> bool {
        let mut items = node.ancestors().filter(|node| node.is_item());
        items.any(|item| self.variable_set_by(item).or_else(|| defaulted_variable(item)).is_some())
    }
}

/// The variable whose default this item is.
pub(super) fn defaulted_variable(item: Node<'_>) -> Option<Node<'_>> {
    item.owner().filter(|owner| item.name() == "default" && owner.is_top_level() && owner.name() == "variable")
}
