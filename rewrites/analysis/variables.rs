//! A variable's type and value, from its default, its tfvars, its callers and its uses.

use super::references::converted;
use super::{Analysis, Dialect, Kinds, Traits, Uses, Value, Within, constraints};
use crate::model::Address;
use crate::schema::Type;
use crate::syntax::{Kind, Node};

impl<'a> Analysis<'a> {
    fn setting(&self, variable: Node<'a>, name: &str) -> Option<Node<'a>> {
        self.model.module_of(variable).argument(Address::declared_by(variable)?, name)
    }

    /// The type that the text gives a variable. Without one, 0.11 went by the default.
    pub fn declared_type(&self, variable: Node<'a>) -> Type {
        if let Some(constraint) = self.setting(variable, "type") {
            return constraints::outline(constraint);
        }
        match self.setting(variable, "default").filter(|_| self.dialect(self.model.module_of(variable)) != Dialect::New)
        {
            Some(default) if default.is(Kind::Tuple) => Type::ANY.list(),
            Some(default) if default.is_braces() => Type::ANY.map(),
            _ => Type::ANY,
        }
    }

    /// Every value that the tree gives a variable. If its file is linked into several modules, the values in all of
    /// them count, since the file can be rewritten only one way.
    pub fn supplied(&self, variable: Node<'a>) -> Value {
        self.remembered(variable.value(), || {
            let (name, owners) = (variable.first_label().unwrap_or_default(), self.model.file_of(variable).owners);
            let is_map = self.declared_type(variable).is_map();
            let value = |node: Node<'a>| {
                if is_map && node.is(Kind::Tuple) { self.value(node).item() } else { self.value(node) }
            };
            // Worked out once for all the modules of a linked file.
            let given = self.remembered(variable.key().in_module(owners[0]), || {
                let items = owners.iter().flat_map(|&id| self.model.modules[id].supplies(name));
                Value::any_of(items.map(|item| value(item.value())))
            });
            given.or(&self.setting(variable, "default").map(value).unwrap_or_default())
        })
    }

    pub(super) fn variable_value(&self, variable: Node<'a>) -> Value {
        self.remembered(variable, || {
            let (supplied, declared) = (self.supplied(variable), self.declared_type(variable));
            let written = self.setting(variable, "type");
            let is_old = self.dialect(self.model.module_of(variable)).is_old();
            let ty = match written {
                Some(written) if written.is(Kind::Quoted) => self.inferred_type(variable),
                Some(_) => declared,
                None => Type::ANY,
            };
            let kinds = match (declared.element(), declared.is_map()) {
                (Some(_), _) => Kinds::LIST | (supplied.seen & Kinds::SET),
                (_, true) => Kinds::MAP,
                // 0.11 took a variable with no type and no default for a string.
                _ if is_old && written.is_none() && supplied.seen.difference(Kinds::SCALAR).is_empty() => Kinds::SCALAR,
                // 0.11 had no `type = any`, so an earlier stage wrote it for a variable that was a list or a map.
                _ if is_old && written.is_some() && [Kinds::LIST, Kinds::MAP].contains(&supplied.seen) => supplied.seen,
                _ => Kinds::all(),
            };
            // `variable "name" {}` is assumed not to be given `""`. A list may well be given `[]`.
            let is_required_text = supplied.is_nothing() && (kinds == Kinds::SCALAR || ty.is_scalar());
            let is_secret = self.setting(variable, "sensitive").is_some_and(|flag| flag.text() == "true");
            let secret = if is_secret { Traits::SENSITIVE } else { Traits::empty() };
            if let Some(constraint) = written.filter(|constraint| constraints::is_structural(*constraint)) {
                return self.constrained(&supplied, constraint).with(secret);
            }
            let open = match kinds == Kinds::all() {
                true => widened(&supplied).or(&Value::unknown()),
                false if supplied.may_be(kinds) => widened(&supplied.only(kinds)),
                false => Value::unknown().only(kinds),
            };
            // In newer code, `map(any)` says that a caller may give other shapes than the tree does.
            let is_newer = matches!(self.dialect(self.model.module_of(variable)), Dialect::New | Dialect::Unclear);
            let has_open_shape =
                (!self.may_assume || is_newer) && ty.has_any() && open.is(Kinds::SEQUENCE | Kinds::MAP);
            let open = if has_open_shape { open.with(Traits::OPAQUE) } else { open };
            let value = converted(&open, ty).with(secret | Traits::OUTSIDE);
            if is_required_text { value.without(Traits::MAYBE_EMPTY).with(Traits::ASSUMED_FILLED) } else { value }
        })
    }

    /// The type for a variable that 0.11 knew only as a string, a list or a map.
    pub fn inferred_type(&self, variable: Node<'a>) -> Type {
        if let Some(&known) = self.types.borrow().get(&variable) {
            return known;
        }
        self.types.borrow_mut().insert(variable, Type::ANY);
        let ty = self.type_from(variable, self.may_assume);
        self.types.borrow_mut().insert(variable, ty);
        ty
    }

    /// Whether only `Assumption::SameShape` supports the type of a list or a map, as when `default = ["a"]` is merely
    /// passed on. A use such as `join(",", var.zones)` proves that the elements are strings.
    pub fn has_assumed_shape(&self, variable: Node<'a>) -> bool {
        !self.type_from(variable, true).has_any() && self.type_from(variable, false).has_any()
    }

    fn type_from(&self, variable: Node<'a>, trusts_values: bool) -> Type {
        let (declared, supplied) = (self.declared_type(variable), self.supplied(variable));
        let element = |value: Value, step| self.element_type(variable, &value, vec![step], trusts_values);
        let (kinds, inferred) = match (declared.element(), declared.is_map()) {
            (Some(_), _) => (Kinds::SEQUENCE, element(supplied.item(), Within::Item).map(Type::list)),
            // 0.11 also took `[{ ... }]` for a map.
            (_, true) => (Kinds::MAP, element(supplied.entry(None), Within::Key(None)).map(Type::map)),
            _ => (Kinds::SCALAR, Some(declared)),
        };
        // 0.11 checked a variable's type only where it was read, so `depends = ["${aws_vpc.main.id}"]` could be given
        // to an unused `type = "string"`.
        let is_unread = || {
            let mut owners = self.model.file_of(variable).owners.iter();
            owners.all(|&id| self.model.readers(variable.in_module(id)).is_empty())
        };
        inferred.filter(|_| kinds.contains(supplied.kinds) || !is_unread()).unwrap_or(Type::ANY)
    }

    /// One type that suits every element at `path`, if the values and the uses agree on one.
    fn element_type(
        &self,
        variable: Node<'a>,
        element: &Value,
        path: Vec<Within<'a>>,
        trusts_values: bool,
    ) -> Option<Type> {
        let uses = self.variable_uses(variable, &path);
        // Each element of `ingress = "${var.rules}"` is a block, whose arguments may be lists as well as strings.
        if uses.contains(Uses::BLOCK) || path.len() > 3 {
            return None;
        }
        let deeper = |step, inner: Value| {
            self.element_type(variable, &inner, [vec![step], path.clone()].concat(), trusts_values)
        };
        let is_scalar_use = uses.intersects(Uses::SCALAR);
        // As in `lookup(var.rules[0], "port")`, or in the `tags` of an `aws_autoscaling_group`, which stores whole maps.
        let is_map_of_scalars = || {
            let of_entries = self.variable_uses(variable, &[&[Within::Key(None)], &path[..]].concat());
            (uses.contains(Uses::LOOKED_UP) || of_entries.contains(Uses::STORED_ENTRY))
                && (Uses::COLLECTION | Uses::LOOKED_UP | Uses::IN_FLAT_LIST).contains(uses)
                && of_entries.intersects(Uses::SCALAR)
                && (Uses::SCALAR | Uses::STORED_ENTRY | Uses::COMPARED).contains(of_entries)
        };
        // Only the types that the tree shows count. An element such as `module.remote.id` says nothing.
        match element.seen {
            Kinds::MAP => deeper(Within::Key(None), element.entry(None)).map(Type::map),
            seen if seen.is_empty() && uses.contains(Uses::STRINGS) && !is_scalar_use => Some(Type::STRING.list()),
            seen if seen.is_empty() && uses.contains(Uses::COLLECTION) && is_map_of_scalars() => {
                Some(Type::STRING.map())
            }
            seen if seen.is_empty() => (is_scalar_use && !uses.contains(Uses::COLLECTION)).then_some(Type::STRING),
            seen if Kinds::SEQUENCE.contains(seen) => deeper(Within::Item, element.item()).map(Type::list),
            // A map with scalars in the tree may hold lists elsewhere, and its uses would show that.
            seen if Kinds::SCALAR.contains(seen) => {
                let is_certain = (trusts_values && element.is(Kinds::SCALAR)) || is_scalar_use;
                (is_certain && !uses.contains(Uses::COLLECTION)).then_some(Type::STRING)
            }
            _ => None,
        }
    }
}

/// What a variable can be, given its values in the tree. A value from outside has the same shape
/// (`Assumption::SameShape`), but any scalars and any keys.
pub(super) fn widened(value: &Value) -> Value {
    if value.is_nothing() {
        return Value::unknown();
    }
    let mut wide = value.map_parts(widened);
    if value.may_be(Kinds::SCALAR) {
        wide.kinds |= Kinds::SCALAR;
        wide.bounds = value.bounds.widened();
    }
    if value.is(Kinds::MAP) && !value.entries().is_empty() {
        let entries = wide.entries().iter().map(|entry| super::value::Entry { always: false, ..entry.clone() });
        let like_the_rest =
            Value::any_of(wide.entries().iter().map(|entry| entry.value.clone())).or(&value.other_entry());
        // With `default = { public = true }`, a key that a caller adds need not hold a bool.
        let unknown_key = Value { seen: Kinds::empty(), ..like_the_rest }.without(Traits::BOOLISH);
        wide = Value::map(entries.collect(), unknown_key).with(value.traits);
    }
    wide.with(Traits::OUTSIDE | Traits::ASSUMED_FILLED)
}
