//! Sorts folders into groups that can be migrated independently, so that memory follows the
//! largest group. It only glances at the text. A call that it imagines makes a group larger. One that
//! it misses is found on loading, and edits that cross it become findings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::document;
use crate::Files;
use crate::files::FILE_LIMIT;
use crate::model::Role;
use crate::model::version::Constraint;
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Node};

/// How many folders up a tfvars file that lies in no module looks for the modules that it is for.
const VALUES_REACH: usize = 4;

/// Modules that call each other or share files.
#[derive(Debug)]
pub struct Group {
    /// Each module's folder, with the tfvars files from elsewhere that are for it.
    pub(super) members: Vec<(PathBuf, Vec<PathBuf>)>,
    /// The tfvars files that are migrated with a module elsewhere.
    pub(super) adopted: Vec<PathBuf>,
    pub(super) newer_nearby: bool,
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
    values: Vec<PathBuf>,
    variables: OnceLock<FxHashSet<String>>,
}

/// Groups the modules in these folders, which must be resolved paths. The order is fixed.
pub fn group(files: &dyn Files, folders: &[PathBuf]) -> Vec<Group> {
    let glances: BTreeMap<&Path, Glance> =
        folders.par_iter().map(|folder| (folder.as_path(), glance(files, folder))).collect();
    let called: FxHashSet<&Path> = glances.values().flat_map(|glance| &glance.calls).map(PathBuf::as_path).collect();
    let mut sets = DisjointSets::default();
    let mut extra: FxHashMap<&Path, Vec<PathBuf>> = FxHashMap::default();
    let mut adopted: FxHashMap<&Path, Vec<PathBuf>> = FxHashMap::default();
    for (&folder, glance) in &glances {
        for tie in glance.ties.iter().chain(glance.calls.iter().filter(|call| glances.contains_key(call.as_path()))) {
            sets.join(folder, tie);
        }
        for file in glance.values.iter().filter(|_| !glance.is_module) {
            for module in modules_for(files, file, &glances, &called) {
                sets.join(folder, module);
                extra.entry(module).or_default().push(file.clone());
                adopted.entry(folder).or_default().push(file.clone());
            }
        }
    }
    // For each tree, how many more of its modules declare a newer release than do not.
    let mut leads: FxHashMap<&Path, isize> = FxHashMap::default();
    for (folder, glance) in glances.iter().filter(|(_, glance)| glance.is_module) {
        *leads.entry(files.root(folder)).or_default() += if glance.declares_newer { 1 } else { -1 };
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut places = FxHashMap::default();
    for &folder in glances.keys() {
        let place = *places.entry(sets.find(folder)).or_insert(groups.len());
        if place == groups.len() {
            let newer_nearby = leads.get(files.root(folder)).is_some_and(|lead| *lead >= 0);
            groups.push(Group { members: Vec::new(), adopted: Vec::new(), newer_nearby });
        }
        groups[place].members.push((folder.to_owned(), extra.remove(folder).unwrap_or_default()));
        groups[place].adopted.extend(adopted.remove(folder).unwrap_or_default());
    }
    groups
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
        glance.declares_newer |=
            strings_after(&text, "required_version").any(|text| Constraint::parse(text).excludes_0_11());
    }
    glance.calls = sources.iter().filter_map(|source| local_source(files, folder, source)).collect();
    glance
}

/// The folder that a module's `source` names. 0.11 needed no `./` before one.
pub(super) fn local_source(files: &dyn Files, folder: &Path, source: &str) -> Option<PathBuf> {
    let is_remote = source.is_empty() || source.contains("::") || source.contains("://") || source.contains("${");
    if is_remote { None } else { files.resolve(&folder.join(source)) }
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

/// The module above a stray tfvars file, or else the nearest uncalled modules that declare all that it sets.
fn modules_for<'g>(
    files: &dyn Files,
    file: &'g Path,
    glances: &BTreeMap<&'g Path, Glance>,
    called: &FxHashSet<&Path>,
) -> Vec<&'g Path> {
    let names = names_in(files, file, Role::OtherValues, |item| Some(item.name()));
    for above in file.ancestors().skip(2).take(VALUES_REACH).take_while(|above| above.starts_with(files.root(file))) {
        let below = glances.range::<&Path, _>(above..).take_while(|(folder, _)| folder.starts_with(above));
        let fitting = below.filter(|(folder, glance)| {
            let declared = || glance.variables.get_or_init(|| variables_of(files, folder));
            glance.is_module
                && !called.contains(**folder)
                && if **folder == above {
                    !names.is_disjoint(declared())
                } else {
                    !names.is_empty() && names.is_subset(declared())
                }
        });
        let fitting: Vec<&Path> = fitting.map(|(folder, _)| *folder).collect();
        if !fitting.is_empty() {
            return fitting;
        }
    }
    Vec::new()
}

fn variables_of(files: &dyn Files, folder: &Path) -> FxHashSet<String> {
    let listed = files.list(folder).unwrap_or_default();
    let primary = listed.iter().filter(|(path, _)| document::role(path) == Some(Role::Primary));
    primary
        .flat_map(|(_, real)| {
            names_in(files, real, Role::Primary, |item| {
                item.first_label().filter(|_| item.block_kind() == BlockKind::Variable)
            })
        })
        .collect()
}

fn names_in(files: &dyn Files, file: &Path, role: Role, name: fn(Node<'_>) -> Option<&str>) -> FxHashSet<String> {
    let Ok(document) = document::Document::read(files, file, role, 0) else { return FxHashSet::default() };
    document.tree.root(0).children().filter_map(name).map(str::to_owned).collect()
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
