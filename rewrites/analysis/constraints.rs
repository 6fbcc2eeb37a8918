//! What a variable's `type` makes of the values that it is given, in the whole of today's type language.

use super::references::converted;
use super::value::Entry;
use super::{Analysis, Kinds, Traits, Value};
use crate::schema::Type;
use crate::syntax::Node;
use crate::syntax::views::Call;

/// The nearest `Type`. It has no place for attributes, so `object({ ... })` gives `map(any)`, and `tuple` `list(any)`.
pub(super) fn outline(constraint: Node<'_>) -> Type {
    let element = || constraint.as_call().and_then(Call::first_argument).map_or(Type::ANY, outline);
    match constraint.name() {
        "string" => Type::STRING,
        "number" => Type::NUMBER,
        "bool" => Type::BOOL,
        "list" => element().list(),
        "set" => element().set(),
        "map" => element().map(),
        "tuple" => Type::ANY.list(),
        "object" => Type::ANY.map(),
        _ => Type::ANY,
    }
}

/// Whether a constraint says more than its `outline`.
pub(super) fn is_structural(constraint: Node<'_>) -> bool {
    constraint.descendants().any(|part| part.is_call("object") || part.is_call("tuple"))
}

impl<'a> Analysis<'a> {
    /// Any value that fits the constraint, with the traits of the `given` ones, which may be none.
    pub(super) fn constrained(&self, given: &Value, constraint: Node<'a>) -> Value {
        let call = constraint.as_call();
        let inner = call.and_then(Call::first_argument);
        let value = match (constraint.name(), inner) {
            ("optional", Some(ty)) => {
                let default = call.and_then(|call| call.arguments().nth(1)).map(|default| self.value(default));
                self.constrained(&given.clone().or(&default.unwrap_or_default()), ty)
            }
            ("object", Some(attributes)) => {
                let entry = |attribute: Node<'a>| Entry {
                    key: attribute.name().into(),
                    value: self.constrained(&given.entry(Some(attribute.name())), attribute.value()),
                    always: true,
                };
                Value::map(attributes.items().map(entry).collect(), Value::default())
            }
            ("tuple", Some(types)) => {
                Value::list(Value::any_of(types.children().map(|ty| self.constrained(&given.item(), ty))))
            }
            ("list", Some(ty)) => Value::list(self.constrained(&given.item(), ty)).with(Traits::MAYBE_EMPTY),
            ("set", Some(ty)) => {
                Value::list(self.constrained(&given.item(), ty)).with(Traits::MAYBE_EMPTY).with_kind(Kinds::SET)
            }
            ("map", Some(ty)) => {
                Value::map(Vec::new(), self.constrained(&given.entry(None), ty)).with(Traits::MAYBE_EMPTY)
            }
            _ => converted(&super::variables::widened(given).or(&Value::unknown()), outline(constraint)),
        };
        value.with(Traits::OUTSIDE | given.inherited())
    }
}
