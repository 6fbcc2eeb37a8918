//! Finds the expressions whose value a resource keeps in the state, and the way to read each back through `self`.

use rustc_hash::FxHashMap;

use super::single_local;
use crate::rules::prelude::*;

/// Longer expressions are not compared. That also ends a walk through locals that repeat each other.
const LONGEST_FORM: usize = 1000;

/// For `triggers = { pool = var.pool }`, `self.triggers.pool` by the normal form of `var.pool`.
pub(super) struct Stored(FxHashMap<String, String>);

impl Stored {
    pub fn by<'a>(cx: &Context<'_, 'a>, resource: Block<'a>) -> Self {
        let (schema, mut reads) = (cx.analysis.provider_schema(resource), FxHashMap::default());
        let mut add = |value, read| {
            if let Some(form) = normal_form(cx, value) {
                reads.entry(form).or_insert(read);
            }
        };
        for item in resource.items() {
            let name = item.name();
            let Some(member) = schema.and_then(|schema| schema.get(name)) else { continue };
            if Address::declared_by(resource).and_then(|own| cx.module.argument(own, name)) != Some(item.value()) {
                continue; // An override file sets it anew.
            }
            // Of a password or of `user_data`, some providers store only a hash.
            if member.ty.is_scalar()
                && !member.sensitive
                && !name.contains("user_data")
                && !is_ignored(resource, name, None)
            {
                add(item.value(), format!("self.{name}"));
            }
            let entries = if member.ty.is_map() { final_entries(cx, item.value()) } else { Vec::new() };
            for (key, value) in entries.into_iter().filter(|(key, _)| !is_ignored(resource, name, Some(key))) {
                add(value, format!("self.{name}{}", strings::key_step(&key)));
            }
        }
        Self(reads)
    }

    pub fn read_back<'a>(&self, cx: &Context<'_, 'a>, node: Node<'a>) -> Option<String> {
        let read = self.0.get(&normal_form(cx, node)?)?;
        // `self.triggers.size` is a string even if `var.size` was a number, and `jsonencode(var.size)` would show it.
        (cx.value(node).is(Kinds::STRING) || cx.analysis.demand(node).is_some()).then(|| read.clone())
    }
}

/// Whether `ignore_changes` covers an argument, or one key of it. The state then holds the value that it once had.
fn is_ignored(resource: Block<'_>, argument: &str, key: Option<&str>) -> bool {
    let Some(list) = resource.item("lifecycle").and_then(|lifecycle| lifecycle.argument("ignore_changes")) else {
        return false;
    };
    let covers = |entry: Node<'_>| {
        let text = entry.literal().unwrap_or(entry.text().into());
        let (name, rest) = text.split_once(['.', '[']).unwrap_or((&text, ""));
        name == "*" || (name == argument && (rest.is_empty() || Some(rest.trim_matches(['"', ']'])) == key))
    };
    !list.is(Kind::Tuple) || list.children().any(covers)
}

/// The entries that a map certainly ends up with. In `merge(var.tags, { Name = var.name })` that is `Name`, and with
/// the arguments the other way round it is none.
fn final_entries<'a>(cx: &Context<'_, 'a>, map: Node<'a>) -> Vec<(String, Node<'a>)> {
    let behind = |node: Node<'a>| single_local(cx, node).unwrap_or(node).unwrapped();
    let merged = behind(map).call_of("merge").filter(|call| !call.expands_arguments());
    let maps = merged.map_or(vec![behind(map)], |call| call.arguments().map(behind).collect());
    let (mut entries, mut keys) = (Vec::new(), rustc_hash::FxHashSet::default());
    let key_of = |entry: Node<'a>| entry.key().literal().or(entry.key().is(Kind::Name).then(|| entry.name().into()));
    for entry in maps.into_iter().rev().take_while(|map| map.is_braces()).flat_map(|map| map.items().rev()) {
        // A computed key may replace any entry before it.
        let Some(key) = key_of(entry) else { break };
        if keys.insert(key.clone()) {
            entries.push((key.into_owned(), entry.value()));
        }
    }
    entries.reverse();
    entries
}

/// A text that two expressions share if they differ only in spaces, or in which parts are named by locals.
fn normal_form<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<String> {
    let (mut form, mut pending) = (String::new(), vec![Part::Node(node)]);
    for _ in 0..LONGEST_FORM {
        let node = match pending.pop() {
            None => return Some(form),
            Some(Part::Signs(signs)) => {
                form.extend(signs.split_whitespace().chain(["\0"]));
                continue;
            }
            Some(Part::Node(node)) => node.unwrapped(),
        };
        if let Some(value) = single_local(cx, node) {
            pending.push(Part::Node(value));
        } else if node.is_childless() || node.is(Kind::Heredoc) {
            form.extend([node.text(), "\0"]);
        } else {
            let mut end = node.end();
            for child in node.children().rev() {
                pending.extend([Part::Signs(&node.tree.text[child.end()..end]), Part::Node(child)]);
                end = child.start();
            }
            pending.push(Part::Signs(&node.tree.text[node.start()..end]));
        }
    }
    None
}

enum Part<'a> {
    Node(Node<'a>),
    /// What stands before, between or after a node's children, such as `(`, `,` or `+`.
    Signs(&'a str),
}
