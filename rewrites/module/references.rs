//! What a reference evaluates to after migration, step by step.

use super::{Address, Index, Kinds, Reference, Traits, Value};
use crate::schema::{Member, Shape, Type};
use crate::syntax::{Kind, Node, Span, strings};

/// What a count or a length is taken to lie within.
pub(super) const INSTANCE_RANGE: (f64, f64) = (0.0, 100.0);

/// How a reference to a resource reaches into the resource's schema.
pub(crate) struct MemberRead<'a> {
    /// The last step that the schema accounts for.
    pub step: Node<'a>,
    /// The last attribute or block on the way.
    pub member: &'static Member,
    /// The type reached, for one instance.
    pub ty: Type,
}

/// The dotted steps after a map attribute, which together were one key to 0.11.
pub(crate) struct MapKey<'a> {
    pub name: String,
    pub first: Node<'a>,
    pub steps: usize,
    pub span: Span,
}

impl<'a> Index<'a> {
    pub fn map_key(&self, traversal: Node<'a>) -> Option<MapKey<'a>> {
        let access = self
            .access(traversal)
            .filter(|access| matches!(access.ty.shape(), Shape::Map(element) if element.is_scalar()))?;
        let steps: Vec<Node<'a>> =
            traversal.children().skip(access.step.position() + 1).take_while(|step| step.is(Kind::Dot)).collect();
        let span = Span::new(steps.first()?.start(), steps.last()?.end());
        Some(MapKey { name: traversal.tree.slice(span)[1..].to_owned(), first: steps[0], steps: steps.len(), span })
    }

    /// The value of a traversal up to and including a step.
    pub fn value_after(&self, step: Node<'a>) -> Value {
        step.parent().map(|traversal| self.traversal_value(traversal, step.position() + 1)).unwrap_or_default()
    }

    /// The value that a step of a traversal is applied to.
    pub fn value_before(&self, step: Node<'a>) -> Value {
        step.parent().map(|traversal| self.traversal_value(traversal, step.position())).unwrap_or_default()
    }

    /// The value of a traversal's first `length` children.
    pub(super) fn traversal_value(&self, traversal: Node<'a>, length: usize) -> Value {
        let (mut value, mut taken, mut splat) = self.start_of(traversal, length);
        // Values know only one level of a schema's blocks.
        let deep = traversal.get(taken + 2).and_then(|_| self.access(traversal));
        while taken < length {
            let step = traversal.child(taken);
            taken += 1;
            // An index after `.*` picks from the whole list; after `[*]`, from each element.
            if step.is(Kind::Index) && splat.take_if(|splat| splat.text().starts_with('.')).is_some() {
                continue;
            }
            value = match step.kind() {
                Kind::Splat if splat.replace(step).is_some() => Value::unknown(),
                Kind::Splat if value.may_be(Kinds::SEQUENCE) => value.item(),
                Kind::Splat => value,
                Kind::Dot if step.is_numeric_step() => value.member(),
                Kind::Dot => value.entry(Some(step.name())),
                _ if value.is(Kinds::MAP) => value.entry(step.child(0).literal().as_deref()),
                _ => value.member(),
            };
            if let Some(access) = deep.as_ref().filter(|access| access.step == step && value.has(Traits::OPAQUE)) {
                value = Value::of_type(access.ty).with(value.inherited());
            } else if value.is_nothing() {
                value = Value::unknown();
            }
        }
        if splat.is_some() { Value::list(value).with(Traits::MAYBE_EMPTY) } else { value }
    }

    /// The value of a traversal's first few children, how many they are, and any splat among them.
    fn start_of(&self, traversal: Node<'a>, length: usize) -> (Value, usize, Option<Node<'a>>) {
        let Some(root) = traversal.root_name() else { return (self.value(traversal.child(0)), 1, None) };
        let Some(reference) = Reference::new(traversal).filter(|reference| reference.length <= length) else {
            let value = match (root, traversal.step_name(1)) {
                ("count", _) => Value::number(Some(INSTANCE_RANGE)),
                ("path" | "terraform", _) | ("each", Some("key")) => Value::scalar(Kinds::STRING),
                ("self", Some(name)) => self.attribute_value(traversal.top_level(), name),
                _ => Value::unknown(),
            };
            return (value, 2, None);
        };
        let Some(target) = self.target(reference) else { return (Value::unknown(), reference.length, None) };
        let module = self.module(traversal);
        match (reference.address, reference.attribute().filter(|step| step.position() < length)) {
            (Address::Variable(_), _) => (self.variable_value(target), 2, None),
            (Address::Local(_), _) => {
                let last = module.declarations(reference.address).last().unwrap_or(&target);
                (self.remembered(*last, || self.value(last.value())), 2, None)
            }
            (address, Some(attribute)) => {
                let value = match address {
                    Address::Call(_) => self.output_value(target, attribute.name()),
                    _ => self.attribute_value(target, attribute.name()),
                };
                (value, attribute.position() + 1, reference.selector().filter(|step| step.is(Kind::Splat)))
            }
            (address, None) => {
                let instance = Value::unknown().with_kind(Kinds::MAP);
                (if module.is_counted(address) { Value::list(instance) } else { instance }, reference.length, None)
            }
        }
    }

    fn output_value(&self, call: Node<'a>, name: &'a str) -> Value {
        let address = Address::Output(name);
        let Some((callee, value)) =
            self.callee(call).and_then(|callee| Some((callee, callee.argument(address, "value")?)))
        else {
            return Value::unknown();
        };
        let is_secret = callee.argument(address, "sensitive").is_some_and(|flag| matches!(flag.name(), "true" | "1"));
        let secret = if is_secret { Traits::SENSITIVE } else { Traits::empty() };
        self.remembered(value.parent().unwrap_or(value), || self.value(value)).with(secret)
    }

    /// An attribute has its schema's type, and the text of the argument that sets it.
    fn attribute_value(&self, resource: Node<'a>, name: &'a str) -> Value {
        let Some(address) = Address::declared_by(resource) else { return Value::unknown() };
        let Some(member) = self.provider_schema(resource).and_then(|schema| schema.get(name)) else {
            return match name {
                "count" => Value::number(Some(INSTANCE_RANGE)),
                "id" | "arn" | "name" if address.resource_type() != Some("terraform_remote_state") => {
                    Value::scalar(Kinds::STRING)
                }
                _ => Value::unknown(),
            };
        };
        let typed = Value::of_type(member.ty);
        let source = match (address.resource_type(), name) {
            (Some("null_data_source"), "outputs") => "inputs",
            _ => name,
        };
        let configured = self.module(resource).argument(address, source).filter(|_| member.ty.object().is_none());
        let value = match configured.map(|argument| (argument, self.value(argument))) {
            Some((argument, value)) if member.ty.is_map() && argument.is(Kind::Tuple) => {
                converted(&value.item(), member.ty)
            }
            Some((_, value)) => converted(&value, member.ty),
            None if address.resource_type() == Some("template_file") => typed.with(self.rendered_traits(resource)),
            None if name == "id" || (member.read_only && is_identity(name)) => typed.without(Traits::MAYBE_EMPTY),
            None => typed,
        };
        if member.sensitive { value.with(Traits::SENSITIVE) } else { value }
    }

    /// Rendering uses up a template's own sequences, unless they are escaped.
    fn rendered_traits(&self, data: Node<'a>) -> Traits {
        let of_argument = |item: Node<'a>| {
            let (traits, text) = (self.value(item.value()).inherited(), item.value().unwrapped());
            if item.name() != "template" {
                return traits;
            }
            let is_left = |part: Node<'a>| match part.kind() {
                Kind::Text => ["$${", "%%{"].iter().any(|escaped| strings::decode(part).contains(escaped)),
                _ => self.inherited(part.children()).contains(Traits::TEMPLATE),
            };
            if text.is_string() && text.children().any(is_left) { traits } else { traits - Traits::TEMPLATE }
        };
        data.items().map(of_argument).collect()
    }

    /// Follows a reference to a resource, or to `self`, as far as the schema goes: to a map, a
    /// scalar or the end.
    pub fn access(&self, traversal: Node<'a>) -> Option<MemberRead<'a>> {
        let (resource, mut step) = match Reference::new(traversal) {
            Some(reference) => (reference.address.resource_type().and(self.target(reference))?, reference.attribute()?),
            None if traversal.root_name() == Some("self") => (traversal.top_level(), traversal.get(1)?),
            None => return None,
        };
        let mut member = self.provider_schema(resource)?.get(step.name())?;
        let mut ty = member.ty;
        while let Some(next) = traversal.get(step.position() + 1) {
            match ty.shape() {
                Shape::List(element) | Shape::Set(element) if next.is_numeric_step() || !next.is(Kind::Dot) => {
                    ty = element
                }
                Shape::Object(block) if next.is(Kind::Dot) => {
                    member = block.get(next.name())?;
                    ty = member.ty;
                }
                _ => break,
            }
            step = next;
        }
        Some(MemberRead { step, member, ty })
    }
}

/// Whatever exists has these, unlike an address or a description.
fn is_identity(attribute: &str) -> bool {
    matches!(attribute.rsplit('_').next(), Some("id" | "arn" | "name"))
}

/// A value after Terraform has converted it to a type.
pub(super) fn converted(value: &Value, ty: Type) -> Value {
    let scalar = |kind| match value.may_be(Kinds::SCALAR) {
        true => Value { parts: None, ..value.clone() }.without(Traits::OPAQUE).with_kind(kind),
        false => Value::of_type(ty).without(Traits::BOOLISH),
    };
    let collection = |kind, from, element: Type| {
        if !value.may_be(from) || value.has(Traits::OPAQUE) {
            return Value::of_type(ty).with(value.inherited());
        }
        let uniform = if element.has_any() { Traits::empty() } else { Traits::UNIFORM };
        value.clone().with_kind(kind).map_parts(|part| converted(part, element)).with(uniform)
    };
    match ty.shape() {
        Shape::Any => value.clone(),
        Shape::String => scalar(Kinds::STRING),
        Shape::Number => scalar(Kinds::NUMBER)
            .without(Traits::BARE_BOOL | Traits::OCTAL | Traits::PADDED | Traits::EMPTY | Traits::MAYBE_EMPTY),
        Shape::Bool => Value::scalar(Kinds::BOOL).with(value.inherited()),
        Shape::List(element) => collection(Kinds::LIST, Kinds::SEQUENCE, element),
        Shape::Set(element) => collection(Kinds::SET, Kinds::SEQUENCE, element),
        Shape::Map(element) => collection(Kinds::MAP, Kinds::MAP, element),
        Shape::Object(_) => Value::of_type(ty),
    }
}
