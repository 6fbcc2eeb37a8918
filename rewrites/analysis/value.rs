//! What is known of a value after migration: its possible types, and facts that decide whether
//! the two releases can disagree about it.

use std::rc::Rc;

use bitflags::bitflags;

use super::bounds::{Bounds, Interval};
use crate::schema::{Shape, Type};

/// Deeper collections count as unknown, so that a chain of locals cannot grow one without end.
const DEEPEST: u8 = 8;
/// Collections with more parts count as unknown too. Locals such as `b = [a, a]` share their parts, so a walk over
/// a chain of them would otherwise take exponential time.
const MOST_PARTS: usize = 5000;
/// A map with more keys forgets their names, so that joins stay cheap.
const MOST_KEYS: usize = 64;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Kinds: u8 {
        const STRING = 1;
        const NUMBER = 1 << 1;
        const BOOL = 1 << 2;
        const LIST = 1 << 3;
        const SET = 1 << 4;
        const MAP = 1 << 5;
        const SCALAR = Self::STRING.bits() | Self::NUMBER.bits() | Self::BOOL.bits();
        const SEQUENCE = Self::LIST.bits() | Self::SET.bits();
    }

    /// A trait is set if any one source of the value has it: with `default = ""` and `name = "web"` in a tfvars file,
    /// `var.name` has `EMPTY`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
        /// A bare `true` or `false`, which 0.11 read as `1` or `0`.
        const BARE_BOOL = 1;
        /// `true` or `false` in 0.11's text too.
        const BOOL_WORD = 1 << 1;
        /// `1` or `0`.
        const BOOL_DIGIT = 1 << 2;
        /// A spelling such as `True`, which only 0.11 takes for a bool.
        const ODD_BOOL = 1 << 3;
        /// A scalar that is none of those.
        const NOT_BOOL = 1 << 4;
        /// An empty string or list that the tree shows.
        const EMPTY = 1 << 5;
        /// Nothing shows that it is not empty.
        const MAYBE_EMPTY = 1 << 6;
        /// Text that 0.11 reads as another number than later releases, such as `010`.
        const OCTAL = 1 << 7;
        /// A number in a spelling that converting it would change, such as `07`.
        const PADDED = 1 << 8;
        /// It may come from outside the tree, or be made of text that does.
        const OUTSIDE = 1 << 9;
        /// A collection with elements of which nothing is known.
        const OPAQUE = 1 << 10;
        /// A collection whose elements all have one declared type.
        const UNIFORM = 1 << 11;
        const NON_ASCII = 1 << 12;
        const SENSITIVE = 1 << 13;
        /// Text that a template would interpolate.
        const TEMPLATE = 1 << 14;
        /// Text with `<`, `>` or `&`, which `format` now escapes.
        const MARKUP = 1 << 15;
        /// A number that is not whole.
        const FRACTION = 1 << 16;
        /// Text with a backspace or a form feed, which 1.x spells differently in JSON.
        const CONTROL = 1 << 17;
        /// Only `Assumption::NotEmpty` says that it is not empty.
        const ASSUMED_FILLED = 1 << 18;
        const BOOLISH = Self::BARE_BOOL.bits() | Self::BOOL_WORD.bits() | Self::BOOL_DIGIT.bits()
            | Self::ODD_BOOL.bits() | Self::NOT_BOOL.bits();
        /// These pass into whatever is computed from the value.
        const INHERITED = Self::NON_ASCII.bits() | Self::SENSITIVE.bits() | Self::TEMPLATE.bits() | Self::MARKUP.bits()
            | Self::CONTROL.bits() | Self::OUTSIDE.bits();
    }
}

/// `Value::default()` stands for no value at all, such as an element of `[]`. `or` leaves it out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    /// Every type that it may have, also through callers outside the tree. With `default = "80"`, an untyped
    /// variable may still be a number. Rules ask this before a difference that would be silent.
    pub kinds: Kinds,
    /// The types that the tree shows it to have: a string, for that variable. Rules ask this before a difference
    /// that Terraform would report as an error.
    pub seen: Kinds,
    pub traits: Traits,
    /// The least and greatest number that the tree shows it to be: 3 and 3, for `default = 3`. It proves that a
    /// guard is needed, and never that none is.
    pub range: Option<Interval>,
    /// The numbers that it can be, also with values from outside the tree.
    pub bounds: Bounds,
    pub(super) parts: Option<Rc<Parts>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    depth: u8,
    /// How many values a walk over it meets.
    size: usize,
    item: Value,
    entries: Vec<Entry>,
    /// The entries whose keys are unknown.
    other: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Rc<str>,
    pub value: Value,
    pub always: bool,
}

impl Value {
    pub fn unknown() -> Self {
        let traits = Traits::OPAQUE | Traits::OUTSIDE | Traits::MAYBE_EMPTY;
        Self { kinds: Kinds::all(), traits, bounds: Bounds::UNKNOWN, ..Self::default() }
    }

    pub fn scalar(kind: Kinds) -> Self {
        let (traits, bounds) = match kind {
            Kinds::BOOL => (Traits::BOOL_WORD, Bounds::between(0.0, 1.0)),
            _ => (Traits::NOT_BOOL, Bounds::UNKNOWN),
        };
        Self { kinds: kind, seen: kind, traits, bounds, ..Self::default() }
    }

    /// A string that may be anything.
    pub fn string() -> Self {
        Self::scalar(Kinds::STRING).with(Traits::MAYBE_EMPTY)
    }

    pub fn exactly(number: f64) -> Self {
        Self::number(Some((number, number)), Bounds::between(number, number))
    }

    /// A length, or a position in a list whose length is unknown.
    pub fn count() -> Self {
        Self::number(Some((0.0, 1.0)), Bounds::COUNT)
    }

    pub fn number(range: Option<Interval>, bounds: Bounds) -> Self {
        let is_digit = matches!(range, Some((0.0, 0.0) | (1.0, 1.0)));
        let traits = if is_digit { Traits::BOOL_DIGIT } else { Traits::NOT_BOOL };
        Self { range, bounds, traits, ..Self::scalar(Kinds::NUMBER) }
    }

    pub fn text(text: &str) -> Self {
        let mut traits = match text {
            "true" | "false" => Traits::BOOL_WORD,
            "1" | "0" => Traits::BOOL_DIGIT,
            "True" | "TRUE" | "t" | "T" | "False" | "FALSE" | "f" | "F" => Traits::ODD_BOOL,
            "" => Traits::NOT_BOOL | Traits::EMPTY | Traits::MAYBE_EMPTY,
            _ => Traits::NOT_BOOL,
        };
        traits.set(Traits::NON_ASCII, !text.is_ascii());
        traits.set(Traits::TEMPLATE, text.contains('{') && (text.contains("${") || text.contains("%{")));
        traits.set(Traits::MARKUP, text.contains(['<', '>', '&']));
        traits.set(Traits::CONTROL, text.contains(['\x08', '\x0c']));
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let is_numeric = unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let number = is_numeric.then(|| text.parse::<f64>().ok()).flatten();
        traits.set(Traits::PADDED, number.is_some_and(|number| number.to_string() != text));
        traits.set(Traits::FRACTION, number.is_some_and(|number| number.fract() != 0.0));
        traits.set(
            Traits::OCTAL,
            is_numeric && crate::syntax::old_literals::number_value(unsigned) != number.map(f64::abs),
        );
        let bounds = match number {
            Some(number) => Bounds::between(number, number),
            None if is_numeric => Bounds::UNKNOWN,
            None => Bounds::default(),
        };
        Self { traits, range: number.map(|number| (number, number)), bounds, ..Self::scalar(Kinds::STRING) }
    }

    pub fn list(item: Self) -> Self {
        Self::collection(Kinds::LIST, Parts { item, ..Parts::default() })
    }

    /// Where a key is given twice, the later entry counts.
    pub fn map(mut entries: Vec<Entry>, mut other: Self) -> Self {
        if entries.len() > MOST_KEYS {
            other = entries.drain(..).fold(other, |all, entry| all.or(&entry.value));
        }
        Self::collection(Kinds::MAP, Parts { entries, other, ..Parts::default() })
    }

    fn collection(kind: Kinds, parts: Parts) -> Self {
        let traits = parts.values().fold(Traits::empty(), |traits, part| traits | part.inherited());
        Self { kinds: kind, seen: kind, traits, ..Self::default() }.with_parts(parts)
    }

    fn with_parts(self, mut parts: Parts) -> Self {
        let inner = || parts.values().filter_map(|part| part.parts.as_deref());
        let depth = 1 + inner().map(|inner| inner.depth).max().unwrap_or(0);
        let size = 1 + parts.entries.len() + inner().map(|inner| inner.size).sum::<usize>();
        if depth > DEEPEST || size > MOST_PARTS {
            return Self { parts: None, ..self }.with(Traits::OPAQUE);
        }
        (parts.depth, parts.size) = (depth, size);
        Self { parts: Some(Rc::new(parts)), ..self }
    }

    /// Any value of a type.
    pub fn of_type(ty: Type) -> Self {
        let uniform = Traits::UNIFORM | Traits::MAYBE_EMPTY;
        match ty.shape() {
            Shape::String => Self::string(),
            Shape::Number => Self::scalar(Kinds::NUMBER),
            Shape::Bool => Self::scalar(Kinds::BOOL),
            Shape::Any => Self::unknown(),
            Shape::List(element) => Self::list(Self::of_type(element)).with(uniform),
            Shape::Set(element) => Self::list(Self::of_type(element)).with(uniform).with_kind(Kinds::SET),
            Shape::Map(element) => Self::map(Vec::new(), Self::of_type(element)).with(uniform),
            Shape::Object(block) => {
                // Some schemas nest without end, so inner objects are left unknown.
                let shallow = |ty: Type| match ty.object() {
                    Some(_) if ty.is_set() => Self::unknown().with_kind(Kinds::SET),
                    Some(_) if ty.element().is_some() => Self::unknown().with_kind(Kinds::LIST),
                    Some(_) => Self::unknown().with_kind(Kinds::MAP),
                    None => Self::of_type(ty),
                };
                let entries = block.members.iter().map(|member| {
                    let secret = if member.sensitive { Traits::SENSITIVE } else { Traits::empty() };
                    Entry { key: member.name.into(), value: shallow(member.ty).with(secret), always: true }
                });
                Self::map(entries.collect(), Self::default())
            }
        }
    }

    pub fn with(mut self, traits: Traits) -> Self {
        self.traits |= traits;
        self
    }

    pub fn without(mut self, traits: Traits) -> Self {
        self.traits -= traits;
        self
    }

    /// The same value after a conversion.
    pub fn with_kind(self, kind: Kinds) -> Self {
        Self { kinds: kind, seen: kind, ..self }
    }

    /// The same value, where only some types are possible.
    pub fn only(self, kinds: Kinds) -> Self {
        if self.kinds.intersects(kinds) {
            Self { kinds: self.kinds & kinds, seen: self.seen & kinds, ..self }
        } else {
            Self { kinds, seen: Kinds::empty(), ..Self::unknown() }.with(self.inherited())
        }
    }

    pub fn has(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    pub fn inherited(&self) -> Traits {
        self.traits & Traits::INHERITED
    }

    pub fn is_nothing(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Whether it certainly has one of these types.
    pub fn is(&self, kinds: Kinds) -> bool {
        !self.is_nothing() && kinds.contains(self.kinds)
    }

    pub fn may_be(&self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    /// Whether every source that the tree shows is one of these sorts of bool.
    pub fn is_only(&self, sorts: Traits) -> bool {
        self.has(sorts) && sorts.contains(self.traits & Traits::BOOLISH)
    }

    /// Whether it is a bool in the tree, or else `1` or `0`.
    pub fn is_switch(&self) -> bool {
        let bools = Traits::BARE_BOOL | Traits::BOOL_WORD;
        self.has(bools) && self.is_only(bools | Traits::BOOL_DIGIT)
    }

    /// Either of two values.
    pub fn or(self, other: &Self) -> Self {
        let range = match (self.range, other.range) {
            (Some(a), Some(b)) => Some((a.0.min(b.0), a.1.max(b.1))),
            (a, b) => a.or(b),
        };
        let uniform = [&self, other].iter().all(|value| value.is_nothing() || value.has(Traits::UNIFORM));
        let mut traits = self.traits | other.traits;
        traits.set(Traits::UNIFORM, uniform && traits.contains(Traits::UNIFORM));
        let (kinds, seen, bounds) = (self.kinds | other.kinds, self.seen | other.seen, self.bounds.or(other.bounds));
        let either = Self { kinds, seen, traits, range, bounds, parts: None };
        match (&self.parts, &other.parts) {
            (Some(a), Some(b)) if !Rc::ptr_eq(a, b) => {
                either.with_parts(a.or(b, self.may_be(Kinds::MAP) && other.may_be(Kinds::MAP)))
            }
            (a, b) => Self { parts: a.as_ref().or(b.as_ref()).cloned(), ..either },
        }
    }

    pub fn any_of(values: impl IntoIterator<Item = Self>) -> Self {
        values.into_iter().fold(Self::default(), |all, value| all.or(&value))
    }

    /// Any element of a list or a set.
    pub fn item(&self) -> Self {
        self.part(|parts| parts.item.clone())
    }

    /// The entry of a map with this key, or with any key.
    pub fn entry(&self, key: Option<&str>) -> Self {
        self.part(|parts| {
            let matching = parts.entries.iter().filter(|entry| key.is_none_or(|key| *entry.key == *key));
            let is_settled = key.is_some() && matching.clone().any(|entry| entry.always);
            let other = if is_settled { Self::default() } else { parts.other.clone() };
            matching.fold(other, |all, entry| all.or(&entry.value))
        })
    }

    /// Any element or entry.
    pub fn member(&self) -> Self {
        self.item().or(&self.entry(None))
    }

    fn part(&self, pick: impl FnOnce(&Parts) -> Self) -> Self {
        let known = self.parts.as_deref().map(pick).unwrap_or_default();
        if self.has(Traits::OPAQUE) { known.or(&Self::unknown().with(self.inherited())) } else { known }
    }

    /// The entries whose keys are known.
    pub fn entries(&self) -> &[Entry] {
        self.parts.as_ref().map_or(&[], |parts| &parts.entries)
    }

    /// Any entry whose key is unknown.
    pub fn other_entry(&self) -> Self {
        self.part(|parts| parts.other.clone())
    }

    /// The same value with each element or entry changed.
    pub fn map_parts(&self, change: impl Fn(&Self) -> Self) -> Self {
        let Some(parts) = &self.parts else { return self.clone() };
        let entries = parts.entries.iter().map(|entry| Entry { value: change(&entry.value), ..entry.clone() });
        let of_kind = |kinds, part| if self.may_be(kinds) { change(part) } else { Self::default() };
        let (item, other) = (of_kind(Kinds::SEQUENCE, &parts.item), of_kind(Kinds::MAP, &parts.other));
        self.clone().with_parts(Parts { item, entries: entries.collect(), other, ..Parts::default() })
    }

    /// Any scalar in it, at any depth.
    pub fn leaves(&self) -> Self {
        let own = if self.may_be(Kinds::SCALAR) { self.clone().only(Kinds::SCALAR) } else { Self::default() };
        let inner = self.parts.iter().flat_map(|parts| parts.values().map(Self::leaves));
        let unknown = self.has(Traits::OPAQUE).then(|| Self::unknown().only(Kinds::SCALAR));
        Self { parts: None, ..own }.or(&Self::any_of(inner.chain(unknown)))
    }
}

impl Parts {
    fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|entry| &entry.value).chain([&self.item, &self.other])
    }

    /// A key is always there only if both maps have it.
    fn or(&self, other: &Self, both_are_maps: bool) -> Self {
        let find = |parts: &'_ Self, key: &str| parts.entries.iter().position(|entry| *entry.key == *key);
        let one_sided = |entry: &Entry, rest: &Value| Entry {
            key: entry.key.clone(),
            value: entry.value.clone().or(rest),
            always: entry.always && !both_are_maps,
        };
        let ours = self.entries.iter().map(|entry| match find(other, &entry.key).map(|at| &other.entries[at]) {
            Some(twin) => Entry { always: entry.always && twin.always, ..one_sided(entry, &twin.value) },
            None => one_sided(entry, &other.other),
        });
        let theirs = other.entries.iter().filter(|entry| find(self, &entry.key).is_none());
        let mut entries: Vec<Entry> = ours.chain(theirs.map(|entry| one_sided(entry, &self.other))).collect();
        let mut rest = self.other.clone().or(&other.other);
        if entries.len() > MOST_KEYS {
            rest = entries.drain(..).fold(rest, |all, entry| all.or(&entry.value));
        }
        Self { item: self.item.clone().or(&other.item), entries, other: rest, ..Self::default() }
    }
}
