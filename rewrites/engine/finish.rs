//! Lays out what was written, adds the TODOs, checks each result and gives it back its line endings.

use std::collections::BTreeMap;

use super::document::Document;
use super::finding::{Pending, one_line};
use super::guards::would_not_parse;
use super::places;
use super::products::Products;
use super::todos;
use super::workspace::Workspace;
use crate::legacy::{flaws, json, respelled};
use crate::pass::{Pipeline, comments};
use crate::syntax::layout::{Layout, closing_gaps, indentation_unit};
use crate::syntax::{self, Edit, Format, Grammar, Kind, Node, SyntaxError, check, formatter};
use crate::{Change, Finding, Migration, Note, Options};

pub(super) fn finish(
    workspace: &mut Workspace,
    products: Products,
    pipeline: &Pipeline,
    options: &Options,
) -> Migration {
    let mut migration =
        Migration { findings: products.outside_findings, waits: products.waits, ..Migration::default() };
    let mut pending: BTreeMap<usize, Vec<Pending>> = BTreeMap::new();
    for finding in products.findings {
        pending.entry(finding.document).or_default().push(finding);
    }
    let mut failures = Vec::new();
    let marks = Vec::from_iter(workspace.documents.iter().map(|document| mark_for_values(workspace, document)));
    for ((id, document), mark) in workspace.documents.iter_mut().enumerate().zip(marks) {
        let is_migrated = document.owners.iter().any(|&owner| !workspace.units[owner].is_frozen);
        let findings = pending.remove(&id).unwrap_or_default();
        if !is_migrated {
            continue;
        }
        migration.notes.extend(comments::unknown_ignored_rules(&document.tree, pipeline).map(|rule| {
            let message = format!("`tflift-ignore` names `{rule}`, which is not a rule; see `tflift --list-rules`");
            Note::about_files(document.path.clone(), one_line(&message))
        }));
        let is_converted = document
            .owners
            .iter()
            .map(|&owner| &workspace.units[owner])
            .any(|unit| unit.progress.is_touched && unit.facts.dialect.is_old());
        let marked = document.apply(Vec::from_iter(mark));
        let finished = marked.and_then(|()| finish_document(document, is_converted, findings, options, &mut migration));
        if let Err(error) = finished {
            let problem = document.problem(error.offset, would_not_parse(&error.message, options));
            failures.extend(document.owners.iter().map(|&owner| (owner, problem.clone())));
        }
    }
    for (module, problem) in failures {
        workspace.freeze(module, problem);
    }
    migration.assumed = places::assumed(workspace, products.assumed);
    migration.notes.extend(products.notes.into_iter().chain(places::notes(workspace, products.placed_notes)));
    migration.changes.extend(products.other_files.into_values());
    migration.changes.sort_by(|a, b| a.path.cmp(&b.path));
    migration.findings.sort_by(|a, b| (&a.path, a.before.line).cmp(&(&b.path, b.before.line)));
    // A note about a whole module comes after those about its files.
    migration.notes.sort_by(|a, b| (a.before.is_none(), &a.path).cmp(&(b.before.is_none(), &b.path)));
    migration.notes.dedup();
    migration
}

/// A tfvars file that is migrated with no module has to record by itself that its strings were respelled.
fn mark_for_values(workspace: &Workspace, document: &Document) -> Option<Edit> {
    let was_respelled = document.first_grammar == Grammar::Legacy && document.version() > 0 && !document.is_json();
    (was_respelled && workspace.has_no_module(document)).then(|| respelled::mark(&document.tree))?
}

fn finish_document(
    document: &mut Document,
    is_converted: bool,
    findings: Vec<Pending>,
    options: &Options,
    migration: &mut Migration,
) -> Result<(), SyntaxError> {
    let mut findings = todos::without_repeats(document, findings);
    let stored = todos::stored(document);
    if !document.is_locked() && !document.is_json() {
        mend_lines(document)?;
        let written = &Vec::from_iter(findings.iter().filter(|finding| finding.has_todo && !options.no_todos).cloned());
        // The two releases' `fmt` differ, so a migrated module's file may need it though no rule changed the file.
        let is_changed = is_converted || document.version() > 0 || !written.is_empty();

        let is_formatted = is_changed && !options.no_formatting && document.was_formatted();
        if !is_formatted || !written.is_empty() {
            document.apply(final_edits(document, written))?;
        }
        if is_formatted {
            document.apply(formatter::edits(&document.tree, formatter::unit(&document.first_text)))?;
        }
    }
    let after = new_text(document)?;
    if !findings.is_empty() || !stored.is_empty() {
        let original = document.clean_original();
        let (old, new) = (document.positions(&original), document.positions(&document.tree.text));
        let place = |version, offset| {
            let before = old.at(document.original_offset(version, offset));
            let after =
                if document.is_json() { before.clone() } else { new.at(document.current_offset(version, offset)) };
            (before, after)
        };
        let live = findings.drain(..).map(|finding| (finding.rule.to_owned(), finding));
        migration.findings.extend(live.chain(stored).map(|(rule, finding)| {
            let (before, after) = place(finding.version, finding.offset);
            let Pending { subject, message, suggestion, steps, .. } = finding;
            Finding { rule, path: document.path.clone(), subject, message, suggestion, steps, before, after }
        }));
    }
    if let Some(after) = after.filter(|after| after != document.original.as_deref().unwrap_or_default()) {
        let mut change = Change::new(document.path.clone(), document.original.clone(), after, None);
        (change.samples, change.holds_values) = (document.samples(), document.role.format() == Format::Values);
        change.rules = std::mem::take(&mut document.rules);
        migration.changes.push(change);
    }
    Ok(())
}

/// A block that stood on one line and has gained an item needs lines of its own. One that has lost items has spare ones.
fn mend_lines(document: &mut Document) -> Result<(), SyntaxError> {
    if !document.has_regions() {
        return Ok(());
    }
    let tree = &document.tree;
    let shared_lines = tree.nodes(0, |kind| kind == Kind::Body).flat_map(flaws::shared_lines);
    let mut edits = closing_gaps(tree, &document.regions());
    edits.extend(shared_lines.map(|at| Edit::break_line(tree, at)));
    if edits.is_empty() { Ok(()) } else { document.apply(edits) }
}

fn final_edits(document: &Document, findings: &[Pending]) -> Vec<Edit> {
    let (tree, regions) = (&document.tree, document.regions());
    if regions.is_empty() && findings.is_empty() {
        return Vec::new();
    }
    let layout = Layout::new(tree, &regions, &indentation_unit(&document.first_text));
    let mut edits = todos::write(document, findings, &layout);
    edits.extend(layout.edits);
    edits
}

/// The file's new content, checked, if it may have changed.
fn new_text(document: &Document) -> Result<Option<String>, SyntaxError> {
    let is_converted_json = document.json_places.is_some() && !document.is_json();
    if document.is_locked() || (document.version() == 0 && document.line_feeds.is_none() && !is_converted_json) {
        return Ok(None);
    }
    let (tree, format) = (&document.tree, document.role.format());
    check_result(document)?;
    if document.is_json() {
        let before = syntax::read(document.first_text.clone(), format, document.first_grammar)?;
        let patched = json::patch(&document.clean_original(), format, before.root(0), tree.root(0));
        let patched = patched.ok_or(SyntaxError { offset: 0, message: "it cannot be spelled as JSON".into() })?;
        return Ok(Some(document.endings.restore(&patched, |_| document.endings.mostly_crlf)));
    }
    let with_lf = document.line_feeds.map(|find| find(tree)).unwrap_or_default();
    let wants_crlf = |at| {
        let next = with_lf.get(with_lf.partition_point(|span| span.end <= at));
        let own = document.origin(at).filter(|_| !is_converted_json).map(|origin| document.endings.was_crlf(origin));
        next.is_none_or(|span| at < span.start) && own.unwrap_or(document.endings.mostly_crlf)
    };
    Ok(Some(document.endings.restore(&tree.text, wants_crlf)))
}

fn check_result(document: &Document) -> Result<(), SyntaxError> {
    let tree = &document.tree;
    let only_in_0_11 = |offset| Err(SyntaxError { offset, message: "only 0.11 accepts this".into() });
    if let Some(flaw) = flaws::find(tree.root(0), document.role.format()).first() {
        return only_in_0_11(flaw.offset(tree));
    }
    if tree.has_legacy_strings && document.version() > 0 {
        return only_in_0_11(tree.nodes(0, |_| true).find(|node| node.is_legacy_string()).map_or(0, Node::start));
    }
    let is_unchanged = |item: Node<'_>| {
        let first = document.origin(item.start()).and_then(|origin| document.first_text.get(origin..));
        first.is_some_and(|first| first.starts_with(item.text()))
    };
    tree.root(0).children().filter(|item| !is_unchanged(*item)).try_for_each(|item| check::parses(item, is_unchanged))
}
