//! A git-ignored tfvars file is migrated only where tflift runs. A colleague's copy keeps 0.11's text beside a module
//! that is marked as migrated, where `true` or `0644` silently means something else.

use std::path::{Path, PathBuf};

use tflift::{Change, Files, Group, Options};

use crate::disk::{Disk, is_values_file};

/// Text as one word of a shell, which expands nothing in it.
fn word(text: &str) -> String {
    shlex::try_quote(text).map_or(text.into(), Into::into)
}

/// A note for each ignored tfvars file that changes, and for each 0.11 root whose `terraform.tfvars` is elsewhere.
pub fn notes(disk: &Disk, group: &Group, options: &Options, changes: &[Change]) -> Vec<(PathBuf, String)> {
    if changes.is_empty() || !options.values_only.is_empty() {
        return Vec::new();
    }
    let command = |file: &Path| format!("`tflift --write --from 0.11 {}`", word(&disk.show(file)));
    let is_ignored = |file: &Path| disk.git.repository_of(file).is_some() && disk.git.ignores(file) == Some(true);
    let changed = changes.iter().map(|change| &change.path).filter(|path| is_values_file(path) && is_ignored(path));
    let mut notes: Vec<(PathBuf, String)> = changed
        .map(|path| {
            (path.clone(), format!("git ignores this file, so run {} once on every other copy of it", command(path)))
        })
        .collect();

    let is_elsewhere = |folder: &Path| {
        let file = folder.join("terraform.tfvars");
        disk.resolve(&file).is_none() && is_ignored(&file)
    };
    if group.folders().any(is_elsewhere) {
        let roots = tflift::root_modules(disk, group, options).into_iter();
        notes.extend(roots.filter(|root| root.takes_old_values && is_elsewhere(&root.folder)).map(|root| {
            let command = command(&root.folder.join("terraform.tfvars"));
            (root.folder, format!("git ignores `terraform.tfvars` here, so whoever has one must run {command} once"))
        }));
    }
    notes
}
