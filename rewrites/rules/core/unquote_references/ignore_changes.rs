//! Turns the entries of `ignore_changes`, which were prefixes of keys in the state, into attributes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Bound;

use rustc_hash::{FxHashMap, FxHashSet};

use super::unknown_ignored::{InUse, covered_by};
use crate::model::flow::key_of;
use crate::model::provider_name;
use crate::rules::prelude::*;
use crate::schema::{BlockSchema, Shape};
use crate::syntax::{Format, Grammar, read};

pub(super) fn unquote<'a>(cx: &Context<'_, 'a>, in_use: &InUse, list: Node<'a>) {
    let entries: Vec<Node<'a>> = if list.is(Kind::Tuple) { list.children().collect() } else { vec![list] };
    let texts: BTreeSet<String> = entries.iter().filter_map(|entry| entry.literal()).map(Into::into).collect();
    if texts.iter().any(|text| text == "*" || (text == "all" && !list.is(Kind::Tuple))) {
        return cx.propose(Fix::replace(AnyDialect, list, "all"));
    }
    let resource = list.top_level();
    let is_new = cx.dialect() == Dialect::New;
    let keys = &Keys::default();
    let mut written = FxHashSet::default();
    for (entry, text) in entries.iter().filter_map(|entry| Some((*entry, entry.literal()?))) {
        let words: Vec<&str> = text.split(['.', '[', ']']).filter(|word| !word.is_empty()).collect();
        // In `["tags.%", "tags.Name"]`, 0.11 needed the size `tags.%` to ignore the key. Later releases do not.
        let has_keys = |size: &str| {
            let from_size = texts.range::<str, _>((Bound::Included(size), Bound::Unbounded));
            from_size.take_while(|other| other.starts_with(size)).any(|other| *other != text)
        };
        let mut paths = match text.strip_suffix(['%', '#']) {
            Some(size) if has_keys(size) => Vec::new(),
            _ if is_new && let Some(names) = covered_by(cx, in_use, resource, &text) => {
                names.into_iter().map(str::to_owned).collect()
            }
            // Someone has already written the new form, in quotes.
            _ if (is_new || text.contains("[\"")) && is_attribute_path(&text) => vec![text.to_string()],
            _ => expand(cx, keys, entry, cx.analysis.provider_schema(resource), Some(resource), &words),
        };
        if is_new && cx.model.file_of(entry).is_json && paths == [&*text] {
            continue;
        }
        paths.retain(|path| written.insert(path.clone()));
        // Once the module is marked as migrated, no later run could know that `"tag"` also covered `tags`.
        let applies = if paths == [&*text] { AnyDialect } else { CannotWait };
        cx.propose(match (list.is(Kind::Tuple), paths.is_empty()) {
            (true, true) => Fix::new(applies, entry, [Edit::remove(entry)]),
            (true, false) => Fix::replace(applies, entry, paths.join(", ")),
            (false, _) => Fix::replace(applies, entry, format!("[{}]", paths.join(", "))),
        });
    }
}

/// Whether text is one name with constant steps, and so can lose its quotes without becoming other code.
fn is_attribute_path(text: &str) -> bool {
    let Ok(tree) = read(format!("path = {text}"), Format::Configuration, Grammar::Modern) else { return false };
    let is_constant = |step: Step<'_>| match step.index() {
        Some(index) => index.is(Kind::Number) || index.literal().is_some(),
        None => step.is_numeric() || strings::is_identifier(step.name()),
    };
    let Some(path) = tree.root(0).sole_child().and_then(|item| item.value().as_traversal()) else { return false };
    let is_plain = path.text() == text && !path.is_multiline() && tree.comments.is_empty() && !tree.has_legacy_strings;
    is_plain && path.root_name().is_some() && path.steps().all(is_constant)
}

/// The attribute paths that an entry covered, given its words: `tags["Name"]` for the words of `"tags.Name"`.
fn expand<'a>(
    cx: &Context<'_, 'a>,
    keys: &Keys<'a>,
    entry: Node<'a>,
    schema: Option<&'static BlockSchema>,
    block: Option<Node<'a>>,
    words: &[&str],
) -> Vec<String> {
    let Some((&name, rest)) = words.split_first() else { return Vec::new() };
    let Some(schema) = schema else { return without_schema(cx, keys, entry, name, rest) };
    let configured = |name: &str| block.and_then(|block| block.item(name));
    // A name that the schema lacks matched nothing in 0.11, unless the provider is newer than the schema.
    let is_newer = || {
        let is_known =
            configured(name).is_some() || block.is_some_and(|block| cx.analysis.is_in_some_release(block, name));
        let is_prefix = schema.members.iter().any(|member| member.name.starts_with(name));
        let may_be_newer = || !is_prefix && !cx.analysis.knows_each_allowed_release(entry.top_level());
        is_known || (matches!(cx.dialect(), Dialect::New | Dialect::Unclear) && may_be_newer())
    };
    if schema.get(name).is_none() && is_newer() {
        return without_schema(cx, keys, entry, name, rest);
    }
    if rest.is_empty() {
        // `"user_data"` also covered `user_data_base64`, which matters only if the resource sets that argument.
        let is_exact = schema.get(name).is_some();
        let is_prefix = |other: &str| {
            cx.dialect() != Dialect::New && other.starts_with(name) && (!is_exact || configured(other).is_some())
        };
        let covered =
            schema.members.iter().filter(|member| !member.read_only && (member.name == name || is_prefix(member.name)));
        return covered.map(|member| member.name.to_owned()).collect();
    }
    let Some(member) = schema.get(name) else { return Vec::new() };
    match (member.ty.shape(), rest) {
        (_, ["*"]) => vec![name.to_owned()],
        (Shape::Map(_), _) if is_key_prefix(entry, &rest.join(".")) => {
            let message = format!(
                "0.11 ignored every key of `{name}` that starts like this; all of `{name}` is ignored now, so name the keys"
            );
            cx.propose(Report::new(CannotWait, entry, message));
            vec![name.to_owned()]
        }
        (Shape::Map(_), [first, ..]) if *first != "%" => {
            let key = rest.join(".");
            report_longer_keys(cx, entry, name, &key);
            let longer = configured(name).map(|map| keys.starting_with(map, &key)).unwrap_or_default();
            let longer = longer.into_iter().filter(|other| *other != key && !other.contains("${"));
            std::iter::once(key.as_str()).chain(longer).map(|key| format!("{name}[{}]", strings::quote(key))).collect()
        }
        (Shape::List(_), [index]) if index.parse::<u32>().is_ok() => vec![format!("{name}[{index}]")],
        (Shape::List(element), [index, inner @ ..]) if index.parse::<u32>().is_ok() => {
            let inner = expand(cx, keys, entry, element.object(), configured(name), inner);
            inner.into_iter().map(|path| format!("{name}[{index}].{path}")).collect()
        }
        (Shape::Object(object), _) => expand(cx, keys, entry, Some(object), configured(name), rest)
            .into_iter()
            .map(|path| format!("{name}.{path}"))
            .collect(),
        (Shape::Map(_) | Shape::List(_) | Shape::Set(_), _) => vec![whole(cx, entry, name)],
        _ => Vec::new(),
    }
}

/// The keys that the resource gives each of its maps, sorted once for all the entries that ask.
#[derive(Default)]
struct Keys<'a>(RefCell<FxHashMap<Node<'a>, BTreeSet<&'a str>>>);

impl<'a> Keys<'a> {
    fn starting_with(&self, map: Node<'a>, prefix: &str) -> Vec<&'a str> {
        let mut maps = self.0.borrow_mut();
        let keys = maps.entry(map).or_insert_with(|| map.items().map(Node::name).collect());
        let from_prefix = keys.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from_prefix.copied().take_while(|key| key.starts_with(prefix)).collect()
    }
}

/// `"tags.Name"` also covered a `Name2`. The code shows every key only of a literal map that no service can add to.
fn report_longer_keys<'a>(cx: &Context<'_, 'a>, entry: Node<'a>, name: &str, key: &str) {
    let resource = entry.top_level();
    let is_closed = matches!(provider_name(resource), Some("null" | "random"))
        && resource
            .argument(name)
            .is_some_and(|map| map.is_braces() && map.items().all(|it| key_of(it.key()).is_some()));
    if cx.dialect() != Dialect::New && !is_closed {
        let message = format!("0.11 also ignored longer keys of `{name}` that start with `{key}`; name any that exist");
        cx.propose(Report::new(CannotWait, entry, message));
    }
}

/// Whether an entry stops in the middle of the keys that something else adds, as Kubernetes does to subnets.
fn is_key_prefix(entry: Node<'_>, key: &str) -> bool {
    let is_kubernetes = ["kubernetes.io/cluster/", "kubernetes.io/role/"].iter().any(|full| full.starts_with(key));
    entry.name().ends_with(['.', '/', ':', '-', '_']) || (is_kubernetes && key.starts_with("kubernetes"))
}

fn without_schema<'a>(
    cx: &Context<'_, 'a>,
    keys: &Keys<'a>,
    entry: Node<'a>,
    name: &str,
    rest: &[&str],
) -> Vec<String> {
    let path = match rest {
        _ if !strings::is_identifier(name) => return Vec::new(),
        [] | ["*"] => name.to_owned(),
        ["%" | "#"] => whole(cx, entry, name),
        [index, inner @ ..] if index.parse::<u32>().is_ok() => {
            let inner = expand(cx, keys, entry, None, None, inner).pop().map(|path| format!(".{path}"));
            format!("{name}[{index}]{}", inner.unwrap_or_default())
        }
        _ => {
            let key = rest.join(".");
            report_longer_keys(cx, entry, name, &key);
            format!("{name}[{}]", strings::quote(&key))
        }
    };
    vec![path]
}

fn whole<'a>(cx: &Context<'_, 'a>, entry: Node<'a>, name: &str) -> String {
    let message = format!(
        "the size of `{name}`, or one element, cannot be ignored alone; all of it is ignored now, so name the keys"
    );
    cx.propose(Report::new(CannotWait, entry, message));
    name.to_owned()
}
