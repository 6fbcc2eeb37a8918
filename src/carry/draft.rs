//! Drafts the entries of `tflift.toml` for the roots whose files the tree does not pair.
//!
//! A draft pairs files as the tree's scripts do, or else by their names. Neither proves how a person runs Terraform, so
//! the run stops, and a person checks the draft.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use tflift::{RootModule, ScriptedRun};

use super::environments::{BackendSetting, Environment, telling_name};
use crate::disk::{path_from, with_slashes};
use crate::report::text::printable;

const HEADING: &str = "\
# tflift drafted the entries below from scripts and the names of files. Check that each state has the backend settings
# and the variable files that you run it with, and then run tflift again.
";

/// The entries for one root. `workspaces` are those that have a state, if its backend could be asked.
pub fn entries(root: &RootModule, workspaces: &[&str], file: &Path) -> String {
    let backend_files = Vec::from_iter(root.backend.iter().flat_map(|backend| &backend.files));
    let (whole, partial): (Vec<_>, Vec<_>) = backend_files.into_iter().partition(|file| file.names_a_state);
    let in_workspace = |name: &&str| Environment { workspace: Some((*name).into()), ..Environment::of(&root.folder) };
    let of_values =
        |file: &PathBuf| Environment { name: telling_name(&root.folder, file), ..Environment::of(&root.folder) };
    let mut drafts: Vec<Environment> = match (workspaces, &whole[..], &root.var_files[..]) {
        _ if !root.scripted_runs.is_empty() => root.scripted_runs.iter().map(|run| scripted(root, run)).collect(),
        ([_, ..], ..) => workspaces.iter().map(in_workspace).collect(),
        (_, [_, ..], _) => whole.iter().map(|file| Environment::of_backend_file(&root.folder, &file.path)).collect(),
        (.., [_, ..]) => root.var_files.iter().map(of_values).collect(),
        _ => vec![Environment::of(&root.folder)],
    };
    let is_only_pair = drafts.len() == 1 && root.var_files.len() == 1;
    for draft in drafts.iter_mut().filter(|_| root.scripted_runs.is_empty()) {
        let name = draft.workspace.clone().or(draft.name.clone());
        let own_name = |file: &Path| telling_name(&root.folder, file);
        let shared = partial.iter().filter(|file| own_name(&file.path).is_none_or(|own| Some(own) == name));
        draft.backend_config.splice(..0, shared.map(|file| BackendSetting::File(file.path.clone())));
        draft.var_files.extend(root.var_files.iter().filter(|file| is_only_pair || own_name(file) == name).cloned());
    }

    let lacks_settings = workspaces.is_empty()
        && whole.is_empty()
        && root.scripted_runs.iter().all(|run| run.backend_pairs.is_empty())
        && root.backend.as_ref().is_some_and(|backend| !backend.is_complete);
    let mut text: String = drafts.iter().map(|draft| entry(draft, file, lacks_settings)).collect();
    let is_used = |file: &PathBuf| {
        drafts.iter().any(|draft| {
            draft.var_files.contains(file) || draft.backend_config.contains(&BackendSetting::File(file.clone()))
        })
    };
    for unused in whole
        .iter()
        .filter(|_| workspaces.is_empty())
        .chain(&partial)
        .map(|file| &file.path)
        .chain(&root.var_files)
        .filter(|file| !is_used(file))
    {
        let _ = writeln!(text, "# No entry of this root has {} yet.", printable(&way(&root.folder, unused), false));
    }
    text
}

fn scripted(root: &RootModule, run: &ScriptedRun) -> Environment {
    let first_file = run.backend_files.iter().chain(&run.var_files).find_map(|file| telling_name(&root.folder, file));
    let files = run.backend_files.iter().cloned().map(BackendSetting::File);
    Environment {
        name: run.name.clone().or(first_file).filter(|_| run.workspace.is_none()),
        workspace: run.workspace.clone(),
        backend_config: files.chain(run.backend_pairs.iter().cloned().map(BackendSetting::Pair)).collect(),
        var_files: run.var_files.clone(),
        ..Environment::of(&root.folder)
    }
}

fn entry(draft: &Environment, file: &Path, lacks_settings: bool) -> String {
    let mut text = String::from("\n[[state]]\n");
    let mut set = |key: &str, value: toml::Value| text.push_str(&format!("{key:14} = {value}\n"));
    set("root", way(file.parent().unwrap_or(file), &draft.folder).into());
    draft.name.iter().for_each(|name| set("name", name.as_str().into()));
    draft.workspace.iter().for_each(|name| set("workspace", name.as_str().into()));
    let settings = Vec::from_iter(draft.backend_config.iter().map(|setting| match setting {
        BackendSetting::File(file) => way(&draft.folder, file),
        BackendSetting::Pair(pair) => pair.clone(),
    }));
    if !settings.is_empty() || lacks_settings {
        set("backend_config", settings.into());
    }
    set("var_files", Vec::from_iter(draft.var_files.iter().map(|file| way(&draft.folder, file))).into());
    if lacks_settings {
        text.push_str(
            "# The backend block is not complete. Add what you give to -backend-config: files, or \"KEY=VALUE\".\n",
        );
    }
    text
}

fn way(folder: &Path, path: &Path) -> String {
    Some(with_slashes(&path_from(folder, path))).filter(|way| !way.is_empty()).unwrap_or(".".into())
}

/// Adds entries to a file, and keeps what a person has written there.
pub fn append(file: &Path, entries: &str) -> anyhow::Result<()> {
    let earlier = if file.exists() { crate::input::read_text(file)? + "\n" } else { String::new() };
    let is_private = crate::write::is_kept_from_others(file);
    Ok(crate::write::atomically(file, &format!("{earlier}{HEADING}{entries}"), is_private)?)
}
