//! Sorts folders into groups that can be migrated independently, so that memory follows the
//! largest group. It searches the text for `source = "..."` and does not parse it. A match in a comment only makes
//! a group larger. A call that it misses is found on loading, and edits that cross that call become findings.

mod remote_states;
mod scripts;
mod shared_templates;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::downloads::{Downloads, InClone};
use super::{document, stray_values};
use crate::Files;
use crate::api::files::FILE_LIMIT;
use crate::api::git_source::GitSource;
use crate::model::version::Constraint;
use crate::pass::{CodeSource, Wrapper};
use crate::scripts::{Script, Tooling};
use crate::syntax::Format;

/// Modules that call each other, share files or read each other's states.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Each module's folder, with the tfvars files from elsewhere that are for it.
    pub(super) members: Vec<(PathBuf, Vec<PathBuf>)>,
    /// The tfvars files that are migrated with a module elsewhere.
    pub(super) adopted: FxHashSet<PathBuf>,
    /// For a module's folder, the files of a program such as Terragrunt that add code to it.
    pub(super) wrapper_files: FxHashMap<PathBuf, BTreeSet<PathBuf>>,
    /// For a folder that such a program is run in, the `source` of its code if that is from elsewhere.
    pub(super) wrapper_sources: FxHashMap<PathBuf, String>,
    /// The checkouts that hold such code. It is migrated with its values, and only their changes are kept.
    pub(super) checkouts: BTreeSet<PathBuf>,
    pub(super) tooling: FxHashMap<PathBuf, Tooling>,
    /// Some `source` in it names a repository that the run has a clone of.
    pub(super) calls_a_clone: bool,
    pub(super) newer_nearby: bool,
    pub(super) downloads: Downloads,
}

impl Group {
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.members.iter().map(|(folder, _)| folder.as_path())
    }

    /// Whether it calls a repository that the run has a clone of, so that its migration may have `waits`.
    pub fn calls_a_clone(&self) -> bool {
        self.calls_a_clone
    }

    pub(super) fn join(&mut self, other: Self) {
        self.members.extend(other.members);
        self.adopted.extend(other.adopted);
        self.wrapper_files.extend(other.wrapper_files);
        self.wrapper_sources.extend(other.wrapper_sources);
        self.checkouts.extend(other.checkouts);
        self.tooling.extend(other.tooling);
        self.calls_a_clone |= other.calls_a_clone;
        self.newer_nearby |= other.newer_nearby;
    }
}

/// For each folder, the position of its group, as `join_pairs` takes it.
pub(super) fn positions(groups: &[Group]) -> FxHashMap<&Path, usize> {
    groups.iter().zip(0..).flat_map(|(group, position)| group.folders().map(move |folder| (folder, position))).collect()
}

/// Makes one group of the two in each pair, which are known by their positions. It stands where the first of them did.
pub(super) fn join_pairs(groups: Vec<Group>, pairs: impl IntoIterator<Item = (usize, usize)>) -> Vec<Group> {
    let mut sets = DisjointSets::default();
    pairs.into_iter().for_each(|(one, other)| sets.join(one, other));
    let (mut joined, mut places) = (Vec::<Group>::new(), FxHashMap::default());
    for (position, group) in groups.into_iter().enumerate() {
        let place = *places.entry(sets.find(position)).or_insert(joined.len());
        match joined.get_mut(place) {
            Some(earlier) => earlier.join(group),
            None => joined.push(group),
        }
    }
    joined.iter_mut().for_each(|group| group.members.sort());
    joined
}

#[derive(Default)]
struct Glance {
    is_module: bool,
    /// It has a file of a program such as Terragrunt.
    has_wrapper_file: bool,
    calls_a_clone: bool,
    scripts: Vec<std::sync::Arc<Script>>,
    looks_newer: bool,
    /// The folders that it may call or has linked files from, and those files.
    ties: Vec<PathBuf>,
    calls: Vec<PathBuf>,
    /// The other files that it seems to read, such as templates.
    reads: Vec<PathBuf>,
    values: Vec<PathBuf>,
    reads_states: bool,
    /// Its files that may hold a `backend` block.
    with_backend: Vec<PathBuf>,
}

pub(crate) fn group(wrapper: &dyn Wrapper, files: &dyn Files, folders: &[PathBuf]) -> Vec<Group> {
    let runs: Vec<_> = folders.par_iter().filter_map(|folder| Some((folder, wrapper.run_in(folder, files)?))).collect();
    let sources = BTreeSet::from_iter(runs.iter().filter_map(|(_, run)| run.code.elsewhere()));
    let listed: FxHashSet<&PathBuf> = folders.iter().filter(|_| !sources.is_empty()).collect();
    // For each such source that a clone has: the module's folder, and the checkout that this lies in, if any.
    let fetched: BTreeMap<&str, (PathBuf, Option<PathBuf>)> = sources
        .into_par_iter()
        .filter_map(|source| Some((source, InClone::find(files, source)?.module(files, |twin| listed.contains(twin))?)))
        .collect();
    let all = folders.par_iter().chain(fetched.par_iter().map(|(_, (module, _))| module));
    let glances: BTreeMap<&Path, Glance> =
        all.map(|folder| (folder.as_path(), glance(wrapper, files, folder))).collect();
    let module_of = |code: &CodeSource| {
        let folder = match code {
            CodeSource::Folder(folder) => folder,
            CodeSource::Elsewhere(source) => &fetched.get(source.as_str())?.0,
        };
        glances.get_key_value(folder.as_path()).filter(|(_, glance)| glance.is_module).map(|(module, _)| *module)
    };
    let called: FxHashSet<&Path> = glances.values().flat_map(|glance| &glance.calls).map(PathBuf::as_path).collect();
    let mut sets = DisjointSets::<&Path>::default();
    let mut extra: FxHashMap<&Path, Vec<PathBuf>> = FxHashMap::default();
    let mut adopted: FxHashMap<&Path, FxHashSet<PathBuf>> = FxHashMap::default();
    for (&folder, glance) in &glances {
        for tie in glance.ties.iter().chain(glance.calls.iter().filter(|call| glances.contains_key(call.as_path()))) {
            sets.join(folder, tie);
        }
    }
    for (template, readers) in
        shared_templates::find(files, glances.iter().map(|(folder, glance)| (*folder, &glance.reads[..])))
    {
        readers.into_iter().for_each(|reader| sets.join(reader, template));
    }
    let mut wrapper_files: FxHashMap<PathBuf, BTreeSet<PathBuf>> = FxHashMap::default();
    for (unit, run) in &runs {
        let Some(module) = module_of(&run.code) else { continue };
        for file in &run.generating_files {
            sets.join(module, file);
            wrapper_files.entry(module.to_owned()).or_default().insert(file.clone());
        }
        // The unit has to learn whether that module is ready.
        run.code.elsewhere().into_iter().for_each(|_| sets.join(module, unit));
    }
    let roots = glances
        .iter()
        .filter(|(folder, glance)| glance.is_module && !called.contains(**folder))
        .map(|(folder, _)| *folder)
        .collect();
    let strays = glances
        .iter()
        .filter(|(_, glance)| !glance.is_module)
        .flat_map(|(&folder, glance)| glance.values.iter().map(move |file| (folder, file.as_path())));
    let (stray_folders, stray_files): (Vec<&Path>, Vec<&Path>) = strays.unzip();
    let by_wrapper = wrapper.pair_with_modules(&stray_files, files);
    let known = by_wrapper.known.iter().filter_map(|(stray, code)| Some((*stray, module_of(code)?)));
    let guessed = stray_values::pair_with_modules(files, &stray_files, &roots);
    for (stray, module) in known.chain(guessed.into_iter().filter(|(stray, _)| !by_wrapper.settled.contains(stray))) {
        sets.join(stray_folders[stray], module);
        extra.entry(module).or_default().push(stray_files[stray].to_owned());
        adopted.entry(stray_folders[stray]).or_default().insert(stray_files[stray].to_owned());
    }
    let is_member = |glance: &Glance| glance.is_module || glance.has_wrapper_file || !glance.values.is_empty();
    let members =
        BTreeSet::from_iter(glances.iter().filter(|(_, glance)| is_member(glance)).map(|(folder, _)| *folder));
    let mut tooling = scripts::attach(files, glances.values().flat_map(|glance| &glance.scripts), &roots, &members);
    let named_values = scripts::values_files(files, &tooling);
    for (module, file) in &named_values {
        sets.join(module, file);
        let own = extra.entry(module).or_default();
        own.extend((!own.contains(file)).then(|| file.clone()));
        let home = file.parent().and_then(|home| glances.get_key_value(home));
        if let Some((&home, _)) = home.filter(|(_, glance)| !glance.is_module && glance.values.contains(file)) {
            sets.join(home, module);
            adopted.entry(home).or_default().insert(file.clone());
        }
    }
    let wrapper_sources: FxHashMap<&Path, &str> =
        runs.iter().filter_map(|(unit, run)| Some((unit.as_path(), run.code.elsewhere()?))).collect();
    let checkouts: FxHashMap<&Path, &PathBuf> =
        fetched.values().filter_map(|(module, checkout)| Some((module.as_path(), checkout.as_ref()?))).collect();
    // For each tree, how many more of its modules declare a newer release or have its syntax than do not.
    let mut leads: FxHashMap<&Path, isize> = FxHashMap::default();
    for (folder, glance) in glances.iter().filter(|(_, glance)| glance.is_module) {
        *leads.entry(files.root(folder)).or_default() += if glance.looks_newer { 1 } else { -1 };
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut places = FxHashMap::default();
    for &folder in &members {
        let place = *places.entry(sets.find(folder)).or_insert(groups.len());
        if place == groups.len() {
            let newer_nearby = leads.get(files.root(folder)).is_some_and(|lead| *lead >= 0);
            groups.push(Group { newer_nearby, ..Group::default() });
        }
        let (group, source) = (&mut groups[place], wrapper_sources.get(folder).copied());
        group.members.push((folder.to_owned(), extra.remove(folder).unwrap_or_default()));
        group.wrapper_files.extend(wrapper_files.remove_entry(folder));
        group.wrapper_sources.extend(source.map(|source| (folder.to_owned(), source.to_owned())));
        group.checkouts.extend(checkouts.get(folder).copied().cloned());
        group.tooling.extend(tooling.remove(folder).map(|own| (folder.to_owned(), own)));
        group.calls_a_clone |=
            glances[folder].calls_a_clone || source.is_some_and(|source| names_a_clone(files, source));
        group.adopted.extend(adopted.remove(folder).unwrap_or_default());
    }
    let readers = glances.iter().filter(|(_, glance)| glance.reads_states).map(|(folder, _)| *folder).collect();
    let modules = glances.iter().filter(|(folder, glance)| glance.is_module && !called.contains(**folder));
    let backends = Vec::from_iter(modules.map(|(folder, glance)| (*folder, &glance.with_backend[..])));
    remote_states::join(files, groups, &readers, &backends)
}

fn names_a_clone(files: &dyn Files, source: &str) -> bool {
    GitSource::parse(source).is_some_and(|source| files.clone_of(&source.repository).is_some())
}

fn glance(wrapper: &dyn Wrapper, files: &dyn Files, folder: &Path) -> Glance {
    let mut glance = Glance::default();
    let mut sources = FxHashSet::default();
    for (path, real) in files.list(folder).unwrap_or_default() {
        let Some(role) = document::role(&path) else {
            glance.has_wrapper_file |= wrapper.is_own_file(&path, files);
            // A script that several folders link to is read where it lies.
            glance.scripts.extend((real == path).then(|| Script::read(files, &path)).flatten().map(Into::into));
            continue;
        };
        if real != path {
            glance.ties.extend(real.parent().map(Path::to_owned));
        }
        if role.format() == Format::Values {
            glance.values.push(real);
            continue;
        }
        glance.is_module = true;
        let text = files.read(&real, FILE_LIMIT).unwrap_or_default();
        sources.extend(strings_after(&text, "source").map(str::to_owned));
        glance.reads.extend(shared_templates::named_in(&text).filter_map(|path| files.resolve(&folder.join(path))));
        let mentions = |word: &str| memchr::memmem::find(&text, word.as_bytes()).is_some();
        glance.reads_states |= mentions("terraform_remote_state");
        glance.with_backend.extend(mentions("backend").then_some(path));
        glance.looks_newer |= strings_after(&text, "required_version")
            .any(|text| Constraint::parse(text).excludes_0_11())
            || (memchr::memmem::find(&text, b"= var.").is_some() && memchr::memmem::find(&text, b"\"${var.").is_none());
    }
    glance.calls = sources.iter().filter_map(|source| local_source(files, folder, source)).collect();
    glance.calls_a_clone = sources.iter().any(|source| names_a_clone(files, source));
    glance.scripts.sort_by(|a, b| a.path.cmp(&b.path));
    // An upload's `source` looks like a module's.
    glance.reads.extend_from_slice(&glance.calls);
    glance
}

/// The folder that a module's `source` names. 0.11 needed no `./` before one, and ignored a query after it.
/// Later releases take `.\app` for `./app` on every system.
pub(super) fn local_source(files: &dyn Files, folder: &Path, source: &str) -> Option<PathBuf> {
    let is_remote = source.is_empty() || source.contains("::") || source.contains("://") || source.contains("${");
    if is_remote { None } else { files.resolve(&folder.join(source.split('?').next()?.replace('\\', "/"))) }
}

/// Each string that is the value of something whose name ends in `name`.
pub(super) fn strings_after<'t>(text: &'t [u8], name: &'t str) -> impl Iterator<Item = &'t str> {
    memchr::memmem::find_iter(text, name).filter_map(move |at| {
        let rest = &text[at + name.len()..];
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest).trim_ascii_start();
        let rest = rest.strip_prefix(b"=").or(rest.strip_prefix(b":"))?.trim_ascii_start().strip_prefix(b"\"")?;
        std::str::from_utf8(&rest[..memchr::memchr(b'"', rest)?]).ok()
    })
}

struct DisjointSets<T> {
    parents: FxHashMap<T, T>,
}

impl<T> Default for DisjointSets<T> {
    fn default() -> Self {
        Self { parents: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + std::hash::Hash> DisjointSets<T> {
    fn find(&mut self, item: T) -> T {
        let chain: Vec<T> = std::iter::successors(Some(item), |item| self.parents.get(item).copied()).collect();
        let (root, below) = chain.split_last().map_or((item, &[][..]), |(root, below)| (*root, below));
        self.parents.extend(below.iter().map(|item| (*item, root)));
        root
    }

    fn join(&mut self, a: T, b: T) {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            self.parents.insert(a, b);
        }
    }
}
