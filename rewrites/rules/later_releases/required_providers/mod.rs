//! Declares each provider's source in `required_providers`, for targets 0.13 and 1.

#[cfg(test)]
mod tests;

use crate::StateAction;
use crate::model::provider_name;
use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::rules::shared::{requirements, settings};

pub(crate) const PASS: Pass = Pass {
    name: "required-providers",
    scope: Scope::Tidying,
    run,
    explanation: "Declares each provider's source in `required_providers`, for targets 0.13 and 1.

A `version` in a `provider` block moves there. For target 1, an empty `provider` block that stands for an
alias from the caller becomes `configuration_aliases`. A provider whose present home is unknown gets a
finding, since `hashicorp/` would be a guess. A source that another module of the same tree declares comes
first. The summary gives the commands that update the state.",
    example: r#"
provider "cloudflare" {
  version = "~> 1.18"
}

resource "cloudflare_zone" "site" {
  zone = "example.com"
}
"#,
};

/// What the module should say of one provider.
#[derive(Default)]
struct Requirement<'a> {
    source: Option<String>,
    /// The `version` items of its blocks.
    versions: Vec<Node<'a>>,
    aliases: Vec<String>,
    /// The changes to its blocks.
    edits: Vec<Edit>,
}

fn run(cx: &Context<'_, '_>) {
    if cx.target < Target::V0_13 || cx.is_fragment() {
        return;
    }
    let has_run = settings::requires(cx, Version::V0_13) || settings::is_called_from_0_13(cx);
    let is_behind = settings::is_behind(cx, Version::V0_13) && !has_run;
    let (mut edits, mut entries, mut origin) = (Vec::new(), Vec::new(), None);
    for (name, user) in cx.module.used_providers() {
        let entry = cx.module.provider_requirement(name);
        let mut wanted = from_blocks(cx, name);
        if entry.is_none_or(|entry| entry.item("source").is_none()) {
            wanted.source = requirements::source(cx, cx.module, name);
            match &wanted.source {
                None if !has_run => cx.propose(Report::new(
                    AnyDialect,
                    user,
                    format!(
                        "Terraform will assume hashicorp/{name}; give this provider's `source` in `required_providers`"
                    ),
                )),
                // Terraform assumes `hashicorp/NAME`, so code that needs no other change gets no entry for it.
                Some(source) if source.starts_with("hashicorp/") && !is_behind && wanted.edits.is_empty() => continue,
                _ => {}
            }
        }
        if wanted.source.is_some() || !wanted.edits.is_empty() {
            origin.get_or_insert(user);
            edits.append(&mut wanted.edits);
            match entry {
                Some(entry) => edits.extend(extend(entry, &wanted)),
                None => {
                    entries.extend(arguments(&wanted, None).map(|arguments| format!("{name} = {{\n{arguments}\n}}")))
                }
            }
        }
    }
    if origin.is_some() || cx.progress.is_touched {
        note_state_commands(cx);
    }
    let Some(origin) = origin else { return };
    edits.extend(requirements::add_entries(cx, &entries));
    cx.propose(Fix::new(AnyDialect, origin, edits));
}

fn from_blocks<'a>(cx: &Context<'_, 'a>, name: &str) -> Requirement<'a> {
    let mut wanted = Requirement::default();
    for block in cx.module.blocks(BlockKind::Provider).filter(|block| provider_name(*block) == Some(name)) {
        let is_plain =
            |value: Node<'_>| value.is(Kind::Number) || (value.is(Kind::Quoted) && value.literal().is_some());
        // A constraint that a person has to raise stays below the `TODO(tflift)` comment that says so.
        let can_move = |value| {
            is_plain(value)
                && (cx.upgrade_target(name).is_some()
                    || super::provider_versions::release_shut_out(name, value).is_none())
        };
        let version = block.item("version").filter(|version| can_move(version.value()));
        let alias = block.argument("alias").map(|alias| format!("{name}.{}", alias.name()));
        let is_empty = block.items().all(|item| Some(item) == version || item.name() == "alias")
            && !cx.model.file_of(block).is_json;
        let is_passed = |call: &Block<'a>| {
            call.item("providers").is_some_and(|map| alias.as_ref().is_some_and(|alias| map.item(alias).is_some()))
        };
        let is_proxy = cx.target >= Target::V1
            && block.argument("alias").is_none_or(|alias| strings::is_identifier(alias.name()))
            && !cx.module.may_be_root()
            && (alias.is_none() || cx.module.callers.iter().all(is_passed));
        wanted.versions.extend(version);
        let is_needed = name == "template" && super::template_provider::is_named_by_a_state(cx, block);
        if is_empty && !is_needed && (is_proxy || (alias.is_none() && version.is_some())) {
            wanted.aliases.extend(alias);
            wanted.edits.push(Edit::remove(block));
        } else {
            wanted.edits.extend(version.map(Edit::remove));
        }
    }
    wanted
}

/// All the constraints in one string. Terraform wanted each of them met.
fn constraint(wanted: &Requirement<'_>, existing: Option<Node<'_>>) -> Option<String> {
    let mut terms: Vec<&str> = Vec::new();
    for term in existing.into_iter().chain(wanted.versions.iter().map(|item| item.value())).map(Node::name) {
        terms.extend((!terms.contains(&term)).then_some(term));
    }
    (!terms.is_empty()).then(|| format!("\"{}\"", terms.join(", ")))
}

fn arguments(wanted: &Requirement<'_>, version: Option<Node<'_>>) -> Option<String> {
    let lines = [
        wanted.source.as_ref().map(|source| format!("source = {}", strings::quote(source))),
        constraint(wanted, version).map(|constraint| format!("version = {constraint}")),
        (!wanted.aliases.is_empty()).then(|| format!("configuration_aliases = [{}]", wanted.aliases.join(", "))),
    ];
    lines.into_iter().flatten().reduce(|lines, line| format!("{lines}\n{line}"))
}

fn extend(entry: Node<'_>, wanted: &Requirement<'_>) -> Vec<Edit> {
    let value = entry.value();
    if !value.is_braces() {
        let object =
            arguments(wanted, Some(value)).map(|arguments| Edit::replace(value, format!("{{\n{arguments}\n}}")));
        return object.into_iter().collect();
    }
    let (version, aliases) = (entry.argument("version"), entry.argument("configuration_aliases"));
    let mut edits: Vec<Edit> = version
        .and_then(|version| Some(Edit::replace(version, constraint(wanted, Some(version))?)))
        .into_iter()
        .collect();
    let known_aliases = aliases.filter(|_| !wanted.aliases.is_empty());
    edits.extend(
        known_aliases.map(|list| Edit::insert(list.tree, list.start() + 1, format!("{}, ", wanted.aliases.join(", ")))),
    );
    let missing = Requirement {
        source: wanted.source.clone(),
        versions: if version.is_some() { Vec::new() } else { wanted.versions.clone() },
        aliases: if aliases.is_some() { Vec::new() } else { wanted.aliases.clone() },
        edits: Vec::new(),
    };
    edits.extend(arguments(&missing, None).map(|arguments| Edit::append_item(value, arguments)));
    edits
}

/// Terraform 0.13 finds the new address of a `hashicorp/` provider in an old state by itself.
fn note_state_commands(cx: &Context<'_, '_>) {
    // With `--state`, the rule `state-steps` gives the commands for the providers that are really there.
    if !cx.module.may_be_root() || cx.module.has_states() || !settings::may_have_run_before(cx, Version::V0_13) {
        return;
    }
    for name in cx.model.providers_of_tree(cx.module) {
        let source = requirements::source(cx, cx.module, name);
        let Some(source) = source.filter(|source| *source != format!("hashicorp/{name}")) else { continue };
        let steps = cx.state_steps(|_| StateAction::ReplaceProvider { name: name.into(), source: source.clone() });
        cx.propose(Notice::new("before `terraform init`, run with Terraform 0.13 or later").with_steps(steps));
    }
}
