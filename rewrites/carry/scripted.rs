//! The ways in which the tree's scripts run a root module: with which backend settings, workspace and variable files.

use std::path::PathBuf;

use crate::Files;
use crate::model::{Module, naming_settings};
use crate::scripts::{Bindings, Invocation, expand, filled_in};

/// One environment, as a script shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct ScriptedRun {
    /// The value of the script's variable that chooses it: `prod` for `env/$STAGE.vars`.
    pub name: Option<String>,
    pub workspace: Option<String>,
    pub backend_files: Vec<PathBuf>,
    /// `KEY=VALUE`, for the settings that say where the state is. Others may be credentials.
    pub backend_pairs: Vec<String>,
    pub var_files: Vec<PathBuf>,
}

/// A command with `-var-file` goes with the last `init` and `workspace select` before it in its script.
pub(super) fn runs(files: &dyn Files, root: &Module<'_>, backend: &str) -> Vec<ScriptedRun> {
    let mut all = Vec::new();
    for script in root.outline.tooling.invocations.chunk_by(|a, b| a.script.path == b.script.path) {
        let is_init = |run: &&Invocation| run.command().has("backend-config");
        let has_values = script.iter().any(|run| run.command().has("var-file"));
        for (position, run) in
            script.iter().enumerate().filter(|(_, run)| run.command().has("var-file") || (!has_values && is_init(run)))
        {
            // A Makefile may have its `init` target below the one that needs it.
            let nearest = || script[..=position].iter().rev().chain(&script[position..]);
            let workspace = nearest().find_map(|run| run.command().workspace());
            all.extend(of_command(files, nearest().find(is_init), run, workspace, backend));
        }
    }
    all.sort();
    all.dedup();
    all
}

fn of_command(
    files: &dyn Files,
    init: Option<&Invocation>,
    run: &Invocation,
    workspace: Option<&str>,
    backend: &str,
) -> Vec<ScriptedRun> {
    let settings =
        init.into_iter().flat_map(|init| init.command().values_of("backend-config").map(move |it| (init, it)));
    let (pairs, backend_files): (Vec<_>, Vec<_>) = settings.partition(|(_, setting)| setting.contains('='));
    let var_files = run.command().values_of("var-file").map(|pattern| (run, pattern));
    let mut found = vec![(Vec::new(), Bindings::new())];
    for (run, pattern) in backend_files.iter().copied().chain(var_files) {
        let with_file = |(paths, bindings): &(Vec<PathBuf>, Bindings)| {
            let matches = expand(files, &run.folder, &filled_in(pattern, bindings)).into_iter();
            Vec::from_iter(matches.map(|(path, more)| {
                ([&paths[..], &[path]].concat(), bindings.clone().into_iter().chain(more).collect())
            }))
        };
        found = found.iter().flat_map(with_file).collect();
    }
    let describe = |(mut paths, bindings): (Vec<PathBuf>, Bindings)| {
        let known = |text: &str| Some(filled_in(text, &bindings)).filter(|text| !text.contains("${"));
        let names_the_state = |pair: &&str| {
            let key = pair.split('=').next().unwrap_or_default();
            key == "region" || naming_settings(backend).is_some_and(|names| names.contains(&key))
        };
        ScriptedRun {
            name: (!bindings.is_empty()).then(|| Vec::from_iter(bindings.values().cloned()).join("-")),
            workspace: workspace.and_then(known),
            backend_pairs: pairs.iter().map(|(_, pair)| *pair).filter(names_the_state).filter_map(known).collect(),
            var_files: paths.split_off(backend_files.len()),
            backend_files: paths,
        }
    };
    found.into_iter().map(describe).collect()
}
