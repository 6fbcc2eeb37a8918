//! The attributes of one instance, and the few questions that may be asked of them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// Values that nest more deeply have an unknown shape.
const DEEPEST: usize = 8;

/// 0.11's form, with one string for each leaf: `{ "ids.#": "2", "ids.1838615123": "subnet-b", ... }`.
type Flatmap = BTreeMap<String, String>;

/// They stay unparsed until a rule asks, since few are ever needed.
pub(crate) struct Attributes {
    json: Option<Box<RawValue>>,
    is_flat: bool,
    outputs: OnceLock<BTreeMap<String, Shape>>,
}

/// The type of a value, without the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Scalar,
    List(Box<Shape>),
    Map(Box<Shape>),
    Unknown,
}

impl Attributes {
    pub(super) fn flat(json: Option<Box<RawValue>>) -> Self {
        Self { json, is_flat: true, outputs: OnceLock::new() }
    }

    pub(super) fn typed(json: Option<Box<RawValue>>) -> Self {
        Self { is_flat: false, ..Self::flat(json) }
    }

    /// Whether they are still in 0.11's form, which a refresh by any later release ends.
    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    fn parsed<T: serde::de::DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.json.as_ref()?.get()).ok()
    }

    pub(super) fn all(&self) -> Map<String, Value> {
        self.parsed().unwrap_or_default()
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.parsed::<BTreeMap<String, IgnoredAny>>().unwrap_or_default().into_keys().collect()
    }

    /// A string that is part of the id by which `terraform import` knows an object.
    pub fn text(&self, name: &str) -> Option<String> {
        self.all().get(name)?.as_str().map(str::to_owned)
    }

    /// Whether some attribute, at any depth, is this id or name. Azure does not keep the case of an id.
    pub fn mentions(&self, id: &str) -> bool {
        let quoted = Value::from(id.to_lowercase()).to_string();
        self.json.as_ref().is_some_and(|json| json.get().to_lowercase().contains(&quoted))
    }

    /// What `terraform import` knows most resources by.
    pub fn id(&self) -> Option<String> {
        self.text("id")
    }

    /// The elements of a set with their hashes, in the order in which 0.11 read them: by the hash as a number, though
    /// the file sorts it as text. `None` once a later release has dropped the hashes. In a set of several blocks, each
    /// is known by its value for `key`. The path is like `["vpc_config", "0", "subnet_ids"]`.
    pub fn set_in_old_order(&self, path: &[&str], key: Option<&str>) -> Option<Vec<(u64, String)>> {
        let flat: Flatmap = self.parsed().filter(|_| self.is_flat)?;
        let name = &stored_key(&flat, path)?;
        let size: usize = flat.get(&format!("{name}.#"))?.parse().ok()?;
        let ending = key.map(|key| format!(".{key}")).unwrap_or_default();
        let elements = inside(&flat, name)
            .filter_map(|(rest, value)| Some((rest.strip_suffix(&ending)?.parse().ok()?, value.to_owned())));
        let mut elements: Vec<(u64, String)> = elements.collect();
        elements.sort();
        (elements.len() == size || size == 1).then_some(elements)
    }

    /// Whether a map or a list holds the text `true` or `false`, under this key if one is given. `None` unless 0.11
    /// stored the collection.
    pub fn has_bool_word(&self, path: &[&str], key: Option<&str>) -> Option<bool> {
        let flat: Flatmap = self.parsed().filter(|_| self.is_flat)?;
        let name = stored_key(&flat, path)?;
        // A list may be a set, whose entries are stored under their hashes.
        let key = key.filter(|_| !flat.contains_key(&format!("{name}.#")));
        let is_asked = |rest: &str| key.is_none_or(|key| rest == key || rest.starts_with(&format!("{key}.")));
        inside(&flat, &name).next()?;
        Some(inside(&flat, &name).any(|(rest, value)| is_asked(rest) && matches!(value, "true" | "false")))
    }

    /// For a `terraform_remote_state`, the shape of each output that it has read.
    pub fn remote_outputs(&self) -> &BTreeMap<String, Shape> {
        self.outputs.get_or_init(|| {
            if self.is_flat {
                let flat: Flatmap = self.parsed().unwrap_or_default();
                let mut shapes = BTreeMap::new();
                for name in flat.keys().filter_map(|key| key.split('.').next()) {
                    shapes.entry(name.to_owned()).or_insert_with(|| flat_shape(&flat, name, 0));
                }
                return shapes;
            }
            let all: Value = self.parsed().unwrap_or_default();
            let outputs = all["outputs"]["value"].as_object().into_iter().flatten();
            outputs.map(|(name, value)| (name.clone(), typed_shape(value, 0))).collect()
        })
    }
}

/// The entries below a key, each with the rest of its own key.
fn inside<'f>(flat: &'f Flatmap, key: &str) -> impl Iterator<Item = (&'f str, &'f str)> + use<'f> {
    let prefix = format!("{key}.");
    flat.range(prefix.clone()..).map_while(move |(key, value)| Some((key.strip_prefix(&prefix)?, value.as_str())))
}

/// A block that stands alone is `0` in the code, while the state has it under its hash if it is in a set.
fn stored_key(flat: &Flatmap, path: &[&str]) -> Option<String> {
    let (first, steps) = path.split_first()?;
    Some(steps.iter().fold(first.to_string(), |key, step| {
        let is_alone = *step == "0" && flat.get(&format!("{key}.#")).is_some_and(|size| size == "1");
        let hash = inside(flat, &key).find_map(|(rest, _)| Some(rest.split_once('.')?.0)).filter(|_| is_alone);
        format!("{key}.{}", hash.unwrap_or(step))
    }))
}

fn flat_shape(flat: &Flatmap, key: &str, depth: usize) -> Shape {
    if flat.contains_key(key) {
        return Shape::Scalar;
    }
    let mut members: Vec<&str> = inside(flat, key).filter_map(|(rest, _)| rest.split('.').next()).collect();
    members.dedup();
    let (is_list, is_absent) = (members.contains(&"#"), members.is_empty());
    members.retain(|member| !matches!(*member, "#" | "%"));
    let member = || Shape::common(members.iter().map(|member| flat_shape(flat, &format!("{key}.{member}"), depth + 1)));
    match is_list {
        _ if is_absent || depth > DEEPEST => Shape::Unknown,
        true => Shape::List(member().into()),
        // The key `a.b` of a map looks like a map inside the map, but has no count of its own.
        false if inside(flat, key).all(|(rest, _)| !rest.ends_with(".#") && !rest.ends_with(".%")) => {
            Shape::Map(if members.is_empty() { Shape::Unknown } else { Shape::Scalar }.into())
        }
        false => Shape::Map(member().into()),
    }
}

fn typed_shape(value: &Value, depth: usize) -> Shape {
    let shape = |member| typed_shape(member, depth + 1);
    match value {
        _ if depth > DEEPEST => Shape::Unknown,
        Value::Null => Shape::Unknown,
        Value::Array(items) => Shape::List(Shape::common(items.iter().map(shape)).into()),
        Value::Object(entries) => Shape::Map(Shape::common(entries.values().map(shape)).into()),
        _ => Shape::Scalar,
    }
}

impl Shape {
    /// What several shapes agree on.
    pub fn common(shapes: impl Iterator<Item = Self>) -> Self {
        let both = |one: Self, other: Self| match (one, other) {
            (Self::Scalar, Self::Scalar) => Self::Scalar,
            (Self::List(one), Self::List(other)) => Self::List(Self::common([*one, *other].into_iter()).into()),
            (Self::Map(one), Self::Map(other)) => Self::Map(Self::common([*one, *other].into_iter()).into()),
            _ => Self::Unknown,
        };
        shapes.reduce(both).unwrap_or(Self::Unknown)
    }
}
