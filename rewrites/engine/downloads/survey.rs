//! Follows a group's calls from each root module, and finds the download or the clone for each call of a module from
//! elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::clones::InClone;
use super::manifest::{self, Manifest};
use crate::engine::document::{self, Document};
use crate::engine::group::Group;
use crate::engine::sources::local_source;
use crate::legacy::sources::with_folder_before_query;
use crate::model::{CalledClone, Outline, Role, Source};
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Node};
use crate::{Access, Files, ModuleRef, Options, Problem};

/// One `module` block, or the `source` of a Terragrunt unit.
pub(super) struct Call {
    pub name: String,
    /// As later releases spell it.
    pub source: String,
    written_source: String,
    /// With the ref that `--module-ref` gives it.
    final_source: String,
    version: String,
    /// An error at the block, still without its message.
    place: Problem,
}

impl Call {
    /// What the call is known by, before and after the rules have respelled its `source`.
    pub fn keys(&self) -> [String; 3] {
        [&self.written_source, &self.source, &self.final_source]
            .map(|source| Outline::download_key(source, &self.version))
    }

    fn new(name: &str, written_source: &str, version: &str, place: Problem, options: &Options) -> Self {
        let source = with_folder_before_query(written_source).unwrap_or_else(|| written_source.into());
        let final_source = ModuleRef::apply(&options.module_refs, &source).unwrap_or_else(|| source.clone());
        Self {
            name: name.into(),
            source,
            written_source: written_source.into(),
            final_source,
            version: version.into(),
            place,
        }
    }

    pub fn problem(&self, message: String) -> Problem {
        Problem { message, ..self.place.clone() }
    }
}

pub(super) struct Download {
    pub caller: PathBuf,
    pub call: Rc<Call>,
    pub folder: PathBuf,
    /// The top of the repository or archive that holds `folder`.
    pub package: PathBuf,
    pub version: String,
}

#[derive(Default)]
pub(super) struct Survey {
    pub downloads: Vec<Download>,
    /// Each downloaded module that a call reaches, with the top of its package.
    pub modules: BTreeMap<PathBuf, PathBuf>,
    /// Those of them that lie in a clone's working tree, and are migrated there.
    pub twins: BTreeSet<PathBuf>,
    /// The calls that name a clone, each with its caller.
    pub clones: Vec<(PathBuf, Rc<Call>, CalledClone)>,
    /// The packages that 0.11 downloaded.
    pub fetched_by_0_11: BTreeSet<PathBuf>,
    /// The calls that have no download, each with the folder to run `terraform get` in.
    pub missing: Vec<(PathBuf, Rc<Call>)>,
}

impl Survey {
    /// The modules in the packages that 0.11 downloaded.
    pub fn modules_of_0_11(&self) -> impl Iterator<Item = &PathBuf> {
        self.modules.iter().filter(|(_, package)| self.fetched_by_0_11.contains(*package)).map(|(module, _)| module)
    }
}

/// `may_be_twin` says whether a folder of a clone's working tree is migrated with the group.
pub(super) fn survey(
    files: &dyn Files,
    group: &Group,
    options: &Options,
    may_be_twin: &dyn Fn(&Path) -> bool,
) -> Survey {
    let mut walk = Walk { files, options, may_be_twin, calls: BTreeMap::new(), survey: Survey::default() };
    let mut called = BTreeSet::new();
    for folder in group.folders() {
        called.extend(walk.calls_in(folder).iter().filter_map(|call| local_source(files, folder, &call.source)));
    }
    // Terragrunt fetches its code itself, so there is nothing to vendor.
    for (unit, source) in group.wrapper_sources.iter().filter(|_| options.vendor.is_none()) {
        let place = Problem { path: unit.clone(), message: String::new(), position: None };
        walk.calls.entry(unit.clone()).or_default().push(Rc::new(Call::new("", source, "", place, options)));
    }
    let is_fetched = |folder: &Path| group.checkouts.iter().any(|checkout| folder.starts_with(checkout));
    for root in group.folders().filter(|folder| !called.contains(*folder) || manifest::exists(files, folder)) {
        if !is_fetched(root) {
            walk.root(root);
        }
    }
    walk.survey
}

struct Walk<'f> {
    files: &'f dyn Files,
    options: &'f Options,
    may_be_twin: &'f dyn Fn(&Path) -> bool,
    calls: BTreeMap<PathBuf, Vec<Rc<Call>>>,
    survey: Survey,
}

impl Walk<'_> {
    fn root(&mut self, root: &Path) {
        let (files, manifest) = (self.files, Manifest::read(self.files, root));
        // A folder, the names of the calls that lead to it, and its package if it was downloaded.
        let mut pending: Vec<(PathBuf, Vec<String>, Option<PathBuf>)> = vec![(root.to_owned(), Vec::new(), None)];
        let mut seen = BTreeSet::new();
        while let Some((caller, names, package)) = pending.pop() {
            if !seen.insert(caller.clone()) {
                continue;
            }
            self.survey.modules.extend(package.clone().map(|package| (caller.clone(), package)));
            for call in self.calls_in(&caller) {
                let names = [&names[..], std::slice::from_ref(&call.name)].concat();
                if let Some(callee) = local_source(files, &caller, &call.source) {
                    let package = package.clone().filter(|package| callee.starts_with(package));
                    let is_twin = package.is_some() && self.survey.twins.contains(&caller);
                    self.survey.twins.extend(is_twin.then(|| callee.clone()));
                    pending.push((callee, names, package));
                    continue;
                }
                let record = manifest.find(&names, &call.final_source, &call.version);
                let downloaded = record.and_then(|record| files.resolve(&record.folder(root)));
                // `file::PATH` is recorded as a link, which may lead back into the tree.
                if downloaded
                    .as_ref()
                    .is_some_and(|folder| files.access(folder) == Access::Writable && !is_cached(folder))
                {
                    continue;
                }
                let downloaded = downloaded.map(|folder| (folder.clone(), package_of(&folder, &call.source)));
                let is_from_0_11 = record.is_some_and(|record| record.is_from_0_11());
                self.survey
                    .fetched_by_0_11
                    .extend(downloaded.iter().filter(|_| is_from_0_11).map(|(_, top)| top.clone()));
                match self.with_clone(&caller, &call, downloaded) {
                    Some((folder, package)) => {
                        pending.push((folder.clone(), names, Some(package.clone())));
                        let version = record.map(|record| record.version.clone()).unwrap_or_default();
                        self.survey.downloads.push(Download { caller: caller.clone(), call, folder, package, version });
                    }
                    None if call.source.starts_with(['.', '/']) => {}
                    None => self.survey.missing.push((root.to_owned(), call)),
                }
            }
        }
    }

    /// The module's folder and its package, once a clone has been asked too. A download is what was really applied.
    fn with_clone(
        &mut self,
        caller: &Path,
        call: &Rc<Call>,
        downloaded: Option<(PathBuf, PathBuf)>,
    ) -> Option<(PathBuf, PathBuf)> {
        let files = self.files;
        let Some(clone) = InClone::find(files, &call.final_source) else { return downloaded };
        let revision = clone.source.revision.as_deref();
        let published = downloaded.or_else(|| clone.at(files, revision));
        let is_missing = published.is_none() && files.checkout(&clone.top, revision).is_none();
        let missing_revision = is_missing.then(|| revision.unwrap_or("HEAD").to_owned());
        self.survey.clones.push((
            caller.to_owned(),
            call.clone(),
            CalledClone { top: clone.top.clone(), missing_revision },
        ));
        // `--module-ref` may name a tag that is yet to be made from this run's result.
        let at_old_ref = || clone.at(files, InClone::find(files, &call.source)?.source.revision.as_deref());
        let (folder, package) = published.or_else(|| is_missing.then(at_old_ref)?)?;
        let twin = clone.twin(files, &folder, |twin| (self.may_be_twin)(twin));
        self.survey.twins.extend(twin.clone());
        Some(twin.map_or((folder, package), |twin| (twin, clone.top)))
    }

    fn calls_in(&mut self, folder: &Path) -> Vec<Rc<Call>> {
        let (files, options) = (self.files, self.options);
        let calls = self.calls.entry(folder.to_owned()).or_insert_with(|| {
            let calls = configuration(files, folder).into_iter().flat_map(|document| {
                let blocks = document.tree.root(0).children().filter(|item| item.block_kind() == BlockKind::Module);
                Vec::from_iter(blocks.filter_map(|block| call(&document, block, options)))
            });
            calls.map(Rc::new).collect()
        });
        calls.clone()
    }
}

fn is_cached(folder: &Path) -> bool {
    folder.iter().any(|name| name == ".terraform")
}

/// The top of the download that holds a module.
fn package_of(folder: &Path, source: &str) -> PathBuf {
    let depth = Source::new(source).subfolder.split('/').filter(|part| !matches!(*part, "" | ".")).count();
    folder.ancestors().nth(depth).unwrap_or(folder).to_owned()
}

fn call(document: &Document, block: Node<'_>, options: &Options) -> Option<Call> {
    let (source, version) = (block.argument("source")?.literal()?, block.argument("version").and_then(Node::literal));
    let place = document.problem(block.start(), String::new());
    Some(Call::new(block.first_label()?, &source, &version.unwrap_or_default(), place, options))
}

/// The `.tf` files of a folder that can be read. Loading reports the others.
pub(super) fn configuration(files: &dyn Files, folder: &Path) -> Vec<Document> {
    let mut listed = files.list(folder).unwrap_or_default();
    listed.sort();
    let read = |(path, real): &(PathBuf, PathBuf)| {
        let role: Role = document::role(path).filter(|role| role.format() == Format::Configuration)?;
        Document::read(files, real, role, 0).ok()
    };
    listed.iter().filter_map(read).collect()
}
