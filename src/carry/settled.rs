//! Takes the findings that were about the states out of a migration, once the states are carried.
//!
//! The migrated code is looked at twice more: with the states as they were, and as they are now or would be. What only
//! the first look finds is settled.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use tflift::{Access, Change, Files, Finding, Group, Migration, Options, Origin, Providers, Repository, StateStep};

use crate::disk::Disk;

/// The options for a look at migrated code, in which only the rules about states have work to do.
pub fn options_for_a_look(mut options: Options) -> Options {
    (options.from, options.providers, options.vendor) = (Origin::V0_12, Providers::default(), None);
    options.only = vec!["state-steps".into(), "state-obstacles".into()];
    options
}

pub fn look(disk: &Disk, unwritten: &[Change], group: &Group, options: &Options) -> Migration {
    let changes = unwritten.iter().map(|change| (change.path.as_path(), change.after.as_str())).collect();
    tflift::migrate(&WithChanges { disk, changes }, group, options)
}

/// `carried` are the root modules all of whose states are carried, or ready to be.
pub fn remove(migration: &mut Migration, before: &Migration, after: &Migration, carried: &HashSet<&Path>) {
    let (before, after) = (by_declaration(before), by_declaration(after));
    let are_taken =
        |steps: &[StateStep]| !steps.is_empty() && steps.iter().all(|step| carried.contains(step.root.as_path()));
    migration.findings.retain_mut(|finding| {
        // One TODO holds all of a rule's findings for a declaration, and may have lost only some of them.
        let overlaps =
            |other: &&&Finding| other.message.contains(&finding.message) || finding.message.contains(&other.message);
        let [was, is] = [&before, &after].map(|look| {
            let namesakes = look.get(&declaration_of(finding)).into_iter().flatten().filter(overlaps);
            namesakes.min_by_key(|other| other.after.line.abs_diff(finding.after.line)).copied()
        });
        let Some(now) = is else { return was.is_none() && !are_taken(&finding.steps) };
        // A TODO above it may have gone.
        finding.after = now.after.clone();
        if now.message.len() < finding.message.len() {
            finding.message.clone_from(&now.message);
        }
        true
    });
}

type Declaration = (String, PathBuf, Option<String>);

fn declaration_of(finding: &Finding) -> Declaration {
    (finding.rule.clone(), finding.path.clone(), finding.subject.clone())
}

fn by_declaration(migration: &Migration) -> HashMap<Declaration, Vec<&Finding>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    migration.findings.iter().for_each(|finding| all.entry(declaration_of(finding)).or_default().push(finding));
    all
}

/// The disk as it would be with some changes written.
struct WithChanges<'a> {
    disk: &'a Disk,
    changes: HashMap<&'a Path, &'a str>,
}

impl Files for WithChanges<'_> {
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        let mut files = self.disk.list(folder)?;
        let new = self.changes.keys().filter(|path| path.parent() == Some(folder) && !path.exists());
        files.extend(new.map(|path| (path.to_path_buf(), path.to_path_buf())));
        Ok(files)
    }

    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.disk.folders(folder)
    }

    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.changes.get(file).map_or_else(|| self.disk.read(file, limit), |text| Ok(text.as_bytes().to_vec()))
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.disk.resolve(path).or_else(|| self.changes.contains_key(path).then(|| path.to_owned()))
    }

    fn access(&self, resolved: &Path) -> Access {
        self.disk.access(resolved)
    }

    fn clone_of(&self, repository: &Repository) -> Option<PathBuf> {
        self.disk.clone_of(repository)
    }

    fn checkout(&self, clone: &Path, revision: Option<&str>) -> Option<PathBuf> {
        self.disk.checkout(clone, revision)
    }

    fn root<'p>(&self, folder: &'p Path) -> &'p Path {
        self.disk.root(folder)
    }
}
