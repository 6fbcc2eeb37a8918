//! What a schema, or a variable's type, expects at a place in the configuration.

use super::Analysis;
use crate::model::defaulted_variable;
use crate::schema::{self, BlockSchema, Member, Shape, Type};
use crate::syntax::views::BlockKind;
use crate::syntax::{Kind, Node};

#[derive(Clone, Copy)]
pub(super) struct Schemas {
    meta: Option<&'static BlockSchema>,
    own: Option<&'static BlockSchema>,
    /// The code may be for a release that tflift has no schema for, where a block may have become an argument.
    may_be_outdated: bool,
}

impl<'a> Analysis<'a> {
    /// What the schema says of an item. A `dynamic` block stands for the blocks that it makes. In newer code there is
    /// no answer if the releases that the module allows may disagree, as docker's do about `labels`.
    pub fn member(&self, item: Node<'a>) -> Option<&'static Member> {
        let braces = item.parent()?;
        let name =
            if item.block_kind() == BlockKind::Dynamic { item.first_label().unwrap_or("dynamic") } else { item.name() };
        let Schemas { meta, own, may_be_outdated } = self.schemas_of(braces);
        let built_in = meta.and_then(|meta| meta.get(name));
        let is_plain = |member: &Member| member.ty.is_scalar() && item.is(Kind::Attribute);
        let holds = |member: &&Member| (!may_be_outdated || is_plain(member)) && !self.may_be_reshaped(item, member);
        built_in.or_else(|| own?.get(name).filter(holds))
    }

    /// The schema of what stands between these braces.
    pub fn schema(&self, braces: Node<'a>) -> Option<&'static BlockSchema> {
        self.schemas_of(braces).own
    }

    fn schemas_of(&self, braces: Node<'a>) -> Schemas {
        if let Some(&known) = self.schemas.borrow().get(&braces) {
            return known;
        }
        let own = self.own_schema(braces);
        let block = braces.parent().filter(|block| own.is_some() && block.is_top_level());
        let may_be_outdated = block.is_some_and(|block| self.may_be_for_unknown_release(block));
        let schemas = Schemas { meta: self.meta_schema(braces), own, may_be_outdated };
        self.schemas.borrow_mut().insert(braces, schemas);
        schemas
    }

    /// The arguments that Terraform itself takes between these braces.
    fn meta_schema(&self, braces: Node<'a>) -> Option<&'static BlockSchema> {
        let owner = braces.parent().filter(|owner| owner.is(Kind::Block))?;
        let key = match (owner.block_kind(), owner.is_top_level()) {
            (BlockKind::Resource | BlockKind::Data, true) => "meta.resource",
            (BlockKind::Provider, true) => "meta.provider",
            (BlockKind::Module, true) => "meta.module",
            (BlockKind::Provisioner, false) if owner.owner().is_some_and(Node::is_top_level) => "meta.provisioner",
            _ => return None,
        };
        (!self.model.is_in_values_file(braces)).then(|| schema::built_in(key)).flatten()
    }

    fn own_schema(&self, braces: Node<'a>) -> Option<&'static BlockSchema> {
        let parent = braces.parent()?;
        let owner = if parent.is(Kind::Tuple) { parent.parent()? } else { parent };
        if !owner.is_item() || self.model.is_in_values_file(owner) {
            return None;
        }
        match (owner.block_kind(), owner.owner()) {
            (BlockKind::Resource | BlockKind::Data | BlockKind::Provider, None) => self.find_provider_schema(owner),
            (BlockKind::Variable | BlockKind::Output | BlockKind::Terraform, None) => schema::built_in(owner.name()),
            (BlockKind::Provisioner, Some(resource)) if resource.is_top_level() => {
                schema::built_in(&format!("provisioner.{}", owner.first_label()?))
            }
            (BlockKind::Dynamic, _) if owner.first_label().is_some() => None,
            (BlockKind::Content, Some(dynamic)) if dynamic.block_kind() == BlockKind::Dynamic => {
                self.member(dynamic)?.ty.object()
            }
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
        if let Some(variable) = self.model.variable_set_by(parent).or_else(|| defaulted_variable(parent)) {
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

    /// Whether the type that is expected of this expression, such as `list(string)`, rules out a list inside it.
    pub fn takes_flat_list(&self, node: Node<'a>) -> bool {
        self.expected(node).and_then(Type::element).is_some_and(|element| element.is_scalar() || element.is_map())
    }

    /// Whether this expression is, or is part of, a literal that goes straight to a variable.
    pub fn sets_variable(&self, node: Node<'a>) -> bool {
        let mut items = node.ancestors().filter(|node| node.is_item());
        items.any(|item| self.model.variable_set_by(item).or_else(|| defaulted_variable(item)).is_some())
    }
}
