//! Sorts folders into groups that can be migrated independently, so that memory follows the
//! largest group. It searches the text for `source = "..."` and does not parse it. A match in a comment only makes
//! a group larger. A call that it misses is found on loading, and edits that cross that call become findings.

mod remote_states;
mod shared_templates;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::downloads::Downloads;
use super::{document, stray_values};
use crate::Files;
use crate::api::files::FILE_LIMIT;
use crate::model::version::Constraint;
use crate::pass::Wrapper;
use crate::syntax::Format;

/// Modules that call each other, share files or read each other's states.
#[derive(Clone, Debug)]
pub struct Group {
    /// Each module's folder, with the tfvars files from elsewhere that are for it.
    pub(super) members: Vec<(PathBuf, Vec<PathBuf>)>,
    /// The tfvars files that are migrated with a module elsewhere.
    pub(super) adopted: FxHashSet<PathBuf>,
    /// For a module's folder, the files of a program such as Terragrunt that add code to it.
    pub(super) wrapper_files: FxHashMap<PathBuf, BTreeSet<PathBuf>>,
    pub(super) newer_nearby: bool,
    pub(super) downloads: Downloads,
}

impl Group {
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.members.iter().map(|(folder, _)| folder.as_path())
    }
}

#[derive(Default)]
struct Glance {
    is_module: bool,
    declares_newer: bool,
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
    let glances: BTreeMap<&Path, Glance> =
        folders.par_iter().map(|folder| (folder.as_path(), glance(files, folder))).collect();
    let called: FxHashSet<&Path> = glances.values().flat_map(|glance| &glance.calls).map(PathBuf::as_path).collect();
    let mut sets = DisjointSets::default();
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
    let units: Vec<_> = folders.par_iter().filter_map(|folder| wrapper.generating_files(folder, files)).collect();
    for (module, generating) in &units {
        if let Some((&module, _)) = glances.get_key_value(module.as_path()).filter(|(_, glance)| glance.is_module) {
            generating.iter().for_each(|file| sets.join(module, file));
            wrapper_files.entry(module.to_owned()).or_default().extend(generating.iter().cloned());
        }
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
    let known = by_wrapper.known.iter().filter_map(|(stray, module)| {
        let (module, _) = glances.get_key_value(module.as_path()).filter(|(_, glance)| glance.is_module)?;
        Some((*stray, *module))
    });
    let guessed = stray_values::pair_with_modules(files, &stray_files, &roots);
    for (stray, module) in known.chain(guessed.into_iter().filter(|(stray, _)| !by_wrapper.settled.contains(stray))) {
        sets.join(stray_folders[stray], module);
        extra.entry(module).or_default().push(stray_files[stray].to_owned());
        adopted.entry(stray_folders[stray]).or_default().insert(stray_files[stray].to_owned());
    }
    // For each tree, how many more of its modules declare a newer release than do not.
    let mut leads: FxHashMap<&Path, isize> = FxHashMap::default();
    for (folder, glance) in glances.iter().filter(|(_, glance)| glance.is_module) {
        *leads.entry(files.root(folder)).or_default() += if glance.declares_newer { 1 } else { -1 };
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut places = FxHashMap::default();
    for (&folder, _) in glances.iter().filter(|(_, glance)| glance.is_module || !glance.values.is_empty()) {
        let place = *places.entry(sets.find(folder)).or_insert(groups.len());
        if place == groups.len() {
            let newer_nearby = leads.get(files.root(folder)).is_some_and(|lead| *lead >= 0);
            groups.push(Group {
                members: Vec::new(),
                adopted: FxHashSet::default(),
                wrapper_files: FxHashMap::default(),
                newer_nearby,
                downloads: Downloads::default(),
            });
        }
        groups[place].members.push((folder.to_owned(), extra.remove(folder).unwrap_or_default()));
        groups[place].wrapper_files.extend(wrapper_files.remove_entry(folder));
        groups[place].adopted.extend(adopted.remove(folder).unwrap_or_default());
    }
    let readers = glances.iter().filter(|(_, glance)| glance.reads_states).map(|(folder, _)| *folder).collect();
    let modules = glances.iter().filter(|(folder, glance)| glance.is_module && !called.contains(**folder));
    let backends = Vec::from_iter(modules.map(|(folder, glance)| (*folder, &glance.with_backend[..])));
    remote_states::join(files, groups, &readers, &backends)
}

fn glance(files: &dyn Files, folder: &Path) -> Glance {
    let mut glance = Glance::default();
    let mut sources = FxHashSet::default();
    for (path, real) in files.list(folder).unwrap_or_default() {
        let Some(role) = document::role(&path) else { continue };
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
        glance.declares_newer |=
            strings_after(&text, "required_version").any(|text| Constraint::parse(text).excludes_0_11());
    }
    glance.calls = sources.iter().filter_map(|source| local_source(files, folder, source)).collect();
    // An upload's `source` looks like a module's.
    glance.reads.extend_from_slice(&glance.calls);
    glance
}

/// The folder that a module's `source` names. 0.11 needed no `./` before one, and ignored a query after it.
pub(super) fn local_source(files: &dyn Files, folder: &Path, source: &str) -> Option<PathBuf> {
    let is_remote = source.is_empty() || source.contains("::") || source.contains("://") || source.contains("${");
    if is_remote { None } else { files.resolve(&folder.join(source.split('?').next()?)) }
}

/// Each string that is the value of something whose name ends in `name`.
fn strings_after<'t>(text: &'t [u8], name: &'t str) -> impl Iterator<Item = &'t str> {
    memchr::memmem::find_iter(text, name).filter_map(move |at| {
        let rest = &text[at + name.len()..];
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest).trim_ascii_start();
        let rest = rest.strip_prefix(b"=").or(rest.strip_prefix(b":"))?.trim_ascii_start().strip_prefix(b"\"")?;
        std::str::from_utf8(&rest[..memchr::memchr(b'"', rest)?]).ok()
    })
}

#[derive(Default)]
struct DisjointSets<'a> {
    parents: FxHashMap<&'a Path, &'a Path>,
}

impl<'a> DisjointSets<'a> {
    fn find(&mut self, path: &'a Path) -> &'a Path {
        let chain: Vec<&Path> = std::iter::successors(Some(path), |path| self.parents.get(path).copied()).collect();
        let (root, below) = chain.split_last().map_or((path, &[][..]), |(root, below)| (*root, below));
        self.parents.extend(below.iter().map(|path| (*path, root)));
        root
    }

    fn join(&mut self, a: &'a Path, b: &'a Path) {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            self.parents.insert(a, b);
        }
    }
}
