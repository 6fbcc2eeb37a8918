//! Decides what becomes of each proposal: an edit, a finding, a note, or nothing.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Document;
use super::finding::{Pending, one_line, subject_of, with_commands};
use super::harm;
use super::places::Place;
use super::products::Products;
use super::workspace::Workspace;
use crate::analysis::{Analysis, Era};
use crate::pass::{Alteration, Applies, Fix, Notice, Pass, Phase, Proposal, Report, Scope, comments};
use crate::syntax::views::BlockKind;
use crate::syntax::{Edit, Node, Span, SpanFinder};
use crate::{Access, Change, Files, Note, Options, Problem};

/// What the accepted proposals do to the workspace.
#[derive(Default)]
pub(super) struct Effects {
    pub edits: BTreeMap<usize, Vec<Edit>>,
    /// A document, a rule and an offset, for each fix.
    pub counts: Vec<(usize, &'static str, usize)>,
    /// A document that was changed or has a finding, and whether its modules then have to be marked as migrated.
    pub touched: BTreeSet<(usize, bool)>,
    pub line_feeds: Vec<(usize, SpanFinder)>,
    pub failures: Vec<(usize, Problem)>,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        self.touched.is_empty() && self.failures.is_empty()
    }
}

/// The origin of a fix, as one module sees it, and the fix's edits.
type LinkedFix<'a> = (Node<'a>, Vec<Edit>);

pub(super) struct Review<'s, 'a> {
    pub effects: Effects,
    phase: &'s Phase,
    workspace: &'a Workspace,
    analysis: &'s Analysis<'a>,
    files: &'s dyn Files,
    options: &'s Options,
    pub products: &'s mut Products,
    /// For each document, the rules that comments keep off parts of it.
    ignored: Vec<OnceCell<FxHashSet<(&'a str, Span)>>>,
    /// The current pass's fixes to linked files, by place, as each of the file's modules proposes them.
    linked: FxHashMap<(usize, Span), Vec<LinkedFix<'a>>>,
}

impl<'s, 'a> Review<'s, 'a> {
    pub fn new(
        phase: &'s Phase,
        workspace: &'a Workspace,
        analysis: &'s Analysis<'a>,
        files: &'s dyn Files,
        options: &'s Options,
        products: &'s mut Products,
    ) -> Self {
        let ignored = workspace.documents.iter().map(|_| OnceCell::new()).collect();
        Self {
            effects: Effects::default(),
            phase,
            workspace,
            analysis,
            files,
            options,
            products,
            ignored,
            linked: FxHashMap::default(),
        }
    }

    pub fn consider(&mut self, pass: &'static Pass, module: usize, proposal: Proposal<'a>) {
        let era = |applies, origin| if applies == Applies::OldMeaning { self.analysis.era(origin) } else { Era::Old };
        let Some(proposal) = self.with_needed_steps(proposal) else { return };
        match proposal {
            Proposal::Fix(Fix { applies, origin, alteration }) => match era(applies, origin) {
                Era::Old => self.alter(pass, origin, alteration),
                Era::Unsure => self.refuse(pass, origin, means_either(pass)),
                Era::New => {}
            },
            Proposal::Report(report) if era(report.applies, report.origin) == Era::New => {}
            Proposal::Report(report) => self.report(pass, report),
            Proposal::Assumed(_, place) if pass.scope == Scope::Meaning && self.analysis.era(place) == Era::New => {}
            Proposal::Assumed(assumption, place) => self.count_on(pass, assumption, place),
            Proposal::Notice(_) | Proposal::Outside(_) if self.workspace.units[module].facts.is_values_only => {}
            Proposal::Outside(_) if self.options.skips(pass.name) => {}
            Proposal::Outside(outside) => self.products.take(pass.name, outside, self.files),
            Proposal::Notice(notice) => self.note(pass, module, notice),
        }
    }

    /// A `tflift-ignore` above any `terraform` block stops the notes about the whole module.
    fn note(&mut self, pass: &Pass, module: usize, Notice { origin, message, items, steps }: Notice<'a>) {
        let module = &self.analysis.model.modules[module];
        let settings = module.blocks(BlockKind::Terraform).map(Node::from).filter(|_| origin.is_none());
        if origin.into_iter().chain(settings).any(|place| self.is_ignored(pass, place)) {
            return;
        }
        let mut note = Note::about_files(module.outline.folder.clone(), with_commands(&message, &steps));
        (note.rule, note.items, note.steps) = (pass.name, items.iter().map(|item| one_line(item)).collect(), steps);
        match origin {
            Some(origin) => self.products.placed_notes.push((Place::of(self.workspace, origin), note)),
            None => self.products.notes.push(note),
        }
    }

    /// Drops the steps for what the given states do not hold, and a note or a move that is then about nothing.
    fn with_needed_steps(&self, mut proposal: Proposal<'a>) -> Option<Proposal<'a>> {
        let is_note = matches!(proposal, Proposal::Notice(_));
        if let Proposal::Report(Report { steps, .. }) | Proposal::Notice(Notice { steps, .. }) = &mut proposal {
            let needed: Vec<_> =
                steps.iter().filter_map(|step| self.analysis.model.needed_part(step.clone())).collect();
            let is_move = |step: &crate::StateStep| matches!(step.action, crate::StateAction::Move { .. });
            if !needed.is_empty() {
                *steps = needed;
            } else if !steps.is_empty() && (is_note || steps.iter().all(is_move)) {
                return None;
            }
        }
        Some(proposal)
    }

    fn alter(&mut self, pass: &'static Pass, origin: Node<'a>, alteration: Alteration) {
        let (documents, id) = (&self.workspace.documents, origin.tree.document);
        match alteration {
            Alteration::Edits(edits)
                if self.phase.keeps_providers && harm::reshapes_valid_code(self.analysis, origin, &edits) => {}
            Alteration::Edits(edits)
                if self.phase.keeps_providers
                    && let Some(reason) = harm::dropped_value(self.analysis, origin, &edits) =>
            {
                self.refuse(pass, origin, reason)
            }
            Alteration::Edits(edits) if edits.iter().any(|edit| documents[edit.document].owners.len() > 1) => {
                self.linked.entry((id, origin.span())).or_default().push((origin, edits));
            }
            Alteration::Edits(edits) if edits.is_empty() => {}
            Alteration::Edits(edits) => self.edit(pass, origin, edits),
            Alteration::OtherFile { path, before, after } if self.allows(pass, origin) => {
                if self.files.access(&path) == Access::Writable {
                    let made_from = before.is_none().then(|| documents[id].path.clone());
                    self.products.replace(pass.name, Change::new(path, before, after, made_from));
                } else {
                    self.refuse(pass, origin, is_out_of_reach(&path));
                }
            }
            Alteration::LineFeeds(find) if documents[id].endings.has_crlf() && self.allows(pass, origin) => {
                self.effects.line_feeds.push((id, find));
                self.effects.counts.push((id, pass.name, origin.start()));
                self.touch(pass, id);
            }
            Alteration::OtherFile { .. } | Alteration::LineFeeds(_) => {}
        }
    }

    fn edit(&mut self, pass: &'static Pass, origin: Node<'a>, edits: Vec<Edit>) {
        if !self.allows(pass, origin) || !self.can_edit(pass, origin, &edits) {
            return;
        }
        self.effects.counts.extend(edits.first().map(|edit| (edit.document, pass.name, edit.span.start)));
        self.touch(pass, origin.tree.document);
        for edit in edits {
            if edit.document != origin.tree.document {
                self.touch(pass, edit.document);
            }
            self.effects.edits.entry(edit.document).or_default().push(edit);
        }
    }

    /// Called once every module has had its turn with a pass.
    pub fn settle_linked_files(&mut self, pass: &'static Pass) {
        let mut places: Vec<_> = self.linked.drain().collect();
        places.sort_by_key(|((document, span), _)| (*document, span.end, std::cmp::Reverse(span.start)));
        for (_, fixes) in places {
            self.edit_linked(pass, fixes);
        }
    }

    /// A linked file is rewritten once, so its modules have to want the same of it.
    fn edit_linked(&mut self, pass: &'static Pass, fixes: Vec<LinkedFix<'a>>) {
        let origin = fixes[0].0;
        let in_origin = |edits: &[Edit]| {
            edits.iter().filter(|edit| edit.document == origin.tree.document).cloned().collect::<Vec<_>>()
        };
        let first: Vec<Vec<Edit>> = fixes.iter().filter(|fix| fix.0 == origin).map(|fix| in_origin(&fix.1)).collect();
        let agreeing = fixes.iter().filter(|fix| first.contains(&in_origin(&fix.1))).count();
        let owners = self.analysis.model.file_of(origin).owners.len();
        // What is done to a variable or a setting for one module harms no other.
        let is_harmless = self.analysis.model.is_in_values_file(origin)
            || matches!(origin.top_level_kind(), BlockKind::Variable | BlockKind::Terraform);
        if agreeing < owners * first.len() && !is_harmless {
            // Newer code works as it stands in the modules that want no change, and the change could break them.
            if self.analysis.era(origin) != Era::Old {
                let message = format!(
                    "this file is linked into several modules, and only some need the change that `tflift --explain {}` \
                     shows; give those a copy of it",
                    pass.name
                );
                return self.refuse(pass, origin, message);
            }
            let message = "this file is linked into modules that need different changes here; check the plan of each";
            self.refuse(pass, origin, message.into());
        }
        for (from, mut edits) in fixes {
            if from != origin {
                edits.retain(|edit| edit.document != origin.tree.document);
            }
            edits.retain(|edit| {
                from == origin || !self.effects.edits.get(&edit.document).is_some_and(|known| known.contains(edit))
            });
            self.edit(pass, from, edits);
        }
    }

    /// Whether a change is wanted at `origin`. Where refusing it can change a value, says so.
    fn allows(&mut self, pass: &'static Pass, origin: Node<'a>) -> bool {
        let document = &self.workspace.documents[origin.tree.document];
        if document.is_generated {
            self.refuse(pass, origin, cannot_change(document));
        }
        if document.is_held || self.is_ignored(pass, origin) {
            return false;
        }
        match document.access {
            Access::Outside => {
                let message = "this file has to change with its module, but lies outside the paths given; migrate a folder that holds both";
                self.effects.failures.push((
                    origin.module(),
                    Problem { path: document.path.clone(), message: message.into(), position: None },
                ));
            }
            Access::Excluded if !pass.scope.can_wait() => {
                let message = "this file is excluded but needs this rule, and its module is marked as migrated; change it by hand";
                self.record(pass, Report::new(Applies::AnyDialect, origin, message));
            }
            Access::Excluded => {}
            Access::Writable if self.options.skips(pass.name) => {
                let message = format!(
                    "this rule was skipped, so this may not mean what it did; change it as `tflift --explain {}` shows",
                    pass.name
                );
                self.refuse(pass, origin, message);
            }
            Access::Writable => return true,
        }
        false
    }

    fn can_edit(&mut self, pass: &'static Pass, origin: Node<'a>, edits: &[Edit]) -> bool {
        let mut documents = edits.iter().map(|edit| &self.workspace.documents[edit.document]);
        let Some(locked) = documents.find(|document| document.is_locked()) else { return true };
        self.refuse(pass, origin, cannot_change(locked));
        false
    }

    fn is_ignored(&self, pass: &Pass, origin: Node<'a>) -> bool {
        let ignored = self.ignored[origin.tree.document].get_or_init(|| comments::ignored(origin.tree));
        !ignored.is_empty() && origin.ancestors().any(|node| ignored.contains(&(pass.name, node.span())))
    }

    /// Tells the user why a fix was not made.
    fn refuse(&mut self, pass: &'static Pass, origin: Node<'a>, reason: String) {
        self.report(pass, Report::new(Applies::AnyDialect, origin, reason));
    }

    fn report(&mut self, pass: &'static Pass, report: Report<'a>) {
        let document = &self.workspace.documents[report.origin.tree.document];
        // Generated code was written for a release that reads it, so only new providers can break it.
        let matters = !document.is_generated || !self.phase.keeps_providers;
        if document.access == Access::Writable && matters && !self.is_ignored(pass, report.origin) {
            self.record(pass, report);
        }
    }

    fn record(
        &mut self,
        pass: &'static Pass,
        Report { origin, id, message, suggestion, steps, has_todo, .. }: Report<'a>,
    ) {
        let document = origin.tree.document;
        self.products.findings.push(Pending {
            document,
            version: self.workspace.documents[document].version(),
            offset: origin.start(),
            rule: pass.name,
            id,
            subject: subject_of(origin),
            message: with_commands(&message, &steps),
            suggestion,
            steps,
            has_todo,
        });
        // With no TODO to carry it, a finding must come up again, so it cannot be what marks a module.
        if has_todo && !self.options.no_todos && !self.workspace.documents[document].is_locked() {
            self.touch(pass, document);
        }
    }

    fn count_on(&mut self, pass: &Pass, assumption: crate::Assumption, place: Node<'a>) {
        if !self.workspace.documents[place.tree.document].is_locked() && !self.is_ignored(pass, place) {
            self.products.assumed.push((Place::of(self.workspace, place), assumption));
        }
    }

    fn touch(&mut self, pass: &Pass, document: usize) {
        self.effects.touched.insert((document, !pass.scope.can_wait() || !self.options.asks_for(pass.name)));
    }
}

fn cannot_change(document: &Document) -> String {
    if !document.is_generated {
        return is_out_of_reach(&document.path);
    }
    let name = document.path.file_name().unwrap_or_default().display();
    format!("this needs a change in the code of a `generate` block in {name}, which tflift only reads; make it by hand")
}

fn is_out_of_reach(path: &std::path::Path) -> String {
    let name = path.file_name().unwrap_or_default().display();
    format!(
        "this needs a change in {name}, which is excluded, outside the paths given or in a module that was left alone; make both by hand"
    )
}

fn means_either(pass: &Pass) -> String {
    format!(
        "this means something else in 0.11 than in later releases, and the module shows signs of both; \
         it was left as it is, so if 0.11 wrote the state, change it as `tflift --explain {}` shows",
        pass.name
    )
}
