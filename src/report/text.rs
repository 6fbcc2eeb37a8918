//! Findings, errors and notes for a person at a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Record;
use super::notes::{Gathered, Notes};
use super::record::Place;

pub fn error(message: &str) -> String {
    Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(printable(message, true)))])
}

pub fn findings_and_errors(record: &Record) -> String {
    let findings = record.findings.iter().map(|finding| {
        let headline = printable(&finding.headline(), true);
        let title = Level::WARNING.with_name("finding").primary_title(headline).id(finding.rule.as_str());
        let suggestion = finding
            .suggestion
            .iter()
            .map(|code| Level::HELP.message(format!("write instead:\n{}", printable(code, true))));
        located(Group::with_title(title), &finding.place).elements(suggestion)
    });
    let errors = record.errors.iter().map(|error| {
        located(Group::with_title(Level::ERROR.primary_title(printable(&error.message, true))), &error.place)
    });
    findings.chain(errors).map(|group| Renderer::styled().render(&[group]) + "\n\n").collect()
}

fn located<'a>(group: Group<'a>, place: &'a Place) -> Group<'a> {
    let path = printable(&place.path, false);
    match (&place.excerpt, place.line, place.column) {
        (Some(excerpt), Some(line), Some(column)) => {
            let excerpt = printable(excerpt, true);
            let start = excerpt.char_indices().nth(column - 1).map_or(excerpt.len(), |(at, _)| at);
            group.element(
                Snippet::source(excerpt)
                    .path(path)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(start..start)),
            )
        }
        (_, Some(line), Some(column)) => group.element(Origin::path(path).line(line).char_column(column)),
        _ => group.element(Origin::path(path)),
    }
}

pub fn notes(notes: &Notes) -> String {
    let note = |note: &Gathered| {
        let (text, places) = (printable(&note.text(), false), printable(&note.places.join(", "), false));
        format!("note[{}]: {text}\n --> {places}\n\n", note.rule)
    };
    notes.iter().map(note).collect()
}

/// JSON escapes the control codes below a space. A terminal obeys U+007F to U+009F too.
pub fn printable_json(json: String) -> String {
    let is_obeyed = |c: char| c >= '\u{7f}' && c.is_control();
    if !json.contains(is_obeyed) {
        return json;
    }
    json.chars().map(|c| if is_obeyed(c) { format!("\\u{:04x}", c as u32) } else { c.into() }).collect()
}

/// Users' text without the control codes that a terminal would obey.
pub fn printable(text: &str, keeps_lines: bool) -> String {
    text.replace(|c: char| c.is_control() && !(keeps_lines && matches!(c, '\n' | '\t')), "\u{fffd}")
}
