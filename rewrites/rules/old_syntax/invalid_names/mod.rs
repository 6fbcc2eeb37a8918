//! Renames what later releases cannot name, with all its uses.

mod aliases;

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::StateAction;
use crate::model::Role;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "invalid-names",
    scope: Scope::Syntax,
    run,
    explanation: "Renames what later releases cannot name, with all its uses.

A name may no longer start with a digit or hold a dot, and a variable may not be called `count`,
`depends_on`, `for_each`, `lifecycle`, `locals`, `provider`, `providers`, `source` or `version`. Callers
and tfvars files in the tree follow. A finding says what else has to: the state, for a resource or a
module, and callers or `-var` options elsewhere.

Later releases cannot read a state that holds such a name, so Terraform 0.11 has to change it first. For a
resource or a module that is a `state mv`. A provider's `alias` has no such command: make the same rename in the
0.11 code, and apply it.

In 0.11, `count`, `depends_on` and `for_each` in a `module` block set variables of that module. 0.12 rejects
them there, and later releases apply them to the call. If tflift cannot rename the variable, it reports them.",
    example: r#"
module "pool" {
  source = "./pool"
  count  = 2
}
--- pool/main.tf
variable "count" {}

output "size" {
  value = "${var.count}"
}
"#,
};

const RESERVED: [&str; 9] =
    ["count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"];

fn run(cx: &Context<'_, '_>) {
    aliases::rename(cx);
    let (mut given, dependencies) = (FxHashSet::default(), LazyCell::new(|| quoted_dependencies(cx)));
    for item in cx.module.top_level().chain(cx.module.locals()) {
        let Some(address) = Address::declared_by(item) else { continue };
        let name = name_node(item).name();
        let is_reserved = matches!(address, Address::Variable(_)) && RESERVED.contains(&name);
        if (is_reserved || !strings::is_identifier(name)) && cx.module.declaration(address) == Some(item) {
            let mentions = dependencies.get(&address.to_string()).map_or(&[][..], Vec::as_slice);
            rename(cx, item, address, &new_name(cx, address, name, is_reserved, &mut given), mentions);
        }
        if item.block_kind() == BlockKind::Module && item.is_top_level() && cx.dialect().is_old() {
            report_foreign_arguments(cx, item);
        }
    }
}

/// The entries of every `depends_on`, by the address in their quotes.
fn quoted_dependencies<'a>(cx: &Context<'_, 'a>) -> FxHashMap<String, Vec<Node<'a>>> {
    let mut entries: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for entry in cx.module.top_level().filter_map(|block| block.argument("depends_on")).flat_map(Node::children) {
        if let Some(address) = entry.literal() {
            entries.entry(address.into_owned()).or_default().push(entry);
        }
    }
    entries
}

/// The nearest valid name: `_1st` for `1st`, and `db_host` for `db.host`.
fn valid_name(old: &str) -> String {
    let name = old.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    if strings::is_identifier(&name) { name } else { format!("_{name}") }
}

fn name_node(declaration: Node<'_>) -> Node<'_> {
    declaration.as_block().and_then(|block| block.labels().next_back()).unwrap_or(declaration.key())
}

fn new_name(
    cx: &Context<'_, '_>,
    address: Address<'_>,
    old: &str,
    is_reserved: bool,
    given: &mut FxHashSet<String>,
) -> String {
    let mut name = if is_reserved { format!("{old}_value") } else { valid_name(old) };
    while cx.module.declaration(address.renamed(&name)).is_some() || !given.insert(address.renamed(&name).to_string()) {
        name.push('_');
    }
    name
}

fn rename<'a>(cx: &Context<'_, 'a>, declaration: Node<'a>, address: Address<'a>, new: &str, mentions: &[Node<'a>]) {
    let key = |item: Node<'a>| Edit::replace(item.key(), new).laid_out();
    let step = |step: Step<'a>| Edit::replace(step, format!(".{new}"));
    let declarations = cx.module.declarations(address).iter();
    let mut edits: Vec<Edit> = declarations
        .map(|&item| if item.is_top_level() { Edit::replace(name_node(item), strings::quote(new)) } else { key(item) })
        .collect();
    let readers = cx.model.readers(declaration).into_iter();
    match address {
        Address::Output(_) => edits.extend(readers.filter_map(Reference::attribute).map(step)),
        _ => edits.extend(readers.map(Reference::name_step).map(step)),
    }
    let renamed = address.renamed(new);
    if let Address::Variable(old) = address {
        edits.extend(cx.module.supplies(old).iter().copied().map(key));
    }
    edits.extend(mentions.iter().map(|entry| Edit::replace(*entry, strings::quote(&renamed.to_string()))));
    cx.propose(Fix::new(AnyDialect, declaration, edits));

    let report =
        |what_else: &str| Report::new(AnyDialect, declaration, format!("`{address}` is now `{renamed}`; {what_else}"));
    let is_used_elsewhere = || !cx.has_only_known_callers(declaration);
    match address {
        Address::Resource(..) | Address::ModuleCall(_) if cx.model.file_of(declaration).role == Role::Primary => {
            let steps = cx.state_steps(|instance| StateAction::Move {
                from: instance.state_address(address),
                to: instance.state_address(renamed),
            });
            cx.propose(
                report("so that it is not replaced, first run with Terraform 0.11")
                    .with_id("state-move")
                    .with_steps(steps),
            );
        }
        Address::Variable(_) if is_used_elsewhere() => {
            cx.propose(report("rename it in `-var` options, `TF_VAR_` settings and callers outside this tree"));
        }
        Address::Output(_) if is_used_elsewhere() => {
            cx.propose(report("rename it wherever it is read outside this tree"))
        }
        _ => {}
    }
}

/// In 0.11, `count = 2` in a `module` block set the module's variable `count`. From 0.13 on it makes two instances.
fn report_foreign_arguments<'a>(cx: &Context<'_, 'a>, call: Node<'a>) {
    for item in call.items().filter(|item| matches!(item.name(), "count" | "depends_on" | "for_each")) {
        if cx.model.variable_set_by(item).is_none_or(|variable| cx.model.file_of(variable).is_locked) {
            let message = format!(
                "0.11 passed `{}` to the module as a variable; use the name that its migrated version has",
                item.name()
            );
            cx.propose(Report::new(AnyDialect, item, message));
        }
    }
}

#[cfg(test)]
mod tests;
