//! Reads the files that `--state` names, and finds the root module that each is for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tflift::{Files, Group, Options, PulledState};

use crate::input::{json_in, read_text};

/// Adds each `[ROOT=]FILE` to the options.
pub fn add<'g>(
    arguments: &[PathBuf],
    files: &dyn Files,
    groups: impl Iterator<Item = &'g Group> + Clone,
    options: &mut Options,
) -> Result<()> {
    let mut only_root = None;
    let mut states = Vec::new();
    for (root, file) in arguments.iter().map(|argument| split(argument)) {
        let root = match (root, &only_root) {
            (Some(root), _) => named_root(root, groups.clone())?,
            (None, Some(root)) => PathBuf::clone(root),
            (None, None) => only_root.insert(sole_root(file, files, groups.clone(), options)?).clone(),
        };
        states.push((root, file));
    }
    add_missing_workspaces(&states, options);
    for (root, file) in states {
        let label = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
        let hint = || format!("{label} is not the output of `terraform state pull`");
        options.add_state(root, &label, json_in(&read_text(file)?)).with_context(hint)?;
    }
    // If one state is given for the wrong root, others may be too, so nothing is migrated.
    Ok(groups.into_iter().try_for_each(|group| tflift::check_states(files, group, options))?)
}

/// A root's own folder may show more workspaces than there are states for it. No rule may then count on having seen all.
fn add_missing_workspaces(states: &[(PathBuf, &Path)], options: &mut Options) {
    let mut given = BTreeMap::<&Path, usize>::new();
    states.iter().for_each(|(root, _)| *given.entry(root).or_default() += 1);
    for (root, count) in given {
        let folders = std::fs::read_dir(root.join("terraform.tfstate.d")).into_iter().flatten().flatten();
        let files = folders
            .map(|workspace| workspace.path())
            .chain([root.to_owned()])
            .map(|folder| folder.join("terraform.tfstate"));
        let holds_something = |file: &PathBuf| {
            read_text(file).is_ok_and(|text| PulledState::read(&text).is_ok_and(|state| state.holds_something()))
        };
        let found = files.filter(holds_something).count();
        if found > count {
            options.add_unknown_state(
                root.to_owned(),
                &format!("{} of the {found} local states of this root", found - count),
            );
        }
    }
}

/// A file whose own name has `=` in it needs no ROOT.
fn split(argument: &Path) -> (Option<&Path>, &Path) {
    match argument.to_str().and_then(|text| text.split_once('=')) {
        Some((root, file)) if !argument.exists() => (Some(Path::new(root)), Path::new(file)),
        _ => (None, argument),
    }
}

fn named_root<'g>(root: &Path, groups: impl Iterator<Item = &'g Group>) -> Result<PathBuf> {
    let folder =
        dunce::canonicalize(root).with_context(|| format!("cannot find {}, which --state names", root.display()))?;
    if !groups.flat_map(Group::folders).any(|module| module == folder) {
        bail!("--state names {}, which is not a module within the paths given", root.display());
    }
    Ok(folder)
}

fn sole_root<'g>(
    file: &Path,
    files: &dyn Files,
    groups: impl Iterator<Item = &'g Group>,
    options: &Options,
) -> Result<PathBuf> {
    let mut roots = groups.flat_map(|group| tflift::root_modules(files, group, options)).filter(|root| !root.is_called);
    match (roots.next(), roots.next()) {
        (Some(root), None) => Ok(root.folder),
        (None, _) => bail!("the paths given hold no root module for {}", file.display()),
        _ => bail!(
            "the paths given hold several root modules; name the folder of one, as in --state ROOT={}",
            file.display()
        ),
    }
}
