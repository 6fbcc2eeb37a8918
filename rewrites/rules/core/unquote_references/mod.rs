//! Takes the quotes off references, keywords and types.

mod ignore_changes;
mod slips;
mod unknown_ignored;

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "unquote-references",
    scope: Scope::Tidying,
    run,
    explanation: "Takes the quotes off references, keywords and types.

That covers `depends_on`, `provider`, `providers`, `ignore_changes`, `when`, `on_failure`, the `iterator` of a
`dynamic` block, and a variable's `type`, which gets the elements that its values and uses show, or else `any`.

An entry of `ignore_changes` was a prefix of keys in the state, and is expanded to the attributes that it
covered. Only whole attributes and keys can be named now. So for the start of a key, the size of a map or one
element of a set, the whole attribute is ignored, and a finding asks for the keys.
`tags.Name` also covered `tags.Name2`, so it gets a finding unless the code shows every key. An entry that
`0.12upgrade` has unquoted is expanded too if no allowed release of the provider has such an argument, or
reported if the provider has no upper bound.

A reference that a migration by hand left in plain quotes, alone or inside a path, is restored too. That
changes a value, so it is done only if the text names something declared, and it always gets a finding. If the
text was meant, put it back under `# tflift-ignore: unquote-references`. Valid code that requires 0.13 or later,
has a lock file or names a provider's `source` keeps such text, with a note.",
    example: r#"
variable "zones" {
  type    = "list"
  default = ["a", "b"]
}

resource "null_resource" "second" {
  depends_on = ["null_resource.first"]

  lifecycle {
    ignore_changes = ["*"]
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let in_use = unknown_ignored::InUse::new();
    for block in cx.module.top_level() {
        use BlockKind::{Data, Module, Output, Resource, Variable};
        for item in block.items() {
            match (block.block_kind(), item.name()) {
                (Variable, "type") => variable_type(cx, block, item.value()),
                (Resource | Data | Output | Module, "depends_on") if cx.model.variable_set_by(item).is_none() => {
                    dependencies(cx, item.value());
                }
                (Module, "providers") => item.items().flat_map(Node::children).for_each(|name| unquote(cx, name)),
                (Resource | Data, "provider") => unquote(cx, item.value()),
                (Resource | Data, "lifecycle") => {
                    if let Some(list) = item.argument("ignore_changes") {
                        ignore_changes::unquote(cx, &in_use, list);
                        unknown_ignored::mend(cx, &in_use, list);
                    }
                }
                (_, "provisioner") if !cx.model.file_of(item).is_json => ["when", "on_failure"]
                    .iter()
                    .filter_map(|name| item.argument(name))
                    .for_each(|word| unquote(cx, word)),
                _ => {}
            }
        }
    }
    let dynamic = cx.all::<Block>().filter(|block| block.block_kind() == BlockKind::Dynamic);
    dynamic.filter_map(|block| block.argument("iterator")).for_each(|name| unquote(cx, name));
    let aliases = cx
        .module
        .required_providers()
        .flat_map(Node::items)
        .filter_map(|entry| entry.argument("configuration_aliases"));
    aliases.filter(|list| !cx.model.file_of(*list).is_json).flat_map(Node::children).for_each(|name| unquote(cx, name));
    slips::restore(cx);
}

fn unquote<'a>(cx: &Context<'_, 'a>, name: Node<'a>) {
    if name.is(Kind::Quoted) && name.name().split('.').all(strings::is_identifier) {
        let edit = Edit::replace(name, name.name());
        cx.propose(Fix::new(
            AnyDialect,
            name,
            [if name.previous_sibling().is_none() { edit.laid_out() } else { edit }],
        ));
    }
}

/// 0.11 took `"aws_vpc.main.*.id"` for a dependency. Later releases take only `aws_vpc.main`, with or without quotes.
fn dependencies<'a>(cx: &Context<'_, 'a>, list: Node<'a>) {
    let mut written = rustc_hash::FxHashSet::default();
    for entry in list.children() {
        let address = match Reference::new(entry) {
            Some(reference) => Some(reference.address).filter(|_| names_a_part(reference)),
            None if entry.is(Kind::Quoted) && entry.literal().is_some() => {
                // JSON has to quote `aws_vpc.main[0]`.
                let separators: &[char] = if cx.model.file_of(entry).is_json { &['.'] } else { &['.', '['] };
                Address::from_words(&mut entry.name().split(separators).take_while(|word| strings::is_identifier(word)))
            }
            None => None,
        };
        let Some(address) = address.map(|address| address.to_string()) else { continue };
        let is_repeat = !written.insert(address.clone()) && entry.name() != address;
        cx.propose(Fix::new(
            AnyDialect,
            entry,
            [if is_repeat { Edit::remove(entry) } else { Edit::replace(entry, address) }],
        ));
    }
}

/// Whether a reference goes on from a resource to an attribute, a splat or a computed index.
fn names_a_part(reference: Reference<'_>) -> bool {
    let is_computed = |index: Node<'_>| !index.is(Kind::Number) && index.literal().is_none();
    reference.address.resource_type().is_some()
        && (reference.attribute().is_some()
            || reference.is_splat()
            || reference.selector().and_then(Step::index).is_some_and(is_computed))
}

fn variable_type<'a>(cx: &Context<'_, 'a>, variable: Node<'a>, constraint: Node<'a>) {
    let Some(text) = constraint.literal().filter(|_| constraint.is(Kind::Quoted)) else { return };
    let base = Address::declared_by(variable).and_then(|address| cx.module.declaration(address)).unwrap_or(variable);
    let is_type = text
        .split(['(', ')'])
        .all(|word| matches!(word, "" | "string" | "number" | "bool" | "any" | "list" | "set" | "map"));
    match &*text {
        "list" | "map" => collection_type(cx, base, constraint),
        "string" if cx.era(variable) == Era::Old => {
            cx.propose(Fix::replace(AnyDialect, constraint, cx.analysis.inferred_type(base).to_string()))
        }
        _ if is_type && !text.is_empty() => cx.propose(Fix::replace(AnyDialect, constraint, &*text)),
        _ => {}
    }
}

/// Replaces `type = "list"` or `"map"`. In 0.11 the elements were strings, but 0.12 reads `"list"` as `list(any)`, so
/// `list(string)` would change the numbers of newer code.
fn collection_type<'a>(cx: &Context<'_, 'a>, variable: Node<'a>, constraint: Node<'a>) {
    let inferred = cx.analysis.inferred_type(variable);
    let would_convert =
        !inferred.has_any() && cx.analysis.supplied(variable).leaves().seen.intersects(Kinds::NUMBER | Kinds::BOOL);
    let has_newer_callers =
        || cx.dialect() == Dialect::New && !cx.module.is_root() && !cx.has_only_known_callers(variable);
    match cx.era(variable) {
        Era::Old if would_convert => cx.propose(Fix::replace(CannotWait, constraint, inferred.to_string())),
        _ if would_convert || has_newer_callers() => {
            cx.propose(Fix::replace(AnyDialect, constraint, format!("{}(any)", constraint.name())))
        }
        _ => cx.propose(Fix::replace(AnyDialect, constraint, inferred.to_string())),
    }
}

#[cfg(test)]
mod tests;
