//! Compares an object before and after. What it says of a difference never holds a value, since any may be a secret.

use std::fmt;

use serde_json::Value;
use serde_json::value::RawValue;

use super::document::Change;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Name(String),
    Index(usize),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Difference {
    pub path: Vec<Step>,
    pub kind: Kind,
    /// The new value is a list of objects, as nested blocks are.
    pub is_blocks: bool,
    /// There was no value here before, so none can be lost.
    pub was_empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// It had no value. Unless the code sets it, this is a default.
    Set,
    Unset,
    Unknown,
    KeyAdded,
    KeyRemoved,
    Longer,
    Shorter,
    Reordered,
    /// Marked as sensitive, so even the kind of difference is kept back.
    Sensitive,
    Type,
    BoolSpelling,
    LineEnds,
    Whitespace,
    ClosingDot,
    Case,
    JsonLayout,
    Other,
}

/// One place in the parallel trees that a plan has for a change.
#[derive(Clone, Copy)]
struct Sides<'a> {
    before: &'a Value,
    after: &'a Value,
    unknown: &'a Value,
    sensitive: [&'a Value; 2],
}

/// `start` is the path of the value itself. Only a resource's is empty, and so its own keys are attributes.
pub(super) fn between(change: &Change<'_>, start: &[Step]) -> Result<Vec<Difference>, String> {
    let parse = |raw: Option<&RawValue>| {
        raw.map_or(Some(Value::Null), |raw| serde_json::from_str(raw.get()).ok())
            .ok_or("a value in it is nested too deeply")
    };
    let sides = Sides {
        before: &parse(change.before)?,
        after: &parse(change.after)?,
        unknown: &parse(change.after_unknown)?,
        sensitive: [&parse(change.before_sensitive)?, &parse(change.after_sensitive)?],
    };
    let mut found = Vec::new();
    compare(sides, &mut start.to_vec(), &mut found);
    Ok(found)
}

fn compare(sides: Sides<'_>, path: &mut Vec<Step>, found: &mut Vec<Difference>) {
    let Sides { before, after, unknown, sensitive } = sides;
    let was_empty = before.is_null() || before == "" || before.as_array().is_some_and(Vec::is_empty);
    let kind = match (before, after) {
        _ if unknown == true => Kind::Unknown,
        _ if !is_partly(unknown) && (before == after || means_unset(before, after) || means_unset(after, before)) => {
            return;
        }
        _ if was_empty => Kind::Set,
        _ if sensitive.iter().any(|mark| *mark == true) => Kind::Sensitive,
        (Value::Object(old), Value::Object(new)) => {
            let is_kept = |key: &String| new.contains_key(key) || unknown[key] == true;
            let unknown_keys = unknown.as_object().into_iter().flat_map(|marks| marks.keys());
            let added = new.keys().chain(unknown_keys.filter(|key| !new.contains_key(*key) && is_kept(key)));
            for key in old.keys().chain(added.filter(|key| !old.contains_key(*key))) {
                path.push(Step::Name(key.clone()));
                // An object keeps its keys, with nulls. Only a map gains or loses one.
                match (old.contains_key(key), is_kept(key)) {
                    (false, _) if path.len() > 1 => found.push(Difference {
                        path: path.clone(),
                        kind: Kind::KeyAdded,
                        is_blocks: false,
                        was_empty: true,
                    }),
                    (_, false) if path.len() > 1 => found.push(Difference {
                        path: path.clone(),
                        kind: Kind::KeyRemoved,
                        is_blocks: false,
                        was_empty: false,
                    }),
                    _ => compare(sides.at(key), path, found),
                }
                path.pop();
            }
            return;
        }
        (Value::Array(old), Value::Array(new)) if old.len() < new.len() => Kind::Longer,
        (Value::Array(old), Value::Array(new)) if old.len() > new.len() => Kind::Shorter,
        (Value::Array(old), Value::Array(new)) if old != new && sorted(old) == sorted(new) => Kind::Reordered,
        (Value::Array(old), Value::Array(_)) => {
            for index in 0..old.len() {
                path.push(Step::Index(index));
                compare(sides.at(index), path, found);
                path.pop();
            }
            return;
        }
        (_, Value::Null) => Kind::Unset,
        _ => between_scalars(before, after),
    };
    found.push(Difference { path: path.clone(), kind, is_blocks: after[0].is_object(), was_empty });
}

impl Sides<'_> {
    fn at(self, step: impl serde_json::value::Index + Copy) -> Self {
        let sensitive = self.sensitive.map(|marks| &marks[step]);
        Self { before: &self.before[step], after: &self.after[step], unknown: &self.unknown[step], sensitive }
    }
}

fn is_partly(unknown: &Value) -> bool {
    match unknown {
        Value::Array(marks) => marks.iter().any(is_partly),
        Value::Object(marks) => marks.values().any(is_partly),
        mark => mark == true,
    }
}

/// Providers on the older SDK cannot tell null from `""`, `[]` or `{}`, and store either.
fn means_unset(null: &Value, other: &Value) -> bool {
    null.is_null()
        && match other {
            Value::Array(elements) => elements.is_empty(),
            Value::Object(entries) => entries.is_empty(),
            scalar => scalar == "",
        }
}

fn sorted(elements: &[Value]) -> Vec<String> {
    let mut texts: Vec<String> = elements.iter().map(Value::to_string).collect();
    texts.sort_unstable();
    texts
}

fn between_scalars(before: &Value, after: &Value) -> Kind {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let (old, new) = (text(before), text(after));
    let same_after = |change: fn(&str) -> String| change(&old) == change(&new);
    let json =
        |text: &str| serde_json::from_str::<Value>(text).ok().filter(|value| value.is_object() || value.is_array());
    match () {
        () if old == new => Kind::Type,
        () if same_after(|text| text.replace("true", "1").replace("false", "0")) => Kind::BoolSpelling,
        () if same_after(|text| text.replace('\r', "")) => Kind::LineEnds,
        () if json(&old).is_some_and(|old| Some(old) == json(&new)) => Kind::JsonLayout,
        () if same_after(|text| text.split_whitespace().collect()) => Kind::Whitespace,
        () if same_after(|text| text.trim_end_matches('.').into()) => Kind::ClosingDot,
        () if same_after(str::to_lowercase) => Kind::Case,
        () => Kind::Other,
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Set => "gets a value",
            Self::Unset => "loses its value",
            Self::Unknown => "is known only after the apply",
            Self::KeyAdded => "is added",
            Self::KeyRemoved => "is removed",
            Self::Longer => "gets more elements",
            Self::Shorter => "gets fewer elements",
            Self::Reordered => "gets the same elements in another order",
            Self::Sensitive => "changes (it is sensitive)",
            Self::Type => "changes only its type",
            Self::BoolSpelling => "changes only in how a bool is spelled",
            Self::LineEnds => "changes only in its line ends",
            Self::Whitespace => "changes only in white space",
            Self::ClosingDot => "changes only in a closing dot",
            Self::Case => "changes only in upper and lower case",
            Self::JsonLayout => "holds the same JSON, laid out differently",
            Self::Other => "changes",
        })
    }
}

/// As it is written in an expression: `ebs_block_device[0].size`, `tags["aws:role"]`.
pub(super) fn spelled(path: &[Step]) -> String {
    let is_plain = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    let steps = path.iter().map(|step| match step {
        Step::Name(name) if is_plain(name) => format!(".{name}"),
        Step::Name(name) => format!("[{}]", Value::from(name.as_str())),
        Step::Index(index) => format!("[{index}]"),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn differs(mut change: Value, expected: &[(&str, Kind)]) {
        change["actions"] = json!(["update"]);
        let found = between(&serde_json::from_str(&change.to_string()).unwrap(), &[]).unwrap();
        let found: Vec<(String, Kind)> = found.iter().map(|one| (spelled(&one.path), one.kind)).collect();
        assert_eq!(found.iter().map(|(path, kind)| (path.as_str(), *kind)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_ways_to_write_no_value_are_one() {
        differs(json!({ "before": { "a": null, "b": [], "c": "" }, "after": { "a": {}, "b": null, "c": null } }), &[]);
    }

    #[test]
    fn an_empty_tag_is_not_an_absent_one() {
        let change = json!({ "before": { "tags": { "a:b": "" } }, "after": { "tags": { "c": "" } } });
        differs(change, &[("tags[\"a:b\"]", Kind::KeyRemoved), ("tags.c", Kind::KeyAdded)]);
    }

    #[test]
    fn an_unknown_value_is_left_out_of_after_and_is_not_removed() {
        let change = json!({
            "before": { "disk": [{ "id": "1", "size": 8 }] },
            "after": { "disk": [{ "size": 8 }] },
            "after_unknown": { "disk": [{ "id": true }] },
        });
        differs(change, &[("disk[0].id", Kind::Unknown)]);
    }

    #[test]
    fn nothing_is_told_of_what_lies_below_a_sensitive_mark() {
        let change = json!({
            "before": { "data": { "hunter2": "1" } },
            "after": { "data": { "hunter3": "true" } },
            "before_sensitive": { "data": true },
        });
        differs(change, &[("data", Kind::Sensitive)]);
    }

    #[test]
    fn a_small_difference_is_named() {
        for (before, after, kind) in [
            (json!(["a", "b"]), json!(["b", "a"]), Kind::Reordered),
            (json!("80"), json!(80), Kind::Type),
            (json!("debug=1"), json!("debug=true"), Kind::BoolSpelling),
            (json!("debug=1"), json!("debug=false"), Kind::Other),
            (json!("a\nb"), json!("a\r\nb"), Kind::LineEnds),
            (json!("{\"a\":1,\"b\":2}"), json!("{\"b\": 2, \"a\": 1}"), Kind::JsonLayout),
            (json!("example.com."), json!("example.com"), Kind::ClosingDot),
            (json!(false), json!(true), Kind::Other),
        ] {
            differs(json!({ "before": { "a": before }, "after": { "a": after } }), &[("a", kind)]);
        }
    }
}
