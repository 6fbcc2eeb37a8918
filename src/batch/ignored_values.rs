//! A git-ignored tfvars file is migrated only where tflift runs. A colleague's copy keeps 0.11's text beside a module
//! that is marked as migrated, where `true` or `0644` silently means something else.

use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use rustc_hash::FxHashMap;
use tflift::{Change, Files, Group, Options};

use crate::disk::{Disk, is_repository, is_values_file};
use crate::runbook::word;

/// A note for each ignored tfvars file that changes, and for each 0.11 root whose `terraform.tfvars` is elsewhere.
pub fn notes(disk: &Disk, group: &Group, options: &Options, changes: &[Change]) -> Vec<(PathBuf, String)> {
    if changes.is_empty() || !options.values_only.is_empty() {
        return Vec::new();
    }
    let command = |file: &Path| format!("`tflift --write --from 0.11 {}`", word(&disk.show(file)));
    let mut git = IgnoreLists::default();
    let changed = changes.iter().map(|change| &change.path).filter(|path| is_values_file(path) && git.ignores(path));
    let mut notes: Vec<(PathBuf, String)> = changed
        .map(|path| {
            (path.clone(), format!("git ignores this file, so run {} once on every other copy of it", command(path)))
        })
        .collect();

    let mut is_elsewhere = |folder: &Path| {
        let file = folder.join("terraform.tfvars");
        disk.resolve(&file).is_none() && git.ignores(&file)
    };
    if group.folders().any(&mut is_elsewhere) {
        let roots = tflift::root_modules(disk, group, options).into_iter();
        notes.extend(roots.filter(|root| root.takes_old_values && is_elsewhere(&root.folder)).map(|root| {
            let command = command(&root.folder.join("terraform.tfvars"));
            (root.folder, format!("git ignores `terraform.tfvars` here, so whoever has one must run {command} once"))
        }));
    }
    notes
}

/// What each folder says about ignoring. A group's modules share the folders above them, and a list is slow to compile.
#[derive(Default)]
struct IgnoreLists {
    is_repository: FxHashMap<PathBuf, bool>,
    lists: FxHashMap<PathBuf, Option<Gitignore>>,
}

impl IgnoreLists {
    /// By the `.gitignore` files of its repository, of which the nearest that names it decides.
    fn ignores(&mut self, file: &Path) -> bool {
        let is_top = |folder: &Path| *self.is_repository.entry(folder.into()).or_insert_with(|| is_repository(folder));
        let Some(height) = file.ancestors().skip(1).position(is_top) else { return false };
        let mut verdicts = file.ancestors().skip(1).take(height + 1).filter_map(|folder| {
            let read =
                || Some(folder.join(".gitignore")).filter(|list| list.is_file()).map(|list| Gitignore::new(list).0);
            let list = self.lists.entry(folder.into()).or_insert_with(read).as_ref()?;
            Some(list.matched_path_or_any_parents(file, false).map(drop))
        });
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
