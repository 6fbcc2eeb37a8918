//! Follows a group's calls from each root module, and finds the download for each call of a module from elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::manifest::{self, Manifest};
use crate::engine::document::{self, Document};
use crate::engine::group::{Group, local_source};
use crate::legacy::sources::with_folder_before_query;
use crate::model::{Outline, Role, Source};
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Node};
use crate::{Access, Files, Problem};

/// One `module` block.
pub(super) struct Call {
    pub name: String,
    /// As later releases spell it.
    pub source: String,
    written_source: String,
    version: String,
    /// An error at the block, still without its message.
    place: Problem,
}

impl Call {
    /// What the call is known by, before and after `module-sources` has respelled its `source`.
    pub fn keys(&self) -> [String; 2] {
        [&self.written_source, &self.source].map(|source| Outline::download_key(source, &self.version))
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

pub(super) fn survey(files: &dyn Files, group: &Group) -> Survey {
    let mut walk = Walk { files, calls: BTreeMap::new(), survey: Survey::default() };
    let mut called = BTreeSet::new();
    for folder in group.folders() {
        called.extend(walk.calls_in(folder).iter().filter_map(|call| local_source(files, folder, &call.source)));
    }
    for root in group.folders().filter(|folder| !called.contains(*folder) || manifest::exists(files, folder)) {
        walk.root(root);
    }
    walk.survey
}

struct Walk<'f> {
    files: &'f dyn Files,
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
                    pending.push((callee, names, package));
                    continue;
                }
                let record = manifest.find(&names, &call.source, &call.version);
                match record.and_then(|record| Some((record, files.resolve(&record.folder(root))?))) {
                    // `file::PATH` is recorded as a link, which may lead back into the tree.
                    Some((_, folder)) if files.access(&folder) == Access::Writable && !is_cached(&folder) => {}
                    Some((record, folder)) => {
                        let depth = Source::new(&call.source)
                            .subfolder
                            .split('/')
                            .filter(|part| !matches!(*part, "" | "."))
                            .count();
                        let package = folder.ancestors().nth(depth).unwrap_or(&folder).to_owned();
                        self.survey.fetched_by_0_11.extend(record.is_from_0_11().then(|| package.clone()));
                        pending.push((folder.clone(), names, Some(package.clone())));
                        let (caller, version) = (caller.clone(), record.version.clone());
                        self.survey.downloads.push(Download { caller, call, folder, package, version });
                    }
                    None if call.source.starts_with(['.', '/']) => {}
                    None => self.survey.missing.push((root.to_owned(), call)),
                }
            }
        }
    }

    fn calls_in(&mut self, folder: &Path) -> Vec<Rc<Call>> {
        let files = self.files;
        let calls = self.calls.entry(folder.to_owned()).or_insert_with(|| {
            let calls = configuration(files, folder).into_iter().flat_map(|document| {
                let blocks = document.tree.root(0).children().filter(|item| item.block_kind() == BlockKind::Module);
                Vec::from_iter(blocks.filter_map(|block| call(&document, block)))
            });
            calls.map(Rc::new).collect()
        });
        calls.clone()
    }
}

fn is_cached(folder: &Path) -> bool {
    folder.iter().any(|name| name == ".terraform")
}

fn call(document: &Document, block: Node<'_>) -> Option<Call> {
    let written_source: String = block.argument("source")?.literal()?.into();
    Some(Call {
        name: block.first_label()?.into(),
        source: with_folder_before_query(&written_source).unwrap_or_else(|| written_source.clone()),
        written_source,
        version: block.argument("version").and_then(Node::literal).unwrap_or_default().into(),
        place: document.problem(block.start(), String::new()),
    })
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
