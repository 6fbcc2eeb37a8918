//! Sorts folders into groups that can be migrated independently, so that memory follows the
//! largest group. It searches the text for `source = "..."` and does not parse it. A match in a comment only makes
//! a group larger. A call that it misses is found on loading, and edits that cross that call become findings.

mod glance;
mod remote_states;
mod scripts;
mod shared_templates;
mod stray_values;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::glance::{Glance, glance, names_a_clone};
use super::downloads::InClone;
use super::group::{DisjointSets, Group, join_pairs};
use crate::Files;
use crate::pass::{CodeSource, Run, Wrapper};

/// For a wrapper's `source` that a clone has: the module's folder, and the checkout that this lies in, if any.
type Fetched<'s> = BTreeMap<&'s str, (PathBuf, Option<PathBuf>)>;

pub(crate) fn group(wrapper: &dyn Wrapper, files: &dyn Files, folders: &[PathBuf]) -> Vec<Group> {
    let runs: Vec<_> = folders.par_iter().filter_map(|folder| Some((folder, wrapper.run_in(folder, files)?))).collect();
    let fetched = fetch(files, folders, &runs);
    let all = folders.par_iter().chain(fetched.par_iter().map(|(_, (module, _))| module));
    let glances: BTreeMap<&Path, Glance> =
        all.map(|folder| (folder.as_path(), glance(wrapper, files, folder))).collect();
    let mut grouping = Grouping::new(files, &glances, &fetched);
    grouping.tie_code();
    grouping.tie_wrapper_runs(&runs);
    grouping.tie_stray_values(wrapper);
    let members = BTreeSet::from_iter(grouping.alone.keys().copied());
    let scripts = glances.values().flat_map(|glance| &glance.scripts);
    let tooling = scripts::attach(files, scripts, &grouping.roots, &members);
    let named_values = scripts::values_files(files, &tooling);
    named_values.iter().for_each(|(module, file)| grouping.tie_named_values(module, file));
    for (folder, own) in tooling {
        grouping.of(folder).tooling.insert(folder.to_owned(), own);
    }
    let readers = glances.iter().filter(|(_, glance)| glance.reads_states).map(|(folder, _)| *folder).collect();
    let backends = Vec::from_iter(grouping.roots.iter().map(|root| (*root, &glances[root].with_backend[..])));
    remote_states::join(files, grouping.into_groups(), &readers, &backends)
}

fn fetch<'s>(files: &dyn Files, folders: &[PathBuf], runs: &'s [(&PathBuf, Run)]) -> Fetched<'s> {
    let sources = BTreeSet::from_iter(runs.iter().filter_map(|(_, run)| run.code.elsewhere()));
    let listed: FxHashSet<&PathBuf> = folders.iter().filter(|_| !sources.is_empty()).collect();
    let module = |source| InClone::find(files, source)?.module(files, |twin| listed.contains(twin));
    sources.into_par_iter().filter_map(|source| Some((source, module(source)?))).collect()
}

struct Grouping<'g> {
    files: &'g dyn Files,
    glances: &'g BTreeMap<&'g Path, Glance>,
    fetched: &'g Fetched<'g>,
    /// The modules that no other calls.
    roots: BTreeSet<&'g Path>,
    /// Each folder that is migrated, as a group of its own.
    alone: FxHashMap<&'g Path, Group>,
    /// The folders and files that belong together.
    ties: DisjointSets<&'g Path>,
}

impl<'g> Grouping<'g> {
    fn new(files: &'g dyn Files, glances: &'g BTreeMap<&'g Path, Glance>, fetched: &'g Fetched<'g>) -> Self {
        let called: FxHashSet<&Path> = glances.values().flat_map(|it| &it.calls).map(PathBuf::as_path).collect();
        let modules = || glances.iter().filter(|(_, glance)| glance.is_module);
        let roots = modules().map(|(folder, _)| *folder).filter(|folder| !called.contains(folder)).collect();
        // For each tree, how many more of its modules look newer than do not.
        let mut leads: FxHashMap<&Path, isize> = FxHashMap::default();
        for (folder, glance) in modules() {
            *leads.entry(files.root(folder)).or_default() += if glance.looks_newer { 1 } else { -1 };
        }
        let members = glances.iter().filter(|(_, it)| it.is_module || it.has_wrapper_file || !it.values.is_empty());
        let alone = members.map(|(&folder, glance)| {
            let newer_nearby = leads.get(files.root(folder)).is_some_and(|lead| *lead >= 0);
            let members = vec![(folder.to_owned(), Vec::new())];
            (folder, Group { members, newer_nearby, calls_a_clone: glance.calls_a_clone, ..Group::default() })
        });
        let mut alone: FxHashMap<&Path, Group> = alone.collect();
        for (module, checkout) in fetched.values() {
            if let Some(group) = alone.get_mut(module.as_path()) {
                group.checkouts.extend(checkout.clone());
            }
        }
        Self { files, glances, fetched, roots, alone, ties: DisjointSets::default() }
    }

    /// The group of a folder that is migrated.
    fn of(&mut self, member: &Path) -> &mut Group {
        self.alone.get_mut(member).expect("each folder with code or values has a group")
    }

    fn module_of(&self, code: &CodeSource) -> Option<&'g Path> {
        let folder = match code {
            CodeSource::Folder(folder) => folder,
            CodeSource::Elsewhere(source) => &self.fetched.get(source.as_str())?.0,
        };
        self.glances.get_key_value(folder.as_path()).filter(|(_, glance)| glance.is_module).map(|(module, _)| *module)
    }

    /// Ties each module to those that it calls, and to those that it shares a file or a template with.
    fn tie_code(&mut self) {
        let glances = self.glances;
        for (&folder, glance) in glances {
            let calls = glance.calls.iter().filter(|call| glances.contains_key(call.as_path()));
            glance.ties.iter().chain(calls).for_each(|other| self.ties.join(folder, other));
        }
        let reads = glances.iter().map(|(folder, glance)| (*folder, &glance.reads[..]));
        for (template, readers) in shared_templates::find(self.files, reads) {
            readers.into_iter().for_each(|reader| self.ties.join(reader, template));
        }
    }

    /// Ties a module to the files in which Terragrunt generates code for it, and to each unit that gets it from a clone.
    fn tie_wrapper_runs(&mut self, runs: &'g [(&'g PathBuf, Run)]) {
        for (unit, run) in runs {
            if let Some((source, group)) = run.code.elsewhere().zip(self.alone.get_mut(unit.as_path())) {
                group.calls_a_clone |= names_a_clone(self.files, source);
                group.wrapper_sources.insert(unit.to_path_buf(), source.to_owned());
            }
            let Some(module) = self.module_of(&run.code) else { continue };
            for file in &run.generating_files {
                self.ties.join(module, file);
                self.of(module).wrapper_files.entry(module.to_owned()).or_default().insert(file.clone());
            }
            // The unit has to learn whether that module is ready.
            run.code.elsewhere().into_iter().for_each(|_| self.ties.join(module, unit));
        }
    }

    /// Gives each tfvars file in a folder with no module, such as `env/prod.tfvars`, to the modules that it is for.
    fn tie_stray_values(&mut self, wrapper: &dyn Wrapper) {
        let of_values = self.glances.iter().filter(|(_, glance)| !glance.is_module);
        let strays = of_values.flat_map(|(&home, glance)| glance.values.iter().map(move |file| (home, file.as_path())));
        let (homes, files): (Vec<&Path>, Vec<&Path>) = strays.unzip();
        let by_wrapper = wrapper.pair_with_modules(&files, self.files);
        let known = by_wrapper.known.iter().filter_map(|(stray, code)| Some((*stray, self.module_of(code)?)));
        let by_names = stray_values::pair_with_modules(self.files, &files, &self.roots).into_iter();
        for (stray, module) in Vec::from_iter(known.chain(by_names.filter(|it| !by_wrapper.settled.contains(&it.0)))) {
            self.of(module).members[0].1.push(files[stray].to_owned());
            self.adopt(module, homes[stray], files[stray]);
        }
    }

    /// Gives a module a file that a script passes to it with `-var-file`.
    fn tie_named_values(&mut self, module: &'g Path, file: &'g PathBuf) {
        self.ties.join(module, file);
        let (_, own) = &mut self.of(module).members[0];
        own.extend((!own.contains(file)).then(|| file.clone()));
        let home = file.parent().and_then(|home| self.glances.get_key_value(home));
        if let Some((&home, _)) = home.filter(|(_, glance)| !glance.is_module && glance.values.contains(file)) {
            self.adopt(module, home, file);
        }
    }

    /// Has a tfvars file migrated with a module, and not with the folder that it lies in.
    fn adopt(&mut self, module: &'g Path, home: &'g Path, file: &Path) {
        self.ties.join(home, module);
        self.of(home).adopted.insert(file.to_owned());
    }

    fn into_groups(mut self) -> Vec<Group> {
        let in_order = self.glances.keys().filter_map(|folder| self.alone.remove_entry(folder));
        let (folders, groups): (Vec<&Path>, _) = in_order.unzip();
        let mut firsts = FxHashMap::default();
        let with_first = |(place, folder)| (place, *firsts.entry(self.ties.find(folder)).or_insert(place));
        join_pairs(groups, folders.into_iter().enumerate().map(with_first))
    }
}
