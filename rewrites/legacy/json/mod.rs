//! Lets the passes work on JSON files: each is spelled as HCL, migrated, and patched to match.

mod patch;

use std::fmt::Write;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;

pub(crate) use self::patch::patch;
use crate::syntax::strings::{self, is_identifier};
use crate::syntax::{Format, Grammar, SyntaxError};

/// A JSON value, as the slice of the file that spells it.
struct Json<'t> {
    raw: &'t str,
    /// An object's members or an array's elements, without `//` comments.
    parts: Vec<Part<'t>>,
    comments: Vec<&'t str>,
}

struct Part<'t> {
    /// With its quotes. Empty in an array.
    raw_key: &'t str,
    key: String,
    value: Json<'t>,
}

/// A top-level block: the members that give its type and labels, and its body.
struct JsonBlock<'j, 't> {
    header: Vec<&'j Part<'t>>,
    body: &'j Json<'t>,
}

struct Members;

impl<'t> Visitor<'t> for Members {
    type Value = Vec<(&'t RawValue, &'t RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    // A map would lose repeated keys, which Terraform allows.
    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl<'t> Json<'t> {
    fn parse(raw: &'t str) -> serde_json::Result<Self> {
        let pairs: Vec<(&str, &str)> = match raw.as_bytes().first() {
            Some(b'{') => {
                let members = serde_json::Deserializer::from_str(raw).deserialize_map(Members)?;
                members.into_iter().map(|(key, value)| (key.get(), value.get())).collect()
            }
            Some(b'[') => {
                serde_json::from_str::<Vec<&RawValue>>(raw)?.into_iter().map(|value| ("", value.get())).collect()
            }
            _ => Vec::new(),
        };
        let (comments, pairs): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|(key, _)| *key == "\"//\"");
        let comments = comments.into_iter().map(|(_, text)| text).collect();
        let parts = pairs.into_iter().map(|(raw_key, value)| {
            Ok(Part { raw_key, key: serde_json::from_str(raw_key).unwrap_or_default(), value: Self::parse(value)? })
        });
        Ok(Self { raw, comments, parts: parts.collect::<serde_json::Result<_>>()? })
    }

    fn is_object(&self) -> bool {
        self.raw.starts_with('{')
    }

    /// The object of `[{ ... }]`, which is how converters from HCL spell every block.
    fn sole_object(&self) -> Option<&Self> {
        let [only] = self.parts.as_slice() else { return None };
        (!self.is_object() && only.value.is_object()).then_some(&only.value)
    }

    /// The blocks in this value, which wraps each in one object for each label still wanted.
    fn blocks<'j>(&'j self, header: &[&'j Part<'t>], labels: usize, found: &mut Vec<JsonBlock<'j, 't>>) {
        if self.is_object() && labels == 0 {
            return found.push(JsonBlock { header: header.to_vec(), body: self });
        }
        for part in &self.parts {
            match self.is_object() {
                true => part.value.blocks(&[header, &[part]].concat(), labels - 1, found),
                false => part.value.blocks(header, labels, found),
            }
        }
    }
}

fn blocks_of<'j, 't>(part: &'j Part<'t>) -> Vec<JsonBlock<'j, 't>> {
    let labels = match part.key.as_str() {
        "resource" | "data" => 2,
        "variable" | "output" | "module" | "provider" | "provisioner" | "backend" => 1,
        _ => 0,
    };
    let mut found = Vec::new();
    part.value.blocks(&[part], labels, &mut found);
    found
}

/// The `provisioner` blocks or the `backend` block that a member of a top-level block holds. Only their labels tell
/// them from maps. In any other block, such as a module's call, the same words name plain arguments.
fn inner_blocks<'j, 't>(outer: &str, part: &'j Part<'t>) -> Vec<JsonBlock<'j, 't>> {
    let is_labelled = matches!((outer, part.key.as_str()), ("resource", "provisioner") | ("terraform", "backend"));
    if is_labelled { blocks_of(part) } else { Vec::new() }
}

fn offset_in(file: &str, part: &str) -> usize {
    part.as_ptr() as usize - file.as_ptr() as usize
}

/// A JSON file spelled as HCL.
pub(crate) struct Shadow {
    pub text: String,
    /// For each item, in order: where it starts in the text, and in the JSON.
    pub places: Vec<(usize, usize)>,
}

struct Speller<'t> {
    file: &'t str,
    grammar: Grammar,
    /// The text replaces the JSON, so it need not mirror it member for member.
    is_final: bool,
    shadow: Shadow,
}

pub(crate) fn shadow(file: &str, format: Format, grammar: Grammar, is_final: bool) -> Result<Shadow, SyntaxError> {
    // This also enforces serde_json's limit on nesting, which raw values do not.
    let parsed = serde_json::from_str::<serde_json::Map<_, _>>(file).and_then(|_| Json::parse(file.trim()));
    let json = parsed.map_err(|error| {
        let line: usize = file.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = match error.classify() {
            _ if file.trim().is_empty() => {
                "it is empty, which only 0.11 accepted; write `{}` in it, or delete it".into()
            }
            // This sort of error would quote the file, which may hold secrets.
            Category::Data => "it is not a JSON object".into(),
            // 0.11 put up with a comma too many or too few.
            _ => format!(
                "it is not strict JSON, which later releases require ({error}); look for a spare or a missing comma"
            ),
        };
        SyntaxError { offset: (line + error.column().saturating_sub(1)).min(file.len()), message }
    })?;
    let mut speller = Speller { file, grammar, is_final, shadow: Shadow { text: String::new(), places: Vec::new() } };
    speller.comments(&json, 0);
    for part in &json.parts {
        match format {
            Format::Values => speller.attribute(part, &part.value, 0, false),
            _ if !is_identifier(&part.key) => {
                let message = "this is not a type of block".into();
                return Err(SyntaxError { offset: offset_in(file, part.raw_key), message });
            }
            _ => blocks_of(part).iter().for_each(|block| speller.block(block, 0)),
        }
    }
    Ok(speller.shadow)
}

impl Speller<'_> {
    fn begin(&mut self, part: &Part<'_>, depth: usize) {
        self.shadow.text.push_str(&"  ".repeat(depth));
        self.shadow.places.push((self.shadow.text.len(), offset_in(self.file, part.raw_key)));
    }

    /// A JSON file that is patched keeps its comments where they are.
    fn comments(&mut self, json: &Json<'_>, depth: usize) {
        for &raw in json.comments.iter().filter(|_| self.is_final) {
            let text = serde_json::from_str::<String>(raw).unwrap_or_else(|_| raw.to_owned());
            for line in text.split(char::is_control) {
                let _ = writeln!(self.shadow.text, "{}# {line}", "  ".repeat(depth));
            }
        }
    }

    fn block(&mut self, block: &JsonBlock<'_, '_>, depth: usize) {
        if depth == 0 && !self.shadow.text.is_empty() {
            self.shadow.text.push('\n');
        }
        self.begin(block.header[block.header.len() - 1], depth);
        let kind = &block.header[0].key;
        self.shadow.text.push_str(kind);
        for label in &block.header[1..] {
            let _ = write!(self.shadow.text, " {}", strings::quote(&label.key));
        }
        self.shadow.text.push_str(" {\n");
        self.comments(block.body, depth + 1);
        for part in &block.body.parts {
            let inner = inner_blocks(kind, part);
            inner.iter().for_each(|block| self.block(block, depth + 1));
            if !inner.is_empty() {
                continue;
            }
            let is_setting = matches!(
                (kind.as_str(), part.key.as_str()),
                ("resource", "lifecycle" | "connection") | ("provisioner", "connection")
            );
            let value = part.value.sole_object().filter(|_| is_setting).unwrap_or(&part.value);
            let interpolates = kind != "variable" && (kind != "output" || part.key != "description");
            self.attribute(part, value, depth + 1, interpolates);
        }
        let _ = writeln!(self.shadow.text, "{}}}", "  ".repeat(depth));
    }

    fn attribute(&mut self, part: &Part<'_>, value: &Json<'_>, depth: usize, interpolates: bool) {
        self.begin(part, depth);
        if is_identifier(&part.key) {
            self.shadow.text.push_str(&part.key)
        } else {
            self.string(&part.key, interpolates)
        }
        self.shadow.text.push_str(" = ");
        self.value(value, depth, interpolates);
        self.shadow.text.push('\n');
    }

    fn value(&mut self, json: &Json<'_>, depth: usize, interpolates: bool) {
        if json.is_object() {
            self.shadow.text.push_str("{\n");
            self.comments(json, depth + 1);
            json.parts.iter().for_each(|part| self.attribute(part, &part.value, depth + 1, interpolates));
            let _ = write!(self.shadow.text, "{}}}", "  ".repeat(depth));
        } else if json.raw.starts_with('[') {
            self.shadow.text.push('[');
            for (position, part) in json.parts.iter().enumerate() {
                self.shadow.text.push_str(if position > 0 { ", " } else { "" });
                self.value(&part.value, depth, interpolates);
            }
            self.shadow.text.push(']');
        } else {
            match serde_json::from_str::<String>(json.raw) {
                Ok(text) => self.string(&text, interpolates),
                Err(_) => self.shadow.text.push_str(json.raw),
            }
        }
    }

    /// A JSON string is a template already, so only what is outside its sequences gets escapes.
    fn string(&mut self, template: &str, interpolates: bool) {
        let out = &mut self.shadow.text;
        if self.grammar == Grammar::Modern && !interpolates {
            return out.push_str(&strings::quote(template));
        }
        out.push('"');
        let mut open = 0_usize;
        for (at, character) in template.char_indices() {
            let before = &template[..at];
            let opens = |sign: &str, escaped: &str| before.ends_with(sign) && !before.ends_with(escaped);
            let starts_sequence = match self.grammar {
                Grammar::Legacy => before.ends_with('$'),
                Grammar::Modern => opens("$", "$$") || opens("%", "%%"),
            };
            match character {
                '{' if open > 0 || starts_sequence => open += 1,
                '}' => open = open.saturating_sub(1),
                _ => {}
            }
            match open {
                0 => out.push_str(&strings::encode(character.encode_utf8(&mut [0; 4]), true, false)),
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}
