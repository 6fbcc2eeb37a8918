//! Runs the passes. Those of one stage see the same trees, and their edits are applied together.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::context::{Context, Proposal};
use super::finding::{Pending, one_line, subject_of};
use super::load::Workspace;
use super::{bug, comments};
use crate::module::{Dialect, Index};
use crate::passes::{self, Pass, Scope};
use crate::syntax::{Edit, Node, Span};
use crate::{Access, Change, Files, Note, Options, Problem};

/// What the passes produced apart from edits to the documents.
#[derive(Default)]
pub(super) struct Products {
    pub findings: Vec<Pending>,
    pub notes: Vec<Note>,
    pub other_files: BTreeMap<PathBuf, Change>,
}

/// What one stage does to the workspace.
#[derive(Default)]
struct Effects {
    edits: BTreeMap<usize, Vec<Edit>>,
    /// A document and a rule, for each fix.
    counts: Vec<(usize, &'static str)>,
    /// A module that was changed or has a finding, and whether that settles its meaning.
    touched: Vec<(usize, bool)>,
    lf_heredocs: Vec<usize>,
    failures: Vec<(usize, Problem)>,
}

impl Effects {
    fn is_empty(&self) -> bool {
        self.touched.is_empty() && self.failures.is_empty()
    }
}

pub(super) fn run(
    workspace: &mut Workspace,
    stages: &[&'static [Pass]],
    files: &dyn Files,
    options: &Options,
) -> Products {
    let mut products = Products::default();
    let splicing = stages.iter().position(|stage| stage.iter().any(|pass| pass.name == passes::SPLICING)).unwrap_or(0);
    let mut next = 0;
    while next < stages.len() {
        let mut effects = Effects::default();
        let splices = next <= splicing;
        let index = workspace.index(options, splices);
        // An index, and what it has worked out, serves until something changes.
        while next < stages.len() && effects.is_empty() && splices == (next <= splicing) {
            let ignored = workspace.documents.iter().map(|_| OnceCell::new()).collect();
            let mut stage = Stage {
                workspace,
                index: &index,
                files,
                options,
                ignored,
                effects: &mut effects,
                products: &mut products,
            };
            stages[next].iter().for_each(|pass| stage.run(pass));
            next += 1;
        }
        drop(index);
        apply(workspace, effects, options);
    }
    products
}

fn apply(workspace: &mut Workspace, mut effects: Effects, options: &Options) {
    for (id, edits) in effects.edits {
        let document = &mut workspace.documents[id];
        if let Err(error) = document.apply(edits) {
            let problem = document.problem(error.offset, super::finish::would_not_parse(&error.message, options));
            effects.failures.extend(document.owners.iter().map(|&owner| (owner, problem.clone())));
        }
    }
    for (document, rule) in effects.counts {
        workspace.documents[document].count(rule);
    }
    for document in effects.lf_heredocs {
        workspace.documents[document].wants_lf_heredocs = true;
    }
    for (module, settles) in effects.touched {
        let outline = &mut workspace.units[module].outline;
        outline.is_touched = true;
        outline.is_converted |= settles && outline.dialect != Dialect::New;
    }
    for (module, problem) in effects.failures {
        workspace.freeze(module, problem);
    }
}

/// Where a fix was proposed, and its edits.
type Fix<'a> = (Node<'a>, Vec<Edit>);

struct Stage<'s, 'a> {
    workspace: &'a Workspace,
    index: &'s Index<'a>,
    files: &'s dyn Files,
    options: &'s Options,
    /// For each document, the rules that comments keep off parts of it.
    ignored: Vec<OnceCell<Vec<(&'a str, Span)>>>,
    effects: &'s mut Effects,
    products: &'s mut Products,
}

impl<'a> Stage<'_, 'a> {
    fn run(&mut self, pass: &'static Pass) {
        let can_wait = pass.scope == Scope::Any && !self.options.asks_for(pass.name);
        // The fixes to linked files, by place, as each of the file's modules proposes them.
        let mut shared: FxHashMap<(usize, Span), Vec<Fix<'a>>> = FxHashMap::default();
        for module in &self.index.modules {
            let is_new = module.outline.dialect == Dialect::New;
            if self.workspace.units[module.id].is_frozen || (is_new && (can_wait || pass.scope == Scope::Meaning)) {
                continue;
            }
            let (index, options, files) = (self.index, self.options, self.files);
            let (proposals, is_muted) = (RefCell::default(), can_wait.into());
            let cx = Context { module, target: options.target, index, pass, options, files, proposals, is_muted };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (pass.run)(&cx))) {
                let problem = Problem { path: module.outline.folder.clone(), message: bug(&*panic), position: None };
                self.effects.failures.push((module.id, problem));
                continue;
            }
            for proposal in cx.proposals.take() {
                match proposal {
                    Proposal::Fix { origin, edits }
                        if edits.iter().any(|edit| self.workspace.documents[edit.document].owners.len() > 1) =>
                    {
                        shared.entry((origin.tree.document, origin.span())).or_default().push((origin, edits));
                    }
                    other => self.accept(pass, module.id, other),
                }
            }
        }
        let mut shared: Vec<_> = shared.into_iter().collect();
        shared.sort_by_key(|((document, span), _)| (*document, span.end, std::cmp::Reverse(span.start)));
        for (_, fixes) in shared {
            self.accept_shared(pass, fixes);
        }
    }

    /// A linked file is rewritten once, so its modules have to want the same of it.
    fn accept_shared(&mut self, pass: &'static Pass, fixes: Vec<Fix<'a>>) {
        let origin = fixes[0].0;
        let in_origin = |edits: &[Edit]| {
            edits.iter().filter(|edit| edit.document == origin.tree.document).cloned().collect::<Vec<_>>()
        };
        let first: Vec<Vec<Edit>> = fixes.iter().filter(|fix| fix.0 == origin).map(|fix| in_origin(&fix.1)).collect();
        let agreeing = fixes.iter().filter(|fix| first.contains(&in_origin(&fix.1))).count();
        let owners = self.index.file(origin).owners.len();
        // What is done to a variable or a setting for one module harms no other.
        let is_harmless =
            self.index.is_in_values_file(origin) || matches!(origin.top_level().name(), "variable" | "terraform");
        if agreeing < owners * first.len() && !is_harmless {
            let message = "this file is linked into modules that need different changes here; check the plan of each";
            self.report(pass, origin, message.into(), None);
        }
        for (from, mut edits) in fixes {
            if from != origin {
                edits.retain(|edit| edit.document != origin.tree.document);
            }
            edits.retain(|edit| {
                !self.effects.edits.get(&edit.document).is_some_and(|known| known.contains(edit) && from != origin)
            });
            self.accept(pass, from.module(), Proposal::Fix { origin: from, edits });
        }
    }

    fn accept(&mut self, pass: &'static Pass, module: usize, proposal: Proposal<'a>) {
        match proposal {
            Proposal::Fix { origin, edits } => {
                if self.allows(pass, origin) && self.can_edit(pass, origin, &edits) {
                    self.effects.counts.extend(edits.first().map(|edit| (edit.document, pass.name)));
                    self.touch(pass, origin.tree.document);
                    for edit in edits {
                        if edit.document != origin.tree.document {
                            self.touch(pass, edit.document);
                        }
                        self.effects.edits.entry(edit.document).or_default().push(edit);
                    }
                }
            }
            Proposal::Finding { origin, message, suggestion } => self.report(pass, origin, message, suggestion),
            Proposal::Note(message) => self
                .products
                .notes
                .push(Note { path: self.index.modules[module].outline.folder.clone(), message: one_line(&message) }),
            Proposal::Rewrite { origin, path, before, after } if self.allows(pass, origin) => {
                if self.files.access(&path) == Access::Writable {
                    let change =
                        Change { path: path.clone(), before: Some(before), after, rules: vec![(pass.name, 1)] };
                    self.products.other_files.insert(path, change);
                } else {
                    self.report(pass, origin, cannot_change(&path), None);
                }
            }
            Proposal::LfHeredocs { origin } => {
                let id = origin.tree.document;
                if self.workspace.documents[id].endings.has_crlf() && self.allows(pass, origin) {
                    self.effects.lf_heredocs.push(id);
                    self.effects.counts.push((id, pass.name));
                    self.touch(pass, id);
                }
            }
            Proposal::Rewrite { .. } => {}
        }
    }

    /// Whether a change is wanted at `origin`. Where refusing it can change a value, says so.
    fn allows(&mut self, pass: &'static Pass, origin: Node<'a>) -> bool {
        let document = &self.workspace.documents[origin.tree.document];
        if document.is_held || self.is_ignored(pass, origin) {
            return false;
        }
        match document.access {
            Access::Outside => {
                let message = "this file has to change, but a link leads to it from outside the paths given; migrate a folder that holds both";
                self.effects.failures.push((
                    origin.module(),
                    Problem { path: document.path.clone(), message: message.into(), position: None },
                ));
            }
            Access::Excluded if pass.scope != Scope::Any => {
                let message = "this file is excluded but needs this rule, and its module is marked as migrated; change it by hand";
                self.record(pass, origin, message.into(), None);
            }
            Access::Excluded => {}
            Access::Writable if self.options.skips(pass.name) => {
                let message = format!(
                    "this rule was skipped, so this may not mean what it did; change it as `tflift --explain {}` shows",
                    pass.name
                );
                self.report(pass, origin, message, None);
            }
            Access::Writable => return true,
        }
        false
    }

    fn can_edit(&mut self, pass: &'static Pass, origin: Node<'a>, edits: &[Edit]) -> bool {
        let mut documents = edits.iter().map(|edit| &self.workspace.documents[edit.document]);
        let Some(locked) = documents.find(|document| document.is_locked()) else { return true };
        self.report(pass, origin, cannot_change(&locked.path), None);
        false
    }

    fn is_ignored(&self, pass: &Pass, origin: Node<'a>) -> bool {
        let ignored = self.ignored[origin.tree.document].get_or_init(|| comments::ignored(origin.tree));
        ignored.iter().any(|(rule, span)| *rule == pass.name && span.covers(origin.span()))
    }

    fn report(&mut self, pass: &'static Pass, origin: Node<'a>, message: String, suggestion: Option<String>) {
        if self.workspace.documents[origin.tree.document].access == Access::Writable && !self.is_ignored(pass, origin) {
            self.record(pass, origin, message, suggestion);
        }
    }

    fn record(&mut self, pass: &'static Pass, origin: Node<'a>, message: String, suggestion: Option<String>) {
        let document = origin.tree.document;
        let (message, subject) = (one_line(&message), subject_of(origin));
        let version = self.workspace.documents[document].version();
        self.products.findings.push(Pending {
            document,
            version,
            offset: origin.start(),
            rule: pass.name,
            subject,
            message,
            suggestion,
        });
        // With no TODO to carry it, a finding must come up again, so it cannot be what marks a module.
        if !self.options.no_todos && !self.workspace.documents[document].is_locked() {
            self.touch(pass, document);
        }
    }

    fn touch(&mut self, pass: &Pass, document: usize) {
        for &owner in &self.workspace.documents[document].owners {
            let entry = (owner, pass.scope != Scope::Any || !self.options.asks_for(pass.name));
            self.effects.touched.extend((self.effects.touched.last() != Some(&entry)).then_some(entry));
        }
    }
}

fn cannot_change(path: &std::path::Path) -> String {
    let name = path.file_name().unwrap_or_default().display();
    format!(
        "this needs a change in {name}, which is excluded, outside the paths given or in a module that was left alone; make both by hand"
    )
}
