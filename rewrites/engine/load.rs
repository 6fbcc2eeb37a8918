//! Reads a group's modules, and any that they call, and settles each one's dialect.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::document::{self, Document};
use super::group::{Group, local_source};
use crate::analysis::{Analysis, Brackets, Dialect, DialectFacts, dialect};
use crate::model::{File, Model, Module, Outline, Role};
use crate::pass::{Pipeline, Progress};
use crate::syntax::views::BlockKind;
use crate::syntax::{Format, Grammar, Node};
use crate::{Access, Files, Options, Origin, Problem};

/// One module, as the engine keeps it between stages.
pub(super) struct Unit {
    pub outline: Outline,
    pub facts: DialectFacts,
    pub progress: Progress,
    /// In the order that Terraform loads them.
    documents: Vec<usize>,
    /// It is only read, for what it declares.
    pub is_frozen: bool,
}

#[derive(Default)]
pub(super) struct Workspace {
    pub documents: Vec<Document>,
    pub units: Vec<Unit>,
    /// The modules that are left alone, and why.
    pub failures: Vec<(usize, Problem)>,
}

pub(super) fn load(pipeline: &Pipeline, files: &dyn Files, group: &Group, options: &Options) -> Workspace {
    let mut loader = Loader {
        pipeline,
        files,
        group,
        workspace: Workspace::default(),
        by_path: FxHashMap::default(),
        failures: Vec::new(),
    };
    let mut folders: Vec<PathBuf> = group.folders().map(Path::to_owned).collect();
    let mut ids: FxHashMap<PathBuf, usize> = folders.iter().cloned().zip(0..).collect();
    while let Some(folder) = folders.get(loader.workspace.units.len()).cloned() {
        let id = loader.module(&folder, options);
        for source in loader.sources(id) {
            let is_module = |callee: &PathBuf| {
                ids.contains_key(callee)
                    || files
                        .list(callee)
                        .is_ok_and(|listed| listed.iter().any(|(path, _)| document::role(path).is_some()))
            };
            let Some(callee) = local_source(files, &folder, &source).filter(is_module) else { continue };
            let callee = *ids.entry(callee).or_insert_with_key(|callee| {
                folders.push(callee.clone());
                folders.len() - 1
            });
            loader.workspace.units[id].outline.sources.insert(Outline::source_key(&source).into(), callee);
        }
    }
    let Loader { mut workspace, failures, .. } = loader;
    for (module, problem) in failures {
        workspace.freeze(module, problem);
    }
    workspace.settle_dialects(group, options);
    workspace
}

struct Loader<'a> {
    pipeline: &'a Pipeline,
    files: &'a dyn Files,
    group: &'a Group,
    workspace: Workspace,
    by_path: FxHashMap<PathBuf, usize>,
    failures: Vec<(usize, Problem)>,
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
        let outline = Outline {
            folder: folder.to_owned(),
            has_readme: named(|name| name.get(..6).is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))),
            has_lock_file: named(|name| name == ".terraform.lock.hcl"),
            ..Outline::default()
        };
        // A link to values that git ignores often leads nowhere, and then there are none to migrate.
        let is_absent = |path: &Path| {
            document::role(path).is_some_and(|role| role.format() == Format::Values)
                && self.files.resolve(path).is_none()
        };
        listed.retain(|(path, _)| !self.group.adopted.contains(path) && !is_absent(path));
        let own = listed.into_iter().filter_map(|(path, real)| Some((document::role(&path)?, path, real)));
        let extra =
            member.into_iter().flat_map(|(_, extra)| extra).map(|path| (Role::OtherValues, path.clone(), path.clone()));
        let mut wanted: Vec<(Role, PathBuf, PathBuf)> = own.chain(extra).collect();
        // `terraform.tfvars` is loaded before the other automatic files.
        wanted.sort_by_cached_key(|(role, path, _)| (*role, !path.ends_with("terraform.tfvars"), path.clone()));
        let mut documents: Vec<usize> =
            wanted.iter().filter_map(|(role, path, real)| self.document(id, *role, path, real)).collect();
        let is_writable = documents.iter().any(|&document| !self.workspace.documents[document].is_locked());
        let is_module = wanted.first().is_some_and(|(role, ..)| role.format() == Format::Configuration);
        if member.is_some() && is_writable && is_module && !options.fragment {
            documents.extend(self.settings_document(id, folder, &documents));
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

    fn document(&mut self, module: usize, role: Role, path: &Path, real: &Path) -> Option<usize> {
        let documents = &mut self.workspace.documents;
        if let Some(&id) = self.by_path.get(real) {
            let is_new_owner = !documents[id].owners.contains(&module);
            documents[id].owners.extend(is_new_owner.then_some(module));
            return is_new_owner.then_some(id);
        }
        let is_member = module < self.group.members.len();
        let access = match self.files.access(path) {
            Access::Writable if !is_member => Access::Excluded,
            Access::Writable if path != real => self.files.access(real),
            access => access,
        };
        match Document::read(self.files, real, role, documents.len()) {
            Ok(mut document) => {
                (document.access, document.owners) = (access, vec![module]);
                document.is_held =
                    role.format() == Format::Values && (self.pipeline.leaves_alone)(document.tree.root(0));
                self.by_path.insert(real.to_owned(), documents.len());
                documents.push(document);
                Some(documents.len() - 1)
            }
            Err(problem) => {
                self.failures.extend((is_member && access != Access::Excluded).then_some((module, problem)));
                None
            }
        }
    }

    /// An empty `versions.tf`, unless the module has one of its own. It is made only if a pass fills it.
    fn settings_document(&mut self, module: usize, folder: &Path, own: &[usize]) -> Option<usize> {
        let documents = &mut self.workspace.documents;
        let names =
            std::iter::once("versions.tf".to_owned()).chain((2..).map(|number| format!("versions_{number}.tf")));
        for path in names.map(|name| folder.join(name)) {
            if self.files.resolve(&path).is_none() {
                (self.files.access(&path) == Access::Writable).then_some(())?;
                let mut document = Document::empty(path, documents.len());
                document.owners.push(module);
                document.endings.mostly_crlf = own.iter().any(|&id| documents[id].endings.mostly_crlf);
                documents.push(document);
                return Some(documents.len() - 1);
            }
            if own.iter().any(|&id| documents[id].path == path && !documents[id].is_locked()) {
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

impl Workspace {
    pub fn analysis<'a>(&'a self, options: &'a Options, brackets: Brackets) -> Analysis<'a> {
        let modules = self.units.iter().enumerate().map(|(id, unit)| {
            let files = unit.documents.iter().map(|&document| &self.documents[document]).map(|document| File {
                root: document.tree.root(id),
                path: &document.path,
                role: document.role,
                is_json: document.is_json(),
                is_locked: document.is_locked(),
                owners: &document.owners,
            });
            (&unit.outline, files.collect())
        });
        Analysis::new(
            Model::new(modules),
            self.units.iter().map(|unit| &unit.facts).collect(),
            &options.schemas,
            brackets,
        )
    }

    /// Leaves a module alone, and with it those that share a file with it.
    pub fn freeze(&mut self, module: usize, problem: Problem) {
        self.failures.push((module, problem));
        let mut pending = vec![module];
        while let Some(id) = pending.pop() {
            self.units[id].is_frozen = true;
            for document in self.units[id].documents.clone() {
                let document = &mut self.documents[document];
                let was_locked = std::mem::replace(&mut document.is_held, true) || document.access != Access::Writable;
                // A stray tfvars file was only guessed to belong here, and holds no other module back.
                let binds = !was_locked && document.role.format() == Format::Configuration;
                for &owner in document.owners.iter().filter(|_| binds) {
                    if !std::mem::replace(&mut self.units[owner].is_frozen, true) {
                        let name = document.path.file_name().unwrap_or_default().display();
                        let message = format!("this module shares {name} with one that cannot be migrated");
                        self.failures.push((
                            owner,
                            Problem { path: self.units[owner].outline.folder.clone(), message, position: None },
                        ));
                        pending.push(owner);
                    }
                }
            }
        }
    }

    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = self.failures.into_iter().map(|(_, problem)| problem).collect();
        problems.sort_by(|a, b| (&a.path, &a.message).cmp(&(&b.path, &b.message)));
        problems.dedup_by(|a, b| a.path == b.path && a.message == b.message);
        problems
    }

    fn settle_dialects(&mut self, group: &Group, options: &Options) {
        let dialects = match options.from {
            Origin::Auto => dialect::detect(&self.analysis(options, Brackets::Splice), group.newer_nearby),
            Origin::V0_11 => vec![Dialect::Old; self.units.len()],
            Origin::V0_12 => vec![Dialect::New; self.units.len()],
        };
        for (unit, dialect) in self.units.iter_mut().zip(dialects) {
            // Values with no module have nowhere to record that they were migrated.
            let is_module = unit.documents.iter().any(|&id| self.documents[id].role.format() == Format::Configuration);
            unit.facts.dialect = if is_module || options.fragment { dialect } else { Dialect::New };
        }
        self.weigh_mixed_modules(options);
        for document in &mut self.documents {
            let mut dialects = document.owners.iter().map(|&owner| self.units[owner].facts.dialect);
            if document.first_grammar == Grammar::Legacy
                && dialects.any(|dialect| matches!(dialect, Dialect::New | Dialect::Unclear))
            {
                // What only 0.11 can read stays read that way.
                let _ = document.parse(Grammar::Modern);
            }
        }
    }

    fn weigh_mixed_modules(&mut self, options: &Options) {
        if self.units.iter().all(|unit| matches!(unit.facts.dialect, Dialect::Old | Dialect::New)) {
            return;
        }
        let weigh = |module: &Module<'_>| (dialect::newer_arguments(module), dialect::is_mostly_new(module));
        let weights: Vec<_> = self.analysis(options, Brackets::Splice).model.modules.iter().map(weigh).collect();
        for (unit, weight) in self.units.iter_mut().zip(weights) {
            (unit.facts.newer_arguments, unit.facts.is_mostly_new) = weight;
        }
    }
}
