//! A module and its tfvars files, when the PATHs name only one of the two.
//!
//! `tflift -w app/main.tf` marks `app` as migrated, and no later run would touch `app/env/prod.tfvars` or
//! `env/prod.tfvars`. So the first is migrated with it, and the second, which lies outside the PATH, holds the module back if it
//! has to change. The other way round, `--from 0.11 env/prod.tfvars` has to find `app`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Disk, Found, Root, is_terraform_file, is_values_file};

/// How far below a folder that also holds its module a tfvars file may lie. The library looks as far.
const REACH: usize = 4;

impl Disk {
    /// Adds to the folders found in the PATHs those around them that they share tfvars files with.
    /// A module outside the PATHs is only ever read, and is added only if it is wanted.
    pub fn add_surroundings(&mut self, found: &mut Found, wants_modules: bool) {
        let around = self.search_around();
        let modules = found.iter().filter(|(_, is_module)| **is_module);
        self.with_modules = modules.filter_map(|(folder, _)| self.root_of(folder)).collect();
        if !wants_modules && !self.has_values_for(found, &around) {
            return;
        }
        // The library knows which module a tfvars file is for, once it sees all that the file could be for.
        let all: BTreeSet<&PathBuf> = found.keys().chain(around.keys()).collect();
        let groups = tflift::group(self, &all.into_iter().cloned().collect::<Vec<_>>());
        let tied = groups.iter().filter(|group| group.folders().any(|folder| found.contains_key(folder)));
        let tied: Vec<&Path> =
            tied.flat_map(tflift::Group::folders).filter(|tied| !found.contains_key(*tied)).collect();
        let above_paths: FxHashSet<PathBuf> =
            found.keys().flat_map(|folder| folder.ancestors()).map(Path::to_owned).collect();
        for folder in tied {
            let is_module = around[folder];
            if is_module && !wants_modules {
                continue;
            }
            let is_module_above = |above: &&Path| found.get(*above).or(around.get(*above)) == Some(&true);
            match folder.ancestors().skip(1).find(is_module_above).filter(|_| !is_module) {
                Some(above) if found.contains_key(above) => drop(self.adopted.insert(folder.to_owned())),
                // These tfvars files lie below another module, and belong to that one.
                Some(above) if !above_paths.contains(above) => continue,
                _ => {}
            }
            found.insert(folder.to_owned(), is_module);
        }
    }

    /// Whether a tfvars file around the PATHs fits a module in them. Asking that first spares reading the modules around.
    fn has_values_for(&self, found: &Found, around: &Found) -> bool {
        let of_values = around.iter().filter(|(_, is_module)| !**is_module).map(|(folder, _)| folder);
        let all: BTreeSet<&PathBuf> = found.keys().chain(of_values).collect();
        let joins_both = |group: &tflift::Group| {
            group.folders().any(|folder| found.contains_key(folder))
                && group.folders().any(|folder| !found.contains_key(folder))
        };
        all.len() > found.len() && tflift::group(self, &Vec::from_iter(all.into_iter().cloned())).iter().any(joins_both)
    }

    /// The folders with Terraform files that lie near the PATHs and outside them.
    fn search_around(&mut self) -> Found {
        let current = dunce::canonicalize(".").ok();
        let (mut above_paths, mut tops) = (FxHashSet::default(), BTreeMap::new());
        for root in self.roots.iter().filter(|root| !self.is_in_excluded_folder(root)) {
            let Ok(folder) = &root.folder else { continue };
            let repository = folder.ancestors().find(|above| is_repository(above));
            let top = repository.or(current.as_deref().filter(|current| folder.starts_with(current))).unwrap_or(folder);
            if top != folder || !root.is_recursive {
                above_paths.extend(folder.ancestors());
                let shown_from = current.as_deref().filter(|_| root.given.is_relative());
                tops.entry(top.to_owned()).or_insert_with(|| Root::around(top, shown_from));
            }
        }
        let around = tops.iter().flat_map(|(top, root)| self.search_near(top, 0, root, &above_paths)).collect();
        self.tops = tops;
        around
    }

    /// The folders with Terraform files in or below `folder`, which is `distance` levels below one that holds a PATH.
    /// Every run on part of a repository pays for this walk, so each folder is listed once and nothing else is asked.
    fn search_near(
        &self,
        folder: &Path,
        distance: usize,
        top: &Root,
        above_paths: &FxHashSet<&Path>,
    ) -> Vec<(PathBuf, bool)> {
        if distance == 0 && self.by_folder.get(folder.as_os_str()).is_some_and(|&id| self.roots[id].is_recursive) {
            return Vec::new();
        }
        let (mut below, mut is_module) = (Vec::new(), None);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            let is_excluded = || {
                !self.excluded.is_empty() && top.relative(&path).is_some_and(|relative| self.is_excluded(top, relative))
            };
            if name == ".git" && distance > 0 {
                return Vec::new();
            } else if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                if is_terraform_file(&path) && !is_excluded() {
                    is_module = is_module.max(Some(!is_values_file(&path)));
                }
            } else if distance == 0 && above_paths.contains(path.as_path()) {
                below.push((path, 0));
            } else if distance < REACH && !name.as_encoded_bytes().starts_with(b".") && !is_excluded() {
                below.push((path, distance + 1));
            }
        }
        let deeper =
            below.par_iter().flat_map_iter(|(path, distance)| self.search_near(path, *distance, top, above_paths));
        deeper.chain(is_module.map(|is_module| (folder.to_owned(), is_module))).collect()
    }
}

impl Root {
    /// The tree around a PATH: its repository, or else the current folder.
    fn around(top: &Path, current: Option<&Path>) -> Self {
        let shown = current.map_or(top.to_owned(), |current| super::path_from(current, top));
        Self { given: shown.clone(), shown, folder: Ok(top.to_owned()), is_recursive: true }
    }
}

pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}
