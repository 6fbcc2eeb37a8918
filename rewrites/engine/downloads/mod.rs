//! Brings the modules that `terraform get` downloaded into a group: to be read, or with `--vendor` to be copied into the
//! tree and migrated. A download itself is never written.

mod manifest;
mod overlay;
mod package;
mod survey;
#[cfg(test)]
mod tests;
mod vendor;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use self::overlay::Overlay;
use self::survey::{Survey, survey};
use self::vendor::Plan;
use super::group::Group;
use crate::api::files::{repository_of, way_to};
use crate::model::{Download, Outline};
use crate::{Files, Migration, Options};

/// What loading has to know of a group's downloads.
#[derive(Clone, Debug, Default)]
pub(super) struct Downloads {
    /// For the folder of a caller, each key of `Outline::sources` that leads to a download, and the download's folder.
    pub calls: BTreeMap<PathBuf, Vec<(String, PathBuf)>>,
    pub modules: BTreeMap<PathBuf, Download>,
    /// Those of the modules that 0.11 downloaded.
    pub fetched_by_0_11: BTreeSet<PathBuf>,
}

/// Makes one group of all in a repository that have downloads.
pub(crate) fn join_for_vendoring(files: &dyn Files, groups: Vec<Group>) -> Vec<Group> {
    let (with, mut groups): (Vec<Group>, Vec<Group>) = groups.into_iter().partition(|group| has_any(files, group));
    let mut by_repository: BTreeMap<Option<PathBuf>, Vec<Group>> = BTreeMap::new();
    for group in with {
        let repository = group.folders().next().map(|folder| repository_of(files, folder).to_owned());
        by_repository.entry(repository).or_default().push(group);
    }
    groups.extend(by_repository.into_values().filter_map(|all| all.into_iter().reduce(Group::joined)));
    groups
}

impl Group {
    fn joined(mut self, other: Self) -> Self {
        self.members.extend(other.members);
        self.adopted.extend(other.adopted);
        self.wrapper_files.extend(other.wrapper_files);
        self.newer_nearby |= other.newer_nearby;
        self
    }

    fn with_members(mut self, folders: impl Iterator<Item = PathBuf>) -> Self {
        let known: BTreeSet<PathBuf> = self.folders().map(Path::to_owned).collect();
        self.members.extend(folders.filter(|folder| !known.contains(folder)).map(|folder| (folder, Vec::new())));
        self
    }
}

fn has_any(files: &dyn Files, group: &Group) -> bool {
    group.folders().any(|folder| manifest::exists(files, folder))
}

/// Migrates a group with its downloads. `run` migrates one that is ready to be loaded.
pub(super) fn migrate(
    files: &dyn Files,
    group: &Group,
    options: &Options,
    run: impl Fn(&dyn Files, &Group) -> Migration,
) -> Migration {
    let is_worth_a_look = !options.fragment && (options.vendor.is_some() || has_any(files, group));
    let survey = if is_worth_a_look { survey(files, group) } else { Survey::default() };
    match &options.vendor {
        Some(folder) => match Plan::new(files, &survey, folder, options) {
            Ok(plan) if !survey.downloads.is_empty() => vendored(files, group, &survey, plan, run),
            Ok(_) => run(files, group),
            Err(problems) => Migration { problems, ..Migration::default() },
        },
        None if survey.downloads.is_empty() => run(files, group),
        None => read_only(files, group, &survey, run),
    }
}

/// The downloads are first migrated in memory, to learn which rules they need. The run that counts only reads them.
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
    let unknown = || Download::Cached { needed_rules: BTreeSet::new(), is_unreadable: false };
    group.downloads.modules = survey.modules.keys().map(|folder| (folder.clone(), unknown())).collect();
    group.downloads.fetched_by_0_11 = survey.modules_of_0_11().cloned().collect();

    let opened = Overlay { base: files, copies: BTreeMap::new(), opened: survey.modules.values().cloned().collect() };
    let trial = run(&opened, &group.clone().with_members(survey.modules.keys().cloned()));
    let changed =
        trial.changes.iter().flat_map(|change| change.rules.iter().map(|(rule, _)| (&change.path, Some(*rule))));
    let reported = trial.findings.iter().map(|finding| (&finding.path, Some(finding.rule.as_str())));
    // A problem with a whole folder only follows from one with a file.
    let failed =
        trial.problems.iter().filter(|problem| problem.position.is_some()).map(|problem| (&problem.path, None));
    for (file, rule) in changed.chain(reported).chain(failed) {
        let module = file.ancestors().find(|folder| survey.modules.contains_key(*folder));
        if let Some(Download::Cached { needed_rules, is_unreadable }) =
            module.and_then(|module| group.downloads.modules.get_mut(module))
        {
            needed_rules.extend(rule.map(str::to_owned));
            *is_unreadable |= rule.is_none();
        }
    }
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
