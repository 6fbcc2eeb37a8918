//! The part of a runbook that is particular to a run: its roots in order, and each one's actions.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use tflift::{Backend, StateAction, Target};

use super::{Root, Runbook, order};
use crate::disk::{path_from, with_slashes};

const FOR_ROOT: &str = "  for_root ";
const OLD_BACKEND: &str = "old_backend_is";
const CALLED: &str =
    "another folder calls it. If it has a state too, write it a runbook with --state and one of its files as PATH.";

pub fn script(runbook: &Runbook) -> String {
    let release = match runbook.target {
        Target::V0_12 => "0.12",
        Target::V0_13 => "0.13",
        _ => "1",
    };
    let folder_name = |folder: &Path| {
        let way = with_slashes(&path_from(&runbook.folder, folder));
        word(if way.is_empty() { "." } else { &way })
    };
    let name = |root: &Root| folder_name(&root.module.folder);
    let (mut roots, mut lines) = (String::new(), runbook.earlier_lines.clone());
    for root in order::of(&runbook.roots) {
        let is_taken = !root.has_failed && !root.module.uses_terragrunt;
        for (data_source, folder) in root.module.own_reads.iter().filter(|_| is_taken) {
            if let Some(read) = runbook.roots.get(folder) {
                let _ = writeln!(roots, "  reads {} {}", word(data_source), name(read));
            }
        }
        let _ = writeln!(roots, "  {}", step(root, &name(root)));
        // An earlier run saw the block before it was migrated.
        let start = format!("{FOR_ROOT}{} {OLD_BACKEND} ", name(root));
        let backend = old_backend(root).filter(|_| !lines.iter().any(|line| line.starts_with(&start)));
        let own = backend.into_iter().chain(action_lines(root, runbook.target));
        lines.extend(own.map(|line| format!("{FOR_ROOT}{} {line}\n", name(root))));
    }
    for folder in BTreeSet::from_iter(runbook.roots.values().flat_map(|root| &root.module.called_roots)) {
        let _ = writeln!(roots, "  left_out {} {}", folder_name(folder), word(CALLED));
    }
    let mut seen = BTreeSet::new();
    lines.retain(|line| seen.insert(line.clone()));
    let (backends, actions): (Vec<String>, Vec<String>) = lines.into_iter().partition(|line| is_old_backend(line));
    let [backends, actions] =
        [backends, actions].map(|lines| if lines.is_empty() { "  :\n".into() } else { lines.concat() });
    format!(
        "\
# ---- The steps. ----
release={release}
upgrade={upgrade}
written_by={program}

# Each root comes after those whose states it reads.
roots() {{
{roots}}}

# What is done to each state of a root before it is planned: the module, then addresses in it.
actions() {{
{actions}}}

# The backend blocks as they were, since 0.11 cannot read the migrated code.
old_backends() {{
{backends}}}
",
        upgrade = if runbook.upgrades_providers { "yes" } else { "''" },
        program = word(&with_slashes(&std::env::current_exe().unwrap_or_default())),
        roots = if roots.is_empty() { "  say 'tflift found no root module.'\n" } else { &roots },
    )
}

fn step(root: &Root, name: &str) -> String {
    match &root.module.backend {
        _ if root.has_failed => format!("not_migrated {name}"),
        _ if root.module.uses_terragrunt => {
            format!("left_out {name} 'Terragrunt runs it, so take its states by hand.'")
        }
        Backend::Local { state, workspaces } => format!("local_root {name} {} {}", word(state), word(workspaces)),
        _ => format!("remote_root {name}"),
    }
}

/// The actions and backends in a runbook that is about to be replaced. Once the code is migrated no run can find them
/// again, and an action does nothing where it is already done.
pub fn lines_to_keep(script: &str) -> Vec<String> {
    let lines = script.lines().filter(|line| line.starts_with(FOR_ROOT) && shlex::split(line).is_some());
    lines.map(|line| format!("{line}\n")).collect()
}

pub fn is_old_backend(line: &str) -> bool {
    line.starts_with(FOR_ROOT)
        && shlex::split(line).is_some_and(|words| words.get(2).is_some_and(|word| word == OLD_BACKEND))
}

/// On one line, for `printf %b`.
fn old_backend(root: &Root) -> Option<String> {
    let Backend::Remote { old_block: Some(block) } = &root.module.backend else { return None };
    Some(format!("{OLD_BACKEND} {}", word(&block.replace('\\', r"\\").replace('\n', r"\n"))))
}

fn action_lines(root: &Root, target: Target) -> Vec<String> {
    let mut sources = root.module.providers.clone();
    let (mut old_moves, mut lines) = (Vec::new(), Vec::new());
    for action in &root.actions {
        match action {
            StateAction::Move { from, to } if is_valid(from) => lines.push(move_line("move", from, to)),
            StateAction::Move { from, to } => old_moves.push((from, to)),
            StateAction::Remove { addresses } => lines.extend(addresses.iter().map(|address| {
                let (module, rest) = address.split_at(shared_module(address, address));
                format!("remove {} {}", word(module), word(rest))
            })),
            StateAction::Reimport { from, to } => lines.push(move_line("reimport", from, to)),
            StateAction::ReplaceProvider { name, source } => drop(sources.insert(name.clone(), source.clone())),
            other => {
                let words: Vec<String> = other.arguments().iter().map(|argument| word(argument)).collect();
                lines.push(format!("must 'cannot change the state' on_copy {}", words.join(" ")));
            }
        }
    }
    // 0.11 comes before any later release writes the state, and a module is renamed after what it holds.
    old_moves.sort_by_key(|(from, _)| std::cmp::Reverse(from.matches('.').count()));
    let old_moves = old_moves.iter().map(|(from, to)| move_line("move_with_0_11", from, to));
    // The script itself knows that any other provider is HashiCorp's.
    let sources =
        sources.iter().filter(|(name, source)| target > Target::V0_12 && **source != format!("hashicorp/{name}"));
    let providers =
        sources.map(|(name, source)| format!("replace_provider {} {}", word(&format!("-/{name}")), word(source)));
    old_moves.chain(lines).chain(providers).collect()
}

fn move_line(command: &str, from: &str, to: &str) -> String {
    let at = shared_module(from, to);
    format!("{command} {} {} {}", word(&from[..at]), word(&from[at..]), word(&to[at..]))
}

/// The length of the `module.a.module.b.` that both addresses start with.
fn shared_module(from: &str, to: &str) -> usize {
    let mut length = 0;
    while let Some((name, _)) = from[length..].strip_prefix("module.").and_then(|rest| rest.split_once('.')) {
        let longer = length + "module.".len() + name.len() + 1;
        if name.contains('[') || !to.starts_with(&from[..longer]) {
            break;
        }
        length = longer;
    }
    length
}

/// Whether a release after 0.11 can read the address.
fn is_valid(address: &str) -> bool {
    let names = address.split('[').next().unwrap_or_default().split('.');
    names.into_iter().all(|name| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
    })
}

/// Text as one word of the shell, which expands nothing in it.
pub fn word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\0', "").replace('\'', r"'\''")) }
}
