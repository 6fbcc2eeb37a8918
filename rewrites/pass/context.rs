//! What a pass is given: one module, the model and analysis of its group, and a place to put proposals.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::comments::{self, Todo};
use super::{Pass, Proposal};
use crate::analysis::{Analysis, Dialect, Era, Uses, Value, Within};
use crate::api::files::FILE_LIMIT;
use crate::model::{File, Instance, Model, Module, Reference, Role};
use crate::syntax::views::{Call, View};
use crate::syntax::{Edit, Kind, Node, Tree};
use crate::{Access, Files, Options, StateAction, StateStep, Target};

/// What the earlier stages of this run have done to a module.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// They changed it, or have something to report in it.
    pub is_touched: bool,
    /// Its text now has 0.12's meaning, so reading it as 0.11 again would be wrong.
    pub is_converted: bool,
}

/// One pass's view of one module.
pub(crate) struct Context<'c, 'a> {
    pub module: &'c Module<'a>,
    pub target: Target,
    /// What the modules of the group declare and call.
    pub model: &'c Model<'a>,
    /// What their expressions evaluate to, and how those values are used.
    pub analysis: &'c Analysis<'a>,
    pub progress: Progress,
    pass: &'c Pass,
    pub options: &'c Options,
    files: &'c dyn Files,
    /// What earlier passes made of the files that are no part of any module.
    pub written: Option<&'c BTreeMap<PathBuf, crate::Change>>,
    proposals: RefCell<Vec<Proposal<'a>>>,
}

impl<'c, 'a> Context<'c, 'a> {
    pub fn new(
        pass: &'c Pass,
        module: &'c Module<'a>,
        progress: Progress,
        analysis: &'c Analysis<'a>,
        options: &'c Options,
        files: &'c dyn Files,
    ) -> Self {
        let (model, target) = (&analysis.model, options.target);
        Self {
            module,
            target,
            model,
            analysis,
            progress,
            pass,
            options,
            files,
            written: None,
            proposals: RefCell::default(),
        }
    }

    /// Hands the engine a `Fix`, a `Report` or a `Notice`.
    pub fn propose(&self, proposal: impl Into<Proposal<'a>>) {
        self.proposals.borrow_mut().push(proposal.into());
    }

    pub fn into_proposals(self) -> Vec<Proposal<'a>> {
        self.proposals.into_inner()
    }
}

/// Ways through the module's text. Inner nodes come before the nodes around them.
impl<'a> Context<'_, 'a> {
    /// Every node of one sort in the module's configuration, as in `cx.all::<Conditional>()`.
    pub fn all<V: View<'a>>(&self) -> impl Iterator<Item = V> {
        self.module.all()
    }

    /// Like `all`, for the kinds that have no named parts, such as `Kind::Tuple`.
    pub fn nodes(&self, kind: Kind) -> impl Iterator<Item = Node<'a>> {
        self.module.nodes(move |other| other == kind)
    }

    /// The nodes of some kinds in all the module's files, tfvars included.
    pub fn nodes_with_values(&self, wanted: impl Fn(Kind) -> bool + Copy) -> impl Iterator<Item = Node<'a>> {
        self.module.files.iter().flat_map(move |file| Tree::nodes(file.root.tree, self.module.id, wanted))
    }

    /// The references to resources and data sources.
    pub fn resource_references(&self) -> impl Iterator<Item = Reference<'a>> {
        self.module.every_reference().filter(|reference| reference.address.resource_type().is_some())
    }

    /// The calls of one function.
    pub fn calls(&self, function: &'static str) -> impl Iterator<Item = Call<'a>> {
        self.module.function_calls().filter(move |call| call.is_named(function))
    }
}

/// The questions that most rules ask. `analysis` answers the others.
impl<'a> Context<'_, 'a> {
    /// Which release the module was written for.
    pub fn dialect(&self) -> Dialect {
        self.analysis.dialect(self.module)
    }

    /// Which release's meaning one expression has.
    pub fn era(&self, node: impl Into<Node<'a>>) -> Era {
        self.analysis.era(node.into())
    }

    /// What an expression can evaluate to after migration.
    pub fn value(&self, node: impl Into<Node<'a>>) -> Value {
        self.analysis.value(node.into())
    }

    /// How the value of an expression, or the part of it at `path`, is used in the end.
    pub fn uses(&self, node: impl Into<Node<'a>>, path: &[Within<'a>]) -> Uses {
        self.analysis.uses(node.into(), path)
    }
}

/// What the user asked for.
impl Context<'_, '_> {
    /// Whether the rest of the module is missing, as it is on standard input.
    pub fn is_fragment(&self) -> bool {
        self.options.fragment
    }

    /// Whether `--carry` or `--rehearse` imports into the states, so that the code needs no `import` block.
    pub fn carries_states(&self) -> bool {
        self.options.carries_states
    }

    /// What `--module-ref` says.
    pub fn module_refs(&self) -> &[crate::ModuleRef] {
        &self.options.module_refs
    }

    /// What `--from` says.
    pub fn origin(&self) -> crate::Origin {
        self.options.from
    }

    /// Whether `--providers` asks for any upgrade.
    pub fn upgrades_providers(&self) -> bool {
        self.target >= Target::V1 && self.options.providers.upgrades_any()
    }

    /// Whether it asks for every provider, as `latest` does.
    pub fn upgrades_all_providers(&self) -> bool {
        self.upgrades_providers() && self.options.providers.is_all()
    }

    /// The major release that it asks for, given a provider's name in the registry.
    pub fn upgrade_target(&self, provider: &str) -> Option<u32> {
        self.options.providers.major(provider).filter(|_| self.upgrades_providers())
    }

    /// Whether the user wants this pass, and it does not merely run because others depend on it.
    pub fn is_asked_for(&self) -> bool {
        self.asks_for(self.pass)
    }

    pub fn rule(&self) -> &'static str {
        self.pass.name
    }

    /// Whether the user wants another pass.
    pub fn asks_for(&self, other: &Pass) -> bool {
        self.options.asks_for(other.name)
    }

    /// Whether `--skip` names this pass, which says more than `--only` leaving it out.
    pub fn is_skipped(&self) -> bool {
        self.options.skips(self.pass.name)
    }
}

/// Files and states.
impl<'a> Context<'_, 'a> {
    /// The TODOs that earlier runs wrote for a rule, in the files of the module that may be changed.
    pub fn todos(&self, rule: &str) -> impl Iterator<Item = Todo<'a>> {
        let files = self.module.configuration().filter(|file| !file.is_locked);
        files.flat_map(|file| comments::todos(file.root.tree)).filter(move |todo| todo.rule == rule)
    }

    /// The edits that remove a rule's TODOs for one kind of finding, which this run has settled.
    pub fn settled_todos(&self, rule: &str, id: &str) -> Vec<Edit> {
        self.todos(rule).filter(|todo| todo.holds_only(|held| held == id)).filter_map(|todo| todo.removal()).collect()
    }

    /// The file that a new `terraform` block goes to: `versions.tf` if possible.
    pub fn settings_file(&self) -> Option<&File<'a>> {
        let own = || self.module.configuration().filter(|file| self.is_own(file.root) && !file.is_json);
        let is_named = |file: &&File<'a>| {
            file.path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("versions"))
        };
        // Terraform does not read a `.tofu` file.
        let for_both = || own().filter(|file| file.path.extension().is_some_and(|ending| ending == "tf"));
        for_both().filter(is_named).last().or_else(|| for_both().next()).or_else(|| own().next())
    }

    /// Whether a node is in an ordinary file that can be changed and that no other module links to.
    pub fn is_own(&self, node: impl Into<Node<'a>>) -> bool {
        let file = self.model.file_of(node);
        !file.is_locked && file.owners.len() == 1 && file.role == Role::Primary
    }

    /// The files as they were before this run, also those outside the PATHs.
    pub fn files(&self) -> &dyn Files {
        self.files
    }

    /// The resolved path and content of a file that the configuration names, if it lies within the PATHs.
    pub fn read_file(&self, path: &Path) -> Option<(PathBuf, Vec<u8>)> {
        let real = self.files.resolve(path).filter(|real| self.files.access(real) != Access::Outside)?;
        let bytes = self.files.read(&real, FILE_LIMIT + 1).ok().filter(|bytes| bytes.len() as u64 <= FILE_LIMIT)?;
        Some((real, bytes))
    }

    /// The resolved path and the text of a file that is no part of any module, as the earlier passes have left it.
    pub fn current_text(&self, path: &Path) -> Option<(PathBuf, String)> {
        let real = self.files.resolve(path).unwrap_or(path.to_owned());
        match self.written.and_then(|written| written.get(&real)) {
            Some(change) => Some((real, change.after.clone())),
            None => Some((real, String::from_utf8(self.read_file(path)?.1).ok()?)),
        }
    }

    /// One step for each instance of this module, on the state of that instance's root.
    pub fn state_steps(&self, action: impl Fn(&Instance<'a>) -> StateAction) -> Vec<StateStep> {
        let step = |instance: &Instance<'a>| StateStep {
            root: self.model.modules[instance.root].outline.folder.clone(),
            action: action(instance),
        };
        self.model.instances(self.module).iter().map(step).collect()
    }
}
