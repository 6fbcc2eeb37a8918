//! Reads a group's modules, and any that they call, into a workspace.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::document::{self, Document};
use super::group::Group;
use super::plugins;
use super::sources::local_source;
use super::unreadable::{Cause, Unreadable};
use super::workspace::{Unit, Workspace};
use crate::analysis::{Dialect, DialectFacts};
use crate::legacy::respelled;
use crate::model::{Outline, Role, Unread};
use crate::pass::{Pipeline, Progress, Wrapper};
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Kind, Node};
use crate::{Access, Files, Options, Origin, Problem, Target};

pub(super) fn load(pipeline: &Pipeline, files: &dyn Files, group: &Group, options: &Options) -> Workspace {
    let mut loader = Loader {
        wrapper: pipeline.wrapper,
        files,
        group,
        workspace: Workspace::default(),
        by_path: FxHashMap::default(),
        failures: Vec::new(),
        unparsed_values: Vec::new(),
    };
    let mut folders: Vec<PathBuf> = group.folders().map(Path::to_owned).collect();
    let mut ids: FxHashMap<PathBuf, usize> = folders.iter().cloned().zip(0..).collect();
    while let Some(folder) = folders.get(loader.workspace.units.len()).cloned() {
        let id = loader.module(&folder, options);
        let local = loader.sources(id).into_iter().filter_map(|source| {
            let is_module = |callee: &PathBuf| {
                ids.contains_key(callee)
                    || files
                        .list(callee)
                        .is_ok_and(|listed| listed.iter().any(|(path, _)| document::role(path).is_some()))
            };
            Some((Outline::source_key(&source).to_owned(), local_source(files, &folder, &source).filter(is_module)?))
        });
        let downloaded = group.downloads.calls.get(&folder).into_iter().flatten().cloned();
        for (key, callee) in Vec::from_iter(downloaded.chain(local)) {
            let callee = *ids.entry(callee).or_insert_with_key(|callee| {
                folders.push(callee.clone());
                folders.len() - 1
            });
            loader.workspace.units[id].outline.sources.insert(key, callee);
        }
    }
    let Loader { mut workspace, failures, unparsed_values, .. } = loader;
    for (module, problem) in failures {
        workspace.freeze(module, problem);
    }
    workspace.settle_dialects(pipeline.wrapper, group, options);
    // Values for 0.11 have to be migrated with their module. In newer code such a file is a sample, which needs nothing.
    for (module, problem) in unparsed_values {
        if workspace.units[module].facts.dialect != Dialect::New {
            workspace.freeze(module, problem);
        }
    }
    workspace
}

struct Loader<'a> {
    wrapper: &'a dyn Wrapper,
    files: &'a dyn Files,
    group: &'a Group,
    workspace: Workspace,
    by_path: FxHashMap<PathBuf, usize>,
    failures: Vec<(usize, Problem)>,
    /// The tfvars files that do not parse, and that Terraform loads only if `-var-file` names them.
    unparsed_values: Vec<(usize, Problem)>,
}

impl Loader<'_> {
    fn module(&mut self, folder: &Path, options: &Options) -> usize {
        let id = self.workspace.units.len();
        let member = self.group.members.get(id);
        let mut listed = self.files.list(folder).unwrap_or_else(|error| {
            let message = format!("cannot read this folder: {error}");
            self.failures.push((id, Problem { path: folder.to_owned(), message, position: None }));
            Vec::new()
        });
        let named =
            |wanted: fn(&str) -> bool| listed.iter().filter_map(|(path, _)| path.file_name()?.to_str()).any(wanted);
        let mut outline = Outline {
            folder: folder.to_owned(),
            has_local_state: named(|name| name == "terraform.tfstate")
                || self.files.resolve(&folder.join("terraform.tfstate.d")).is_some(),
            installed_providers: plugins::installed(self.files, folder),
            backend_settings: super::backend_settings::read(self.files, &listed),
            download: self.group.downloads.modules.get(folder).cloned(),
            flaws: self.group.downloads.flaws.get(folder).cloned().unwrap_or_default(),
            clones: self.group.downloads.clones.get(folder).into_iter().flatten().cloned().collect(),
            wrapper_source: self.group.wrapper_sources.get(folder).cloned(),
            tooling: self.group.tooling.get(folder).cloned().unwrap_or_default(),
            is_fetched_by_0_11: self.group.downloads.fetched_by_0_11.contains(folder),
            has_lock_file: named(|name| name == ".terraform.lock.hcl"),
            states: options.states.get(folder).cloned().unwrap_or_default(),
            ..Outline::default()
        };
        // A link to values that git ignores often leads nowhere, and then there are none to migrate.
        let is_absent = |path: &Path| {
            document::role(path).is_some_and(|role| role.format() == Format::Values)
                && self.files.resolve(path).is_none()
        };
        listed.retain(|(path, _)| !self.group.adopted.contains(path) && !is_absent(path));
        let replaces_another = |path: &Path| {
            document::replaced_by(path).is_some_and(|other| listed.iter().any(|(path, _)| *path == other))
        };
        outline.replacing_files =
            listed.iter().map(|(path, _)| path.clone()).filter(|path| replaces_another(path)).collect();
        listed.retain(|(path, _)| !outline.replacing_files.contains(path));
        // No release before 1.6 has tests, and nobody runs those of a download.
        let has_tests = options.target == Target::V1 && member.is_some() && outline.download.is_none();
        let tests = if has_tests { self.tests_of(folder, &listed) } else { Vec::new() };
        let own = listed.into_iter().filter_map(|(path, real)| Some((document::role(&path)?, path, real)));
        let own = own.chain(tests.into_iter().map(|(path, real)| (Role::Test, path, real)));
        let extra =
            member.into_iter().flat_map(|(_, extra)| extra).map(|path| (Role::OtherValues, path.clone(), path.clone()));
        let mut wanted: Vec<(Role, PathBuf, PathBuf)> = own.chain(extra).collect();
        // `terraform.tfvars` is loaded before the other automatic files.
        wanted.sort_by_cached_key(|(role, path, _)| (*role, !path.ends_with("terraform.tfvars"), path.clone()));
        let is_module = wanted.first().is_some_and(|(role, ..)| role.format() == Format::Configuration);
        let mut documents = Vec::new();
        for (role, path, real) in &wanted {
            let role = if options.fragment && holds_values(self.files, real) { Role::AutomaticValues } else { *role };
            match self.document(id, role, path, real, options) {
                Ok(document) => documents.extend(document),
                // The user has asked to pass over it.
                Err(_) if self.files.access(path) == Access::Excluded => {}
                // The call of a download that is only read gets a finding instead.
                Err(_) if member.is_none() && outline.download.is_some() => {}
                Err(Unreadable { cause: Cause::Unread(why), .. })
                    if (is_module || why == Unread::Template) && role.format() == Format::Values =>
                {
                    outline.unread_values.push((path.to_path_buf(), why))
                }
                Err(Unreadable { problem, cause: Cause::Syntax }) if role == Role::OtherValues && is_module => {
                    self.unparsed_values.push((id, problem))
                }
                Err(Unreadable { problem, .. }) => self.failures.push((id, problem)),
            }
        }
        let is_writable = documents.iter().any(|&document| !self.workspace.documents[document].is_locked());
        if member.is_some() && is_writable && is_module && !options.fragment {
            documents.extend(self.settings_document(
                id,
                folder,
                &Vec::from_iter(wanted.into_iter().map(|(_, path, _)| path)),
                &documents,
            ));
        }
        let generating = self.group.wrapper_files.get(folder).into_iter().flatten();
        let generated = Vec::from_iter(generating.filter_map(|file| self.generated_document(id, file)));
        let values_start = documents.iter().position(|&id| self.workspace.documents[id].role != Role::Primary);
        let at = values_start.unwrap_or(documents.len());
        documents.splice(at..at, generated);
        for &document in documents.iter().filter(|_| outline.download.is_some()) {
            self.workspace.documents[document].first_edits = Some(Vec::new());
        }
        let is_frozen = member.is_none();
        self.workspace.units.push(Unit {
            outline,
            facts: DialectFacts::default(),
            progress: Progress::default(),
            documents,
            is_frozen,
        });
        id
    }

    /// The test files beside a module's own, which are `listed`, and those in its `tests` folder.
    fn tests_of(&self, folder: &Path, listed: &[(PathBuf, PathBuf)]) -> Vec<(PathBuf, PathBuf)> {
        let is_code = |(path, _): &(PathBuf, PathBuf)| document::role(path) == Some(Role::Primary);
        if folder.ends_with("tests") || !listed.iter().any(is_code) {
            return Vec::new();
        }
        let below = self.files.list(&folder.join("tests")).unwrap_or_default();
        listed.iter().cloned().chain(below).filter(|(path, _)| document::is_test(path)).collect()
    }

    /// Gives no document if the module has the same file under two names.
    fn document(
        &mut self,
        module: usize,
        role: Role,
        path: &Path,
        real: &Path,
        options: &Options,
    ) -> Result<Option<usize>, Unreadable> {
        let documents = &mut self.workspace.documents;
        let is_held = |document: &Document| {
            role.format() == Format::Values
                && self.wrapper.keeps_its_settings(document.tree.root(0), path, self.files, options)
        };
        if let Some(&id) = self.by_path.get(real) {
            let is_new_owner = documents[id].owners.last() != Some(&module);
            documents[id].owners.extend(is_new_owner.then_some(module));
            documents[id].is_held |= is_held(&documents[id]);
            return Ok(is_new_owner.then_some(id));
        }
        let is_member = module < self.group.members.len();
        let access = match self.files.access(path) {
            Access::Writable if !is_member => Access::Excluded,
            Access::Writable if path != real => self.files.access(real),
            access => access,
        };
        let mut document = Document::read(self.files, real, role, documents.len())?;
        (document.access, document.owners) = (access, vec![module]);
        document.is_held = is_held(&document);
        // An earlier run respelled these values as it moved the settings, though their module may still be 0.11's.
        let was_respelled = || options.from == Origin::Auto && self.wrapper.has_lost_its_settings(real, self.files);
        if role.format() == Format::Values && (was_respelled() || respelled::is_marked(&document.tree)) {
            document.read_as_newer();
        }
        self.by_path.insert(real.to_owned(), documents.len());
        documents.push(document);
        Ok(Some(documents.len() - 1))
    }

    /// The code that a wrapper's file adds to a module. It is only read, and left out if it does not parse.
    fn generated_document(&mut self, module: usize, file: &Path) -> Option<usize> {
        let documents = &mut self.workspace.documents;
        if !self.by_path.contains_key(file) {
            let code = |text: &str| self.wrapper.generated_code(text);
            documents.push(Document::generated(self.files, file, documents.len(), code)?);
            self.by_path.insert(file.to_owned(), documents.len() - 1);
        }
        let id = self.by_path[file];
        documents[id].owners.push(module);
        Some(id)
    }

    /// An empty `versions.tf`, unless the module has one of its own. It is made only if a pass fills it.
    /// `Versions.tf` counts as that name, since macOS and Windows cannot hold both.
    fn settings_document(&mut self, module: usize, folder: &Path, listed: &[PathBuf], own: &[usize]) -> Option<usize> {
        let documents = &mut self.workspace.documents;
        let names =
            std::iter::once("versions.tf".to_owned()).chain((2..).map(|number| format!("versions_{number}.tf")));
        for path in names.map(|name| folder.join(name)) {
            let Some(existing) = listed
                .iter()
                .find(|other| other.as_os_str().eq_ignore_ascii_case(&path))
                .cloned()
                .or_else(|| self.files.resolve(&path).map(|_| path.clone()))
            else {
                (self.files.access(&path) == Access::Writable).then_some(())?;
                let mut document = Document::empty(path, documents.len());
                document.owners.push(module);
                document.endings.mostly_crlf = own.iter().any(|&id| documents[id].endings.mostly_crlf);
                documents.push(document);
                return Some(documents.len() - 1);
            };
            if own.iter().any(|&id| documents[id].path == existing && !documents[id].is_locked()) {
                break;
            }
        }
        None
    }

    fn sources(&self, module: usize) -> Vec<String> {
        let documents = self.workspace.units[module].documents.iter().map(|&id| &self.workspace.documents[id]);
        let calls = documents
            .flat_map(|document| document.tree.root(module).children())
            .filter(|item| item.block_kind() == BlockKind::Module);
        calls.filter_map(|call| call.argument("source").and_then(Node::literal)).map(Into::into).collect()
    }
}

/// Whether a file with no telling name, as on standard input, is a tfvars file: it sets something and has no block.
fn holds_values(files: &dyn Files, file: &Path) -> bool {
    let is_block = |item: Node<'_>| {
        let may_be_body = item.value().is_braces() || item.value().is(Kind::Tuple);
        item.first_label().is_some() || item.is_named("atlas") || (item.block_kind() != BlockKind::Other && may_be_body)
    };
    Document::read(files, file, Role::OtherValues, 0).is_ok_and(|document| {
        let root = document.tree.root(0);
        !root.is_childless() && !root.children().any(is_block)
    })
}
