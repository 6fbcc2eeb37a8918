//! Finds a module that a git source names in a clone among the trees of the run.
//!
//! The call's ref is read from a checkout. Where the clone's working tree has the very same code, that *twin* takes the
//! checkout's place, so that the module and its callers are migrated together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::survey::survey;
use crate::api::files::{FILE_LIMIT, way_to};
use crate::api::git_source::GitSource;
use crate::engine::document;
use crate::engine::group::{Group, join_pairs, positions};
use crate::engine::guards::with_deep_stack;
use crate::engine::inspect::inspect;
use crate::engine::sources::{local_source, strings_after};
use crate::pass::Pipeline;
use crate::syntax::Format;
use crate::{Files, Options};

pub(in crate::engine) struct InClone {
    /// The top of the working tree.
    pub top: PathBuf,
    pub source: GitSource,
}

impl InClone {
    pub fn find(files: &dyn Files, source: &str) -> Option<Self> {
        let source = GitSource::parse(source)?;
        Some(Self { top: files.clone_of(&source.repository)?, source })
    }

    /// The module's folder at a ref, and the top of that checkout.
    pub fn at(&self, files: &dyn Files, revision: Option<&str>) -> Option<(PathBuf, PathBuf)> {
        let checkout = files.checkout(&self.top, revision)?;
        let folder =
            files.resolve(&checkout.join(&self.source.subfolder)).filter(|folder| folder.starts_with(&checkout))?;
        Some((folder, checkout))
    }

    /// The module's folder in the working tree, if `is_usable` takes it and it has the same code as `published`.
    pub fn twin(&self, files: &dyn Files, published: &Path, is_usable: impl Fn(&PathBuf) -> bool) -> Option<PathBuf> {
        let twin = files.resolve(&self.top.join(&self.source.subfolder));
        twin.filter(|twin| is_usable(twin) && has_same_code(files, twin, published))
    }

    /// The twin, or else the module at the source's own ref, with the top of that checkout.
    pub fn module(
        &self,
        files: &dyn Files,
        is_usable: impl Fn(&PathBuf) -> bool,
    ) -> Option<(PathBuf, Option<PathBuf>)> {
        let (folder, checkout) = self.at(files, self.source.revision.as_deref())?;
        Some(self.twin(files, &folder, is_usable).map_or((folder, Some(checkout)), |twin| (twin, None)))
    }
}

/// Whether two modules, and all that they call by a path, have the same `.tf` files apart from their line endings.
fn has_same_code(files: &dyn Files, one: &Path, other: &Path) -> bool {
    let code = |folder: &Path| -> BTreeMap<_, Vec<u8>> {
        let listed = files.list(folder).unwrap_or_default().into_iter();
        let own =
            listed.filter(|(path, _)| document::role(path).is_some_and(|role| role.format() == Format::Configuration));
        let text =
            |real: &Path| files.read(real, FILE_LIMIT).unwrap_or_default().into_iter().filter(|byte| *byte != b'\r');
        own.map(|(path, real)| (path.file_name().map(ToOwned::to_owned), text(&real).collect())).collect()
    };
    let (mut pending, mut seen) = (vec![one.to_owned()], BTreeSet::new());
    while let Some(folder) = pending.pop() {
        if !seen.insert(folder.clone()) {
            continue;
        }
        let own = code(&folder);
        if own != files.resolve(&other.join(way_to(one, &folder))).map(|other| code(&other)).unwrap_or_default() {
            return false;
        }
        let sources = own.values().flat_map(|text| strings_after(text, "source"));
        pending.extend(sources.filter_map(|source| local_source(files, &folder, source)));
    }
    true
}

/// Joins each group to those of its twins. A group with a file that cannot be read would hold all the others back, so
/// it stays alone.
pub(crate) fn link(pipeline: &Pipeline, files: &dyn Files, groups: Vec<Group>, options: &Options) -> Vec<Group> {
    if !groups.iter().any(Group::calls_a_clone) {
        return groups;
    }
    let places = positions(&groups);
    let twins_of = |(place, group): (usize, &Group)| {
        let survey = with_deep_stack(|| survey(files, group, options, &|folder| places.contains_key(folder)));
        Vec::from_iter(survey.twins.iter().filter_map(|twin| Some((place, *places.get(twin.as_path())?))))
    };
    let mut pairs: Vec<(usize, usize)> =
        groups.par_iter().enumerate().filter(|(_, group)| group.calls_a_clone).flat_map_iter(twins_of).collect();
    let is_sound =
        |place: &usize| inspect(pipeline, files, &groups[*place], options, |snapshot| snapshot.failures.is_empty());
    let paired = BTreeSet::from_iter(pairs.iter().flat_map(|&(caller, called)| [caller, called]));
    let sound: BTreeSet<usize> = paired.into_par_iter().filter(is_sound).collect();
    pairs.retain(|(caller, called)| sound.contains(caller) && sound.contains(called));
    join_pairs(groups, pairs)
}
