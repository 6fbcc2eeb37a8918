//! What a pass is given, and how it hands back edits and findings.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::document::FILE_LIMIT;
use crate::module::{Address, Dialect, Era, File, Index, Module};
use crate::passes::{Pass, Scope};
use crate::syntax::{Code, Edit, Kind, Node, Tree};
use crate::{Access, Files, Options, Target};

/// One pass's view of one module. Questions about the whole tree go to the index that it derefs to.
pub(crate) struct Context<'c, 'a> {
    pub module: &'c Module<'a>,
    pub target: Target,
    pub(super) index: &'c Index<'a>,
    pub(super) pass: &'static Pass,
    pub(super) options: &'c Options,
    pub(super) files: &'c dyn Files,
    pub(super) proposals: RefCell<Vec<Proposal<'a>>>,
    /// The user left this pass out, and what it now proposes can wait.
    pub(super) is_muted: Cell<bool>,
}

pub(super) enum Proposal<'a> {
    /// Edits that stand or fall together.
    Fix {
        origin: Node<'a>,
        edits: Vec<Edit>,
    },
    Finding {
        origin: Node<'a>,
        message: String,
        suggestion: Option<String>,
    },
    Note(String),
    /// A new text for a file that is no part of any module.
    Rewrite {
        origin: Node<'a>,
        path: PathBuf,
        before: String,
        after: String,
    },
    LfHeredocs {
        origin: Node<'a>,
    },
}

impl<'a> Deref for Context<'_, 'a> {
    type Target = Index<'a>;

    fn deref(&self) -> &Index<'a> {
        self.index
    }
}

impl<'a> Context<'_, 'a> {
    /// The nodes of one kind in the module's configuration.
    pub fn nodes(&self, kind: Kind) -> impl Iterator<Item = Node<'a>> {
        self.module.nodes(move |other| other == kind)
    }

    /// The nodes of some kinds in all the module's files, tfvars included.
    pub fn nodes_with_values(&self, wanted: impl Fn(Kind) -> bool + Copy) -> impl Iterator<Item = Node<'a>> {
        self.module.files.iter().flat_map(move |file| Tree::nodes(file.root.tree, self.module.id, wanted))
    }

    pub fn calls(&self, function: &'static str) -> impl Iterator<Item = Node<'a>> {
        self.module.calls().filter(move |call| call.is_named(function))
    }

    pub fn dialect(&self) -> Dialect {
        self.module.outline.dialect
    }

    /// Whether the rest of the module is missing, as it is on standard input.
    pub fn is_fragment(&self) -> bool {
        self.options.fragment
    }

    /// Whether the user wants this pass, and it does not merely run because others depend on it.
    pub fn is_asked_for(&self) -> bool {
        self.options.asks_for(self.pass.name)
    }

    /// Whether the user wants another pass.
    pub fn asks_for(&self, other: &Pass) -> bool {
        self.options.asks_for(other.name)
    }

    /// Whether `--skip` names this pass, which says more than `--only` leaving it out.
    pub fn is_skipped(&self) -> bool {
        self.options.skips(self.pass.name)
    }

    /// The file that new `terraform` settings go to.
    pub fn settings_file(&self) -> Option<&File<'a>> {
        let own = || self.module.configuration().filter(|file| self.is_own(file.root) && !file.is_json);
        let is_named =
            |file: &&File<'a>| file.path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("versions"));
        own().filter(is_named).last().or_else(|| own().next())
    }

    /// Whether a node is in a file that can be changed and that no other module has.
    pub fn is_own(&self, node: Node<'a>) -> bool {
        let file = self.file(node);
        !file.is_locked && file.owners.len() == 1 && file.role == crate::module::Role::Primary
    }

    /// A file that the configuration names, if it lies within what the user pointed at.
    pub fn read(&self, path: &Path) -> Option<(PathBuf, Vec<u8>)> {
        let real = self.files.resolve(path).filter(|real| self.files.access(real) != Access::Outside)?;
        let bytes = self.files.read(&real, FILE_LIMIT + 1).ok().filter(|bytes| bytes.len() as u64 <= FILE_LIMIT)?;
        Some((real, bytes))
    }

    pub fn replace(&self, node: Node<'a>, code: impl Into<Code>) {
        self.fix(node, [Edit::replace(node, code)]);
    }

    /// Proposes edits, in any files, for the sake of what is at `origin`.
    pub fn fix(&self, origin: Node<'a>, edits: impl IntoIterator<Item = Edit>) {
        if self.pass.scope == Scope::Meaning {
            self.fix_meaning(origin, edits)
        } else {
            self.fix_in_any_era(origin, edits)
        }
    }

    /// Proposes edits that are right only if the code has 0.11's meaning.
    pub fn fix_meaning(&self, origin: Node<'a>, edits: impl IntoIterator<Item = Edit>) {
        match self.era(origin) {
            Era::Old => self.fix_in_any_era(origin, edits),
            Era::Unsure => self.report(origin, self.unsure_message()),
            Era::New => {}
        }
    }

    /// Proposes edits that are right whichever release the code was written for.
    pub fn fix_in_any_era(&self, origin: Node<'a>, edits: impl IntoIterator<Item = Edit>) {
        let edits: Vec<Edit> = edits.into_iter().collect();
        if !edits.is_empty() {
            self.propose(Proposal::Fix { origin, edits });
        }
    }

    /// Proposes what only this run can know, as the module may then be marked as migrated. It holds in a partial run too.
    pub fn now_or_never<T>(&self, propose: impl FnOnce() -> T) -> T {
        let was_muted = self.is_muted.replace(false);
        let result = propose();
        self.is_muted.set(was_muted);
        result
    }

    fn unsure_message(&self) -> String {
        format!(
            "this means something else in 0.11 than in later releases, and the module shows signs of both; \
             it was left as it is, so if 0.11 wrote the state, change it as `tflift --explain {}` shows",
            self.pass.name
        )
    }

    /// Tells the user what will differ, and what to do.
    pub fn report(&self, origin: Node<'a>, message: impl Into<String>) {
        self.suggest(origin, message, None);
    }

    pub fn suggest(&self, origin: Node<'a>, message: impl Into<String>, suggestion: Option<String>) {
        if self.pass.scope != Scope::Meaning || self.era(origin) != Era::New {
            self.propose(Proposal::Finding { origin, message: message.into(), suggestion });
        }
    }

    /// Tells the user of a step to take outside the code.
    pub fn note(&self, message: String) {
        self.propose(Proposal::Note(message));
    }

    pub fn rewrite_file(&self, origin: Node<'a>, path: PathBuf, before: String, after: String) {
        self.propose(Proposal::Rewrite { origin, path, before, after });
    }

    /// Has the heredocs of this node's file written with LF, if they have CRLF.
    pub fn use_lf_in_heredocs(&self, origin: Node<'a>) {
        self.propose(Proposal::LfHeredocs { origin });
    }

    fn propose(&self, proposal: Proposal<'a>) {
        if !self.is_muted.get() {
            self.proposals.borrow_mut().push(proposal);
        }
    }

    /// The address that the state knows a declaration of this module by, quoted for a shell.
    pub fn state_address(&self, address: Address<'_>) -> String {
        let mut path = vec![address.to_string()];
        let callers =
            std::iter::successors(self.module.callers.first(), |call| self.index.module(**call).callers.first());
        path.extend(callers.take(self.modules.len()).filter_map(|call| Some(Address::declared_by(*call)?.to_string())));
        path.reverse();
        let plain = path.join(".").replace('\0', "");
        shlex::try_quote(&plain).map_or_else(|_| plain.clone(), Into::into)
    }
}
