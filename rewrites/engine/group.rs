//! The modules that are migrated together, and how two groups become one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{CalledClone, Download, Flaw};
use crate::scripts::Tooling;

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

/// What loading has to know of a group's downloads.
#[derive(Clone, Debug, Default)]
pub(super) struct Downloads {
    /// For the folder of a caller, each key of `Outline::sources` that leads to a download, and the download's folder.
    pub calls: BTreeMap<PathBuf, Vec<(String, PathBuf)>>,
    pub modules: BTreeMap<PathBuf, Download>,
    pub flaws: BTreeMap<PathBuf, Vec<Flaw>>,
    /// For the folder of a caller, each key that names a clone.
    pub clones: BTreeMap<PathBuf, Vec<(String, CalledClone)>>,
    /// Those of the modules that 0.11 downloaded.
    pub fetched_by_0_11: BTreeSet<PathBuf>,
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

pub(super) struct DisjointSets<T> {
    parents: FxHashMap<T, T>,
}

impl<T> Default for DisjointSets<T> {
    fn default() -> Self {
        Self { parents: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + std::hash::Hash> DisjointSets<T> {
    pub fn find(&mut self, item: T) -> T {
        let chain: Vec<T> = std::iter::successors(Some(item), |item| self.parents.get(item).copied()).collect();
        let (root, below) = chain.split_last().map_or((item, &[][..]), |(root, below)| (*root, below));
        self.parents.extend(below.iter().map(|item| (*item, root)));
        root
    }

    pub fn join(&mut self, a: T, b: T) {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            self.parents.insert(a, b);
        }
    }
}
