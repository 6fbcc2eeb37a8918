//! Reads the files that `--state` names, and finds the root module that each is for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tflift::{Files, Group, Options};

use crate::input::read_text;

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
    for (root, file) in states {
        let label = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
        let hint = || format!("{label} is not the output of `terraform state pull`");
        options.add_state(root, &label, &read_text(file)?).with_context(hint)?;
    }
    // If one state is given for the wrong root, others may be too, so nothing is migrated.
    Ok(groups.into_iter().try_for_each(|group| tflift::check_states(files, group, options))?)
}

/// A file whose own name has `=` in it needs no ROOT.
fn split(argument: &Path) -> (Option<&Path>, &Path) {
    match argument.to_str().and_then(|text| text.split_once('=')) {
        Some((root, file)) if !argument.exists() => (Some(Path::new(root)), Path::new(file)),
        _ => (None, argument),
    }
}

fn named_root<'g>(root: &Path, groups: impl Iterator<Item = &'g Group>) -> Result<PathBuf> {
    let folder = root.canonicalize().with_context(|| format!("cannot find {}, which --state names", root.display()))?;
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
    let mut roots = groups.flat_map(|group| tflift::root_modules(files, group, options));
    match (roots.next(), roots.next()) {
        (Some(root), None) => Ok(root.folder),
        (None, _) => bail!("the paths given hold no root module for {}", file.display()),
        _ => bail!(
            "the paths given hold several root modules; name the folder of one, as in --state ROOT={}",
            file.display()
        ),
    }
}
