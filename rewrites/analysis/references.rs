//! What a reference evaluates to after migration, step by step.

use super::{Analysis, Bounds, Kinds, Traits, Value};
use crate::model::{Address, Module, Reference};
use crate::schema::{Member, Shape, Type};
use crate::syntax::views::{Step, Traversal};
use crate::syntax::{Kind, Node, Span, strings};

/// How a reference to a resource reaches into the resource's schema.
pub(crate) struct MemberRead<'a> {
    /// The last step that the schema accounts for.
    pub step: Step<'a>,
    /// The last attribute or block on the way.
    pub member: &'static Member,
    /// The type reached, for one instance.
    pub ty: Type,
}

/// The dotted steps after a map attribute, which together were one key to 0.11: `a.b` in `aws_vpc.main.tags.a.b`.
pub(crate) struct MapKey<'a> {
    pub name: String,
    pub first: Step<'a>,
    pub steps: usize,
    pub span: Span,
}

/// The value of the first words of a traversal, such as `var.zones` or `aws_instance.web.*.tags`.
struct Start<'a> {
    value: Value,
    /// The step after those words.
    next: Option<Step<'a>>,
    /// A splat among them. `value` is then that of one instance.
    splat: Option<Step<'a>>,
}

impl<'a> Analysis<'a> {
    pub fn map_key(&self, traversal: Traversal<'a>) -> Option<MapKey<'a>> {
        let read = self
            .member_read(traversal)
            .filter(|read| matches!(read.ty.shape(), Shape::Map(element) if element.is_scalar()))?;
        let steps: Vec<Step<'a>> = read.step.following().take_while(|step| step.is_dot()).collect();
        let span = Span::new(steps.first()?.start(), steps.last()?.end());
        Some(MapKey { name: traversal.tree.slice(span)[1..].to_owned(), first: steps[0], steps: steps.len(), span })
    }

    /// The value of a traversal up to and including a step.
    pub fn value_after(&self, step: Step<'a>) -> Value {
        self.traversal_value(step.traversal(), step.end())
    }

    /// The value that a step of a traversal is applied to.
    pub fn value_before(&self, step: Step<'a>) -> Value {
        self.traversal_value(step.traversal(), step.start())
    }

    /// The value of a traversal as far as the offset `end`.
    pub(super) fn traversal_value(&self, traversal: Traversal<'a>, end: usize) -> Value {
        let Start { mut value, next, mut splat } = self.start_of(traversal, end);
        // A `Value` knows only one level of a schema's blocks, so a longer way asks the schema again.
        let deep = next.and_then(|next| next.next()?.next()).and_then(|_| self.member_read(traversal));
        for step in std::iter::successors(next, |step| step.next()).take_while(|step| step.end() <= end) {
            // An index after `.*` picks from the whole list; after `[*]`, from each element.
            if step.is_index() && splat.take_if(|splat| splat.text().starts_with('.')).is_some() {
                continue;
            }
            value = match step.kind() {
                Kind::Splat if splat.replace(step).is_some() => Value::unknown(),
                Kind::Splat if value.may_be(Kinds::SEQUENCE) => value.item(),
                Kind::Splat => value,
                Kind::Dot if step.is_numeric() => value.member(),
                Kind::Dot => value.entry(Some(step.name())),
                _ if value.is(Kinds::MAP) => value.entry(step.index().and_then(Node::literal).as_deref()),
                _ => value.member(),
            };
            if let Some(read) = deep.as_ref().filter(|read| read.step == step && value.has(Traits::OPAQUE)) {
                value = Value::of_type(read.ty).with(value.inherited());
            } else if value.is_nothing() {
                value = Value::unknown();
            }
        }
        if splat.is_some() { Value::list(value).with(Traits::MAYBE_EMPTY) } else { value }
    }

    fn start_of(&self, traversal: Traversal<'a>, end: usize) -> Start<'a> {
        let first = traversal.first_step();
        let Some(root) = traversal.root_name() else {
            return Start { value: self.value(traversal.base()), next: first, splat: None };
        };
        let Some(reference) = Reference::new(traversal).filter(|reference| reference.name_step().end() <= end) else {
            let value = match (root, first.and_then(Step::dotted_name)) {
                ("count", _) => self.index_value(traversal.top_level()),
                ("path" | "terraform", _) | ("each", Some("key")) => Value::scalar(Kinds::STRING),
                ("self", Some(name)) => self.attribute_value(traversal.top_level(), name),
                _ => Value::unknown(),
            };
            return Start { value, next: first.and_then(Step::next), splat: None };
        };
        let whole = |value| Start { value, next: reference.name_step().next(), splat: None };
        let Some(target) = self.model.declaration_of(reference) else { return whole(Value::unknown()) };
        let module = self.model.module_of(traversal);
        match (reference.address, reference.attribute().filter(|step| step.end() <= end)) {
            (Address::Variable(_), _) => whole(self.variable_value(target)),
            (Address::Local(_), _) => whole(self.defined_value(module, reference.address)),
            _ if let Some(output) = reference.remote_output().filter(|step| step.end() <= end) => {
                let splat = reference.selector().filter(|step| step.is_splat());
                Start { value: self.remote_output_value(target, output.name()), next: output.next(), splat }
            }
            (address, Some(attribute)) => {
                let value = match address {
                    Address::ModuleCall(_) => self.output_value(target, attribute.name()),
                    _ => self.attribute_value(target, attribute.name()),
                };
                Start { value, next: attribute.next(), splat: reference.selector().filter(|step| step.is_splat()) }
            }
            (address, None) => {
                let instance = Value::unknown().with_kind(Kinds::MAP);
                whole(if module.is_counted(address) { Value::list(instance) } else { instance })
            }
        }
    }

    /// `count.index`, which stays below the block's `count`.
    fn index_value(&self, block: Node<'a>) -> Value {
        let count =
            Address::declared_by(block).and_then(|address| self.model.module_of(block).argument(address, "count"));
        let Some(count) = count.map(|count| self.remembered(count.parent().unwrap_or(count), || self.value(count)))
        else {
            return Value::count();
        };
        let last = |count: f64| (count - 1.0).max(0.0);
        let range = count.range.map_or((0.0, 1.0), |(_, high)| (0.0, last(high).max(1.0)));
        Value::number(Some(range), Bounds::between(0.0, last(count.bounds.certain().1).max(1.0)))
    }

    fn output_value(&self, call: Node<'a>, name: &'a str) -> Value {
        let address = Address::Output(name);
        let Some(callee) = self.model.callee(call) else { return Value::unknown() };
        let is_secret = callee.argument(address, "sensitive").is_some_and(|flag| matches!(flag.name(), "true" | "1"));
        let secret = if is_secret { Traits::SENSITIVE } else { Traits::empty() };
        self.defined_value(callee, address).with(secret)
    }

    /// The value of a local or an output.
    fn defined_value(&self, module: &Module<'a>, address: Address<'a>) -> Value {
        let Some(value) = module.definition(address) else { return Value::unknown() };
        self.remembered(value.parent().unwrap_or(value), || self.value(value))
    }

    /// An output of a root in the tree, as a remote state gives it. Its scalars are strings until that root has been
    /// applied again, and keep their types afterwards.
    fn remote_output_value(&self, data: Node<'a>, name: &'a str) -> Value {
        let last_read = || self.stored_output(data, name).unwrap_or_else(Value::unknown);
        if !self.may_assume && self.model.has_variable_location(data) {
            return last_read();
        }
        let of_root = |root| self.defined_value(root, Address::Output(name));
        let stored = Value::any_of(self.model.roots_read_by(data).map(of_root));
        let is_open = stored.may_be(Kinds::SCALAR) && stored.may_be(Kinds::SEQUENCE);
        if stored.is_nothing() || (is_open && self.stored_output(data, name).is_some()) {
            return last_read();
        }
        let fallback = data.argument("defaults").map(|defaults| self.value(defaults).entry(Some(name)));
        super::variables::widened(&from_state(&stored.or(&fallback.unwrap_or_default())))
    }

    /// An attribute has its schema's type, and the text of the argument that sets it.
    fn attribute_value(&self, resource: Node<'a>, name: &'a str) -> Value {
        let Some(address) = Address::declared_by(resource) else { return Value::unknown() };
        let Some(member) = self.provider_schema(resource).and_then(|schema| schema.get(name)) else {
            return match name {
                "count" => Value::count(),
                // Every provider that 0.11 could run gives each resource an `id` that is a string.
                "id" if address.resource_type() != Some("terraform_remote_state") => {
                    Value::scalar(Kinds::STRING).with(Traits::OUTSIDE | Traits::ASSUMED_FILLED)
                }
                _ => Value::unknown(),
            };
        };
        let typed = Value::of_type(member.ty);
        let source = match (address.resource_type(), name) {
            (Some("null_data_source"), "outputs") => "inputs",
            _ => name,
        };
        let configured =
            self.model.module_of(resource).argument(address, source).filter(|_| member.ty.object().is_none());
        let value = match configured.map(|argument| (argument, self.value(argument))) {
            Some((argument, value)) if member.ty.is_map() && argument.is(Kind::Tuple) => {
                converted(&value.item(), member.ty)
            }
            Some((_, value)) => converted(&value, member.ty),
            None if address.resource_type() == Some("template_file") => typed.with(self.rendered_traits(resource)),
            None if name == "id" || (member.read_only && is_identity(name)) => {
                typed.without(Traits::MAYBE_EMPTY).with(Traits::OUTSIDE | Traits::ASSUMED_FILLED)
            }
            None => from_provider(&typed),
        };
        if member.sensitive { value.with(Traits::SENSITIVE) } else { value }
    }

    /// The traits of a `template_file`'s result. Rendering replaces the template's own `${name}`, so the result holds
    /// template syntax only if a var does or the template escapes it as `$${name}`.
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
    pub fn member_read(&self, traversal: Traversal<'a>) -> Option<MemberRead<'a>> {
        let (resource, mut step) = match Reference::new(traversal) {
            Some(reference) => {
                reference.address.resource_type()?;
                (self.model.declaration_of(reference)?, reference.attribute()?)
            }
            None if traversal.root_name() == Some("self") => (traversal.top_level(), traversal.first_step()?),
            None => return None,
        };
        let mut member = self.provider_schema(resource)?.get(step.name())?;
        let mut ty = member.ty;
        while let Some(next) = step.next() {
            match ty.shape() {
                Shape::List(element) | Shape::Set(element) if next.is_numeric() || !next.is_dot() => ty = element,
                Shape::Object(block) if next.is_dot() => {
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

/// A remote state marks nothing as sensitive, and gives a list for each set if 0.11 wrote the state.
fn from_state(value: &Value) -> Value {
    let mut read = value.map_parts(from_state).without(Traits::SENSITIVE | Traits::UNIFORM);
    read.kinds.set(Kinds::LIST, value.may_be(Kinds::SEQUENCE));
    read
}

/// A value, with all its parts, that a provider computes.
fn from_provider(value: &Value) -> Value {
    value.map_parts(from_provider).with(Traits::OUTSIDE)
}

/// The attributes that `Assumption::NotEmpty` covers, such as `vpc_id` and `dns_name`.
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
