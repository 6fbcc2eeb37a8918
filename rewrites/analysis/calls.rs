//! What a function call evaluates to after migration.

use super::bounds;
use super::functions::{self, Returns};
use super::value::Entry;
use super::{Analysis, Era, Kinds, Traits, Value};
use crate::syntax::Node;
use crate::syntax::views::Call;

/// The traits of a value that may be empty, for all that is certain.
const EMPTINESS: Traits = Traits::MAYBE_EMPTY.union(Traits::ASSUMED_FILLED);

/// Whether a format prints something of its own, as `"%s-db"` does and `"%s%s"` does not.
fn has_text(format: &str) -> bool {
    let mut parts = format.split('%');
    // A verb ends at its first letter.
    let after_verb = |part: &str| part.find(|c: char| c.is_ascii_alphabetic()).is_none_or(|verb| verb + 1 < part.len());
    parts.next().is_some_and(|start| !start.is_empty()) || parts.any(after_verb)
}

impl<'a> Analysis<'a> {
    pub(super) fn call_value(&self, call: Call<'a>) -> Value {
        let arguments: Vec<Value> = call.arguments().map(|argument| self.value(argument)).collect();
        let inherited: Traits = arguments.iter().map(Value::inherited).collect();
        let secret = inherited & Traits::SENSITIVE;
        let first = arguments.first().cloned().unwrap_or_default();
        match (call.name(), functions::returns(call.name())) {
            ("nonsensitive", _) => first.without(Traits::SENSITIVE),
            ("sensitive", _) => first.with(Traits::SENSITIVE),
            ("file", _) => Value::string().with(secret | Traits::TEMPLATE | Traits::OUTSIDE),
            ("length" | "index", _) => Value::count().with(secret),
            ("tostring", _) => first.only(Kinds::SCALAR).with_kind(Kinds::STRING),
            ("format", _) if call.first_argument().and_then(Node::literal).is_some_and(|format| has_text(&format)) => {
                Value::scalar(Kinds::STRING).with(inherited)
            }
            ("jsonencode" | "yamlencode", _) => Value::scalar(Kinds::STRING).with(inherited),
            // These give empty text only for empty text.
            ("base64encode" | "title" | "urlencode", _) => {
                Value::scalar(Kinds::STRING).with(inherited | (first.traits & EMPTINESS))
            }
            ("compact" | "sort", _) => {
                Value::list(first.item().only(Kinds::SCALAR).with_kind(Kinds::STRING)).with(Traits::MAYBE_EMPTY)
            }
            ("split", _) => Value::list(self.split_item(call).with(inherited)),
            ("lower" | "upper" | "trimspace" | "chomp", _) => {
                // The text may still be a number or a bool.
                let odd = if call.name() == "upper" && first.has(Traits::BOOL_WORD) {
                    Traits::ODD_BOOL
                } else {
                    Traits::empty()
                };
                let gone = if call.name() == "lower" { Traits::ODD_BOOL } else { Traits::empty() };
                let trimmed =
                    if matches!(call.name(), "lower" | "upper") { Traits::empty() } else { Traits::MAYBE_EMPTY };
                first.only(Kinds::SCALAR).with_kind(Kinds::STRING).with(odd | trimmed).without(gone | Traits::BARE_BOOL)
            }
            (_, Returns::String) => Value::string().with(inherited),
            (_, Returns::Digest) => Value::scalar(Kinds::STRING).with(secret),
            (_, Returns::Strings) => {
                Value::list(Value::string().with(inherited)).with(Traits::UNIFORM | Traits::MAYBE_EMPTY)
            }
            (_, Returns::Bool) => Value::scalar(Kinds::BOOL).with(secret),
            ("log", _) if call.first_argument().is_some_and(|number| !self.may_be_fraction(number)) => {
                // Zero has no logarithm, so a whole number that is not negative is at least 1 here.
                self.computed_number(call.node(), call.arguments(), |of| match *of {
                    [(low @ 0.0.., high), base] => bounds::of_function("log", &[(low.max(1.0), high), base]),
                    _ => bounds::of_function("log", of),
                })
            }
            (name, Returns::Number) => {
                self.computed_number(call.node(), call.arguments(), |of| bounds::of_function(name, of))
            }
            (_, Returns::Varies) if call.expands_arguments() => Value::unknown().with(inherited),
            (_, Returns::Varies) => {
                self.collection_call_value(call, first, &arguments).unwrap_or_else(|| Value::unknown().with(inherited))
            }
        }
    }

    fn split_item(&self, call: Call<'a>) -> Value {
        match call.leading_arguments().map(|arguments| arguments.map(Node::literal)) {
            Some([Some(separator), Some(text)]) => Value::any_of(text.split(separator.as_ref()).map(Value::text)),
            _ => Value::string(),
        }
    }

    fn collection_call_value(&self, call: Call<'a>, first: Value, arguments: &[Value]) -> Option<Value> {
        // 0.11's versions of some functions return only strings.
        let flat = |value: Value| {
            if call.in_template() && self.era(call.node()) == Era::Old { value.only(Kinds::SCALAR) } else { value }
        };
        let maybe_empty = |list: Value| list.with(Traits::MAYBE_EMPTY);
        let all = || Value::any_of(arguments.iter().cloned());
        let each_has = |traits| arguments.iter().all(|argument| argument.has(traits));
        let emptiness = |value: Value| match (each_has(Traits::MAYBE_EMPTY), each_has(EMPTINESS)) {
            (true, _) => value.with(Traits::MAYBE_EMPTY),
            (false, true) => value.without(Traits::MAYBE_EMPTY | Traits::EMPTY).with(Traits::ASSUMED_FILLED),
            (false, false) => value.without(EMPTINESS | Traits::EMPTY),
        };
        Some(match call.name() {
            "element" => flat(first.item()),
            "lookup" => {
                let [_, key] = call.leading_arguments()?;
                let found = first.entry(key.literal().as_deref());
                let fallback = arguments.get(2).cloned().unwrap_or_default();
                // A map of one type converts the fallback to it.
                let is_converted = first.has(Traits::UNIFORM) && found.is(Kinds::STRING) && !fallback.is_nothing();
                flat(found.or(&if is_converted { fallback.with_kind(Kinds::STRING) } else { fallback }))
            }
            "coalesce" if arguments.iter().any(|argument| argument.is(Kinds::STRING)) => {
                emptiness(all().with_kind(Kinds::STRING))
            }
            "coalesce" => emptiness(flat(all())),
            "try" => all(),
            "concat" | "coalescelist" => emptiness(Value::list(Value::any_of(arguments.iter().map(Value::item)))),
            "list" => Value::list(all()).with(if arguments.is_empty() { Traits::MAYBE_EMPTY } else { Traits::empty() }),
            "distinct" | "matchkeys" => maybe_empty(Value::list(unified(first.item()))),
            "slice" | "reverse" => maybe_empty(Value::list(first.item())),
            "tolist" => Value::list(unified(first.item())).with(first.traits & EMPTINESS),
            "toset" => maybe_empty(Value::list(unified(first.item()))).with_kind(Kinds::SET),
            "tomap" => first.only(Kinds::MAP),
            "chunklist" => maybe_empty(Value::list(Value::list(unified(first.item())))),
            "flatten" => maybe_empty(Value::list(flattened(&first.item(), 0))),
            "values" => maybe_empty(Value::list(first.entry(None))),
            "range" => maybe_empty(Value::list(Value::scalar(Kinds::NUMBER))),
            "zipmap" => Value::map(Vec::new(), arguments.get(1)?.item()),
            "transpose" => Value::map(Vec::new(), Value::list(Value::string().with(first.inherited()))),
            "map" => self.map_value(call.argument_pairs().map(|(key, value)| (key, self.value(value)))),
            "merge" => merged(arguments),
            _ => return None,
        })
    }
}

/// Elements of mixed types become strings in a true list.
fn unified(item: Value) -> Value {
    let is_mixed = (item.kinds & Kinds::SCALAR).bits().count_ones() > 1;
    Value { kinds: item.kinds | if is_mixed { Kinds::STRING } else { Kinds::empty() }, ..item }
}

fn flattened(item: &Value, depth: usize) -> Value {
    let rest = Kinds::all() - Kinds::SEQUENCE;
    let own = if item.may_be(rest) { item.clone().only(rest) } else { Value::default() };
    if item.may_be(Kinds::SEQUENCE) && depth < 8 { own.or(&flattened(&item.item(), depth + 1)) } else { own }
}

fn merged(maps: &[Value]) -> Value {
    let (mut entries, mut other): (Vec<Entry>, _) = (Vec::new(), Value::default());
    for map in maps {
        let unnamed = map.other_entry();
        for entry in &mut entries {
            entry.value = entry.value.clone().or(&unnamed);
        }
        for entry in map.entries() {
            let earlier = entries.iter().position(|earlier| earlier.key == entry.key).map(|at| entries.remove(at));
            let always = entry.always || earlier.as_ref().is_some_and(|earlier| earlier.always);
            let hidden =
                if entry.always { Value::default() } else { earlier.map_or(other.clone(), |earlier| earlier.value) };
            entries.push(Entry { key: entry.key.clone(), value: hidden.or(&entry.value), always });
        }
        other = other.or(&unnamed);
    }
    Value::map(entries, other)
}
