//! A group's modules and files between stages: their dialects, and which of them are left alone.

use std::path::PathBuf;

use super::document::Document;
use super::group::Group;
use crate::analysis::{Analysis, Brackets, Dialect, DialectFacts, dialect, is_from_upgrade_tool};
use crate::model::version::Version;
use crate::model::{File, Model, Module, Outline};
use crate::pass::{Progress, Wrapper};
use crate::syntax::Format;
use crate::{Access, Options, Origin, Problem};

/// One module, as the engine keeps it between stages.
pub(super) struct Unit {
    pub outline: Outline,
    pub facts: DialectFacts,
    pub progress: Progress,
    /// In the order that Terraform loads them.
    pub documents: Vec<usize>,
    /// It is only read, for what it declares.
    pub is_frozen: bool,
}

impl Unit {
    /// Whether it has a `.tf` file, and is not just a folder of tfvars files.
    fn has_configuration(&self, documents: &[Document]) -> bool {
        self.documents.iter().any(|&id| documents[id].role.format() == Format::Configuration)
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    pub documents: Vec<Document>,
    pub units: Vec<Unit>,
    /// The modules that are left alone, and why.
    pub failures: Vec<(usize, Problem)>,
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
            !options.assume_nothing,
        )
    }

    /// Leaves a module alone.
    pub fn freeze(&mut self, module: usize, problem: Problem) {
        self.failures.push((module, problem));
        let unit = &mut self.units[module];
        unit.is_frozen = true;
        unit.documents.iter().for_each(|&document| self.documents[document].is_held = true);
    }

    /// After a failure, leaves alone every module that is still to be marked as migrated. Whether `on = true` becomes
    /// `on = "1"` may depend on the module that failed, and no later run could tell once the mark is there.
    pub fn hold_back_the_rest(&mut self) {
        let Some((_, cause)) = self.failures.first() else { return };
        let name = cause.path.iter().rev().take(2).collect::<Vec<_>>().into_iter().rev().collect::<PathBuf>();
        for module in 0..self.units.len() {
            let unit = &self.units[module];
            if !unit.is_frozen && unit.facts.dialect != Dialect::New {
                let message = format!(
                    "this has to be migrated together with {}, which has an error; mend that, or --exclude it",
                    name.display()
                );
                self.freeze(module, Problem { path: unit.outline.folder.clone(), message, position: None });
            }
        }
    }

    pub fn into_problems(self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = self.failures.into_iter().map(|(_, problem)| problem).collect();
        problems.sort_by(|a, b| (&a.path, &a.message).cmp(&(&b.path, &b.message)));
        problems.dedup_by(|a, b| a.path == b.path && a.message == b.message);
        problems
    }

    pub fn settle_dialects(&mut self, wrapper: &dyn Wrapper, group: &Group, options: &Options) {
        if self.keep_to_values(group, options) {
            return;
        }
        let analysis = self.analysis(options, Brackets::Splice);
        let dialects = match options.from {
            Origin::Auto => dialect::detect(&analysis, group.newer_nearby),
            Origin::V0_11 => vec![Dialect::Old; self.units.len()],
            Origin::V0_12 => vec![Dialect::New; self.units.len()],
        };
        let needs = Vec::from_iter(analysis.model.modules.iter().map(|it| (it.latest_need(), it.required_version())));
        drop(analysis);
        for ((unit, dialect), (need, allowed)) in self.units.iter_mut().zip(dialects).zip(needs) {
            // 0.11's `skip_requesting_account_id` has the name of a later argument.
            unit.outline.first_need = need.filter(|need| !dialect.is_old() || need.release < Version::V0_13);
            // Values with no module have nowhere to record that they were migrated.
            let is_module = unit.has_configuration(&self.documents);
            // A wrapper's old settings are such a record: they show 0.11, and leave the file when it is migrated.
            let loses_settings = unit
                .documents
                .iter()
                .map(|&id| &self.documents[id])
                .any(|values| !values.is_locked() && wrapper.has_old_settings(values.tree.root(0)));
            unit.facts.dialect = match (is_module || options.fragment, loses_settings) {
                (true, _) => dialect,
                (false, true) => Dialect::Old,
                (false, false) => Dialect::New,
            };
            let of_lock_file = unit.outline.has_lock_file.then_some(Version::V0_14);
            let of_code = unit.outline.first_need.as_ref().map(|need| need.release);
            let signs = [allowed.map(|allowed| allowed.lowest), of_lock_file, of_code].into_iter().flatten();
            if !unit.facts.dialect.is_old() {
                unit.outline.first_release = signs.fold(Version::V0_12, Version::max);
            }
        }
        self.weigh_mixed_modules(options);
        // `0.12upgrade` has respelled the strings in these modules' `.tf` files, whatever their dialect.
        let is_upgraded = |unit: &Unit| unit.documents.iter().any(|&id| is_from_upgrade_tool(&self.documents[id].tree));
        let upgraded: Vec<bool> = self.units.iter().map(is_upgraded).collect();
        let without_module = Vec::from_iter(self.documents.iter().map(|document| self.has_no_module(document)));
        for (document, has_no_module) in self.documents.iter_mut().zip(without_module) {
            let has_owner = |dialect| document.owners.iter().any(|&owner| self.units[owner].facts.dialect == dialect);
            let (is_new, is_unclear) = (has_owner(Dialect::New), has_owner(Dialect::Unclear));
            for &owner in document.owners.iter().filter(|_| is_new && document.owners.len() > 1) {
                self.units[owner].facts.migrated_documents.insert(document.tree.document);
            }
            let is_respelled = options.from == Origin::Auto
                && document.owners.iter().any(|&owner| upgraded[owner])
                && document.role.format() == Format::Configuration
                && !document.is_json();
            if has_no_module {
                document.read_as_newer_if_all_strings_are();
            } else if is_new || is_unclear || is_respelled {
                document.read_as_newer();
            }
        }
    }

    /// Whether a document is a tfvars file that is migrated with no module, and with no wrapper's settings that date it.
    pub fn has_no_module(&self, document: &Document) -> bool {
        let mut owners = document.owners.iter().map(|&owner| &self.units[owner]);
        document.role.format() == Format::Values
            && owners.all(|unit| unit.facts.dialect == Dialect::New && !unit.has_configuration(&self.documents))
    }

    /// If the module of a file in `values_only` is already migrated, leaves all else alone, and says so.
    fn keep_to_values(&mut self, group: &Group, options: &Options) -> bool {
        let is_named = |document: &Document| options.values_only.contains(&document.path);
        let owners: Vec<usize> = self
            .documents
            .iter()
            .filter(|document| is_named(document))
            .flat_map(|document| document.owners.clone())
            .collect();
        if owners.is_empty() {
            return false;
        }
        let dialects = dialect::detect(&self.analysis(options, Brackets::Splice), group.newer_nearby);
        if !owners
            .iter()
            .any(|&owner| dialects[owner] == Dialect::New && self.units[owner].has_configuration(&self.documents))
        {
            return false;
        }
        for (module, unit) in self.units.iter_mut().enumerate() {
            unit.is_frozen |= !owners.contains(&module);
            (unit.facts.dialect, unit.facts.is_values_only) = (Dialect::Old, true);
        }
        for document in self.documents.iter_mut().filter(|document| !is_named(document)) {
            (document.access, document.is_held) = (Access::Excluded, true);
            document.read_as_newer();
        }
        true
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
