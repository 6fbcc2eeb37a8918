//! A description for a pull request: what changed, by rule, and a checklist of what is left.

use std::fmt::Write;

use tflift::StateStep;

use super::Record;
use super::notes::Notes;
use super::record::Place;
use super::summary::counted;
use super::text::printable;

pub fn description(record: &Record) -> String {
    let title = if record.path == "." { String::new() } else { format!(" in {}", code(&record.path)) };
    let (files, findings) = (counted(record.files.len(), "file"), counted(record.findings.len(), "finding"));
    let mut text = match &record.plan {
        Some(plan) => format!("## Terraform plan{title}\n\nThe plan has {}.\n", plan.sentence),
        None => format!("## Terraform migration{title}\n\ntflift changes {files} and has {findings}.\n"),
    };
    if !record.files.is_empty() {
        text.push_str("\n### What changes\n\n| Rule | Places | What it does |\n| --- | ---: | --- |\n");
    }
    for rule in tflift::rules() {
        let count: usize = record.rewrites().filter(|(name, _)| *name == rule.name()).map(|(_, count)| count).sum();
        if count > 0 {
            let _ = writeln!(text, "| `{}` | {count} | {} |", rule.name(), rule.summary());
        }
    }
    for (position, row) in record.states.iter().flatten().enumerate() {
        let heading =
            if position == 0 { "\n### States\n\n| State | Verdict | Next step |\n| --- | --- | --- |\n" } else { "" };
        // A bar ends a cell even inside a code span.
        let (state, next) = (code(&row.subject()).replace('|', "\\|"), prose(&row.next));
        let _ = writeln!(text, "{heading}| {state} | {} | {next} |", <&str>::from(row.verdict));
    }
    let findings = record.findings.iter().map(|finding| {
        let subject = finding.subject.as_ref().map(|subject| format!(" {}", code(subject))).unwrap_or_default();
        let suggestion = finding.suggestion.as_deref().map(fenced).unwrap_or_default();
        format!(
            "{}{subject} ({}): {}{suggestion}",
            place(&finding.place),
            code(&finding.rule),
            with_commands(&finding.message, &finding.steps)
        )
    });
    checklist(&mut text, "Needs a person", findings);
    checklist(
        &mut text,
        "Not migrated",
        record.errors.iter().map(|error| format!("{}: {}", place(&error.place), prose(&error.message))),
    );
    if record.wave.is_some() || !record.waits.is_empty() {
        let wave = record.wave.map(|wave| format!(" This one is in wave {wave}.")).unwrap_or_default();
        let _ = writeln!(text, "\n### Release order\n\nMerge and tag a repository before those that call it.{wave}\n");
    }
    for wait in &record.waits {
        let option = code(&format!("tflift --module-ref {}=TAG", wait.source));
        let _ = writeln!(
            text,
            "- [ ] {} waits for a new tag of {}. Then run {option}.",
            code(&wait.call()),
            code(&wait.waits_for)
        );
    }
    let mut notes = Notes::default();
    notes.add(&record.notes);
    let notes = notes.iter().map(|note| {
        let places = Vec::from_iter(note.places.iter().map(|place| code(place))).join(", ");
        format!("{places} ({}): {}", code(note.rule), with_commands(&note.text(), &note.steps))
    });
    let plan =
        (!record.files.is_empty() && record.states.is_none()).then(|| "`terraform plan` shows no changes.".to_owned());
    checklist(&mut text, "Before merging", notes.chain(plan));
    text + "\n"
}

fn checklist(text: &mut String, title: &str, items: impl Iterator<Item = String>) {
    for (position, item) in items.enumerate() {
        let heading = if position == 0 { format!("\n### {title}\n\n") } else { String::new() };
        let _ = writeln!(text, "{heading}- [ ] {item}");
    }
}

fn place(place: &Place) -> String {
    code(&place.with_line())
}

/// More backticks in a row than the text has.
fn ticks(text: &str, at_least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(at_least, usize::max))
}

fn code(text: &str) -> String {
    let (ticks, space) = (ticks(text, 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{space}{}{space}{ticks}", printable(text, false))
}

fn fenced(text: &str) -> String {
    let ticks = ticks(text, 3);
    format!("\n\n  {ticks}hcl\n  {}\n  {ticks}", printable(text, true).replace('\n', "\n  "))
}

/// The commands that a message ends in stay code, so that they can be copied.
fn with_commands(message: &str, steps: &[StateStep]) -> String {
    let commands = StateStep::command_line(steps);
    match message.strip_suffix(&commands).filter(|_| !steps.is_empty()) {
        Some(sentence) => prose(sentence) + &code(&commands),
        None => prose(message),
    }
}

/// A message's own code spans stay code. The rest may hold users' text, and is escaped.
fn prose(message: &str) -> String {
    let parts = message.split('`').enumerate().map(|(position, part)| match position % 2 {
        1 if !part.is_empty() => code(part),
        // GitHub would make a link of a bare address.
        _ => printable(part, false)
            .chars()
            .map(escaped)
            .collect::<String>()
            .replace("://", "\\://")
            .replace("www.", "www\\."),
    });
    parts.collect()
}

fn escaped(character: char) -> String {
    match character {
        // A backslash does not stop a mention or a link to an issue.
        '@' | '#' => format!("{character}&#8203;"),
        '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '!' | '$' => format!("\\{character}"),
        _ => character.to_string(),
    }
}
