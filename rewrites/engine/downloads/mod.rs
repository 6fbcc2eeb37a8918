//! Brings modules from elsewhere into a group, from a download or a clone: to be read, or with `--vendor` to be copied
//! into the tree and migrated. A download itself is never written.

mod clones;
mod flaws;
mod manifest;
mod overlay;
mod package;
mod survey;
#[cfg(test)]
mod tests;
mod vendor;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub(super) use self::clones::InClone;
pub(crate) use self::clones::link;
use self::overlay::Overlay;
use self::survey::{Survey, survey};
use self::vendor::Plan;
use super::group::{Group, join_pairs};
use crate::api::files::{repository_of, way_to};
use crate::model::{Download, Outline};
use crate::{Files, Migration, Options};

/// Makes one group of all in a repository that have downloads.
pub(crate) fn join_for_vendoring(files: &dyn Files, groups: Vec<Group>) -> Vec<Group> {
    let mut firsts = BTreeMap::new();
    let with_any = groups.iter().enumerate().filter(|(_, group)| has_any(files, group));
    let pairs = Vec::from_iter(with_any.map(|(place, group)| {
        let repository = group.folders().next().map(|folder| repository_of(files, folder).to_owned());
        (place, *firsts.entry(repository).or_insert(place))
    }));
    join_pairs(groups, pairs)
}

impl Group {
    fn with_members(mut self, folders: impl Iterator<Item = PathBuf>) -> Self {
        let known: BTreeSet<PathBuf> = self.folders().map(Path::to_owned).collect();
        self.members.extend(folders.filter(|folder| !known.contains(folder)).map(|folder| (folder, Vec::new())));
        self
    }
}

fn has_any(files: &dyn Files, group: &Group) -> bool {
    group.calls_a_clone || group.folders().any(|folder| manifest::exists(files, folder))
}

/// Migrates a group with its downloads. `run` migrates one that is ready to be loaded.
pub(super) fn migrate(
    files: &dyn Files,
    group: &Group,
    options: &Options,
    run: impl Fn(&dyn Files, &Group) -> Migration,
) -> Migration {
    let run = |files: &dyn Files, group: &Group| match group.checkouts.is_empty() {
        true => run(files, group),
        false => run(&Overlay { base: files, copies: BTreeMap::new(), opened: group.checkouts.clone() }, group),
    };
    let mut migration = with_downloads(files, group, options, run);
    let is_kept = |path: &Path| !path.ancestors().any(|folder| group.checkouts.contains(folder));
    migration.changes.retain(|change| is_kept(&change.path));
    migration.findings.retain(|finding| is_kept(&finding.path));
    migration.notes.retain(|note| is_kept(&note.path));
    migration.assumed.retain(|place| is_kept(&place.path));
    migration.waits.retain(|wait| is_kept(&wait.path));
    migration
}

fn with_downloads(
    files: &dyn Files,
    group: &Group,
    options: &Options,
    run: impl Fn(&dyn Files, &Group) -> Migration,
) -> Migration {
    if options.fragment || (options.vendor.is_none() && !has_any(files, group)) {
        return run(files, group);
    }
    let members = BTreeSet::from_iter(group.folders());
    let survey = survey(files, group, options, &|folder| options.vendor.is_none() && members.contains(folder));
    match &options.vendor {
        Some(folder) => match Plan::new(files, &survey, folder, options) {
            Ok(plan) if !survey.downloads.is_empty() => vendored(files, group, &survey, plan, run),
            Ok(_) => run(files, group),
            Err(problems) => Migration { problems, ..Migration::default() },
        },
        None => read_only(files, group, &survey, run),
    }
}

/// The downloads are first migrated in memory, to learn what is wrong in them. The run that counts only reads them, but
/// for the twins.
fn read_only(
    files: &dyn Files,
    group: &Group,
    survey: &Survey,
    run: impl Fn(&dyn Files, &Group) -> Migration,
) -> Migration {
    let mut group = group.clone();
    for download in &survey.downloads {
        group
            .downloads
            .calls
            .entry(download.caller.clone())
            .or_default()
            .extend(download.call.keys().map(|key| (key, download.folder.clone())));
    }
    for (caller, call, clone) in &survey.clones {
        group.downloads.clones.entry(caller.clone()).or_default().extend(call.keys().map(|key| (key, clone.clone())));
    }
    group.downloads.modules = survey.modules.keys().map(|folder| (folder.clone(), Download::Cached)).collect();
    group.downloads.fetched_by_0_11 = survey.modules_of_0_11().cloned().collect();
    if !survey.modules.is_empty() {
        let opened =
            Overlay { base: files, copies: BTreeMap::new(), opened: survey.modules.values().cloned().collect() };
        let trial = run(&opened, &group.clone().with_members(survey.modules.keys().cloned()));
        group.downloads.flaws = flaws::by_module(&trial, &survey.modules);
    }
    group.downloads.modules.retain(|folder, _| !survey.twins.contains(folder));
    run(files, &group)
}

fn vendored(
    files: &dyn Files,
    group: &Group,
    survey: &Survey,
    plan: Plan,
    run: impl Fn(&dyn Files, &Group) -> Migration,
) -> Migration {
    let copies: BTreeSet<PathBuf> = survey.modules.keys().map(|module| plan.copy_of(module)).collect();
    // A module that an earlier run copied is migrated already.
    let new_code = plan.copies.keys().filter(|file| super::document::role(file).is_some());
    let new_modules: BTreeSet<&Path> = new_code.filter_map(|file| file.parent()).collect();
    let is_new = |copy: &&PathBuf| new_modules.contains(copy.as_path());
    let mut group = group.clone().with_members(copies.iter().filter(is_new).cloned());
    for download in &survey.downloads {
        let (caller, copy) = (plan.copy_of(&download.caller), plan.copy_of(&download.folder));
        // The call leads to the copy both before and after its `source` is rewritten.
        let keys = download.call.keys().into_iter().chain([Outline::source_key(&way_to(&caller, &copy)).into()]);
        group.downloads.calls.entry(caller).or_default().extend(keys.map(|key| (key, copy.clone())));
    }
    group.downloads.modules = copies.into_iter().map(|copy| (copy, Download::Vendored)).collect();
    group.downloads.fetched_by_0_11 = survey.modules_of_0_11().map(|module| plan.copy_of(module)).collect();
    let migration = run(&Overlay { base: files, copies: plan.copies.clone(), opened: BTreeSet::new() }, &group);
    plan.complete(files, migration)
}
