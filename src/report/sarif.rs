//! One SARIF 2.1.0 log for the whole run.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Record;
use super::record::Place;

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
/// GitHub's limit for a rule's description, in characters.
const LONGEST_DESCRIPTION: usize = 1024;

#[derive(Default)]
pub struct Log {
    results: Vec<Value>,
    notifications: Vec<Value>,
    has_errors: bool,
    is_of_plan: bool,
    has_states: bool,
}

impl Log {
    pub fn add(&mut self, record: &Record) {
        self.results.extend(record.findings.iter().map(|finding| {
            let message = message(&finding.full_text());
            json!({ "ruleId": finding.rule, "level": "warning", "message": message, "locations": locations(&finding.place) })
        }));
        let errors = record.errors.iter().map(|error| notification("error", &error.message, &error.place));
        let notes = record.notes.iter().map(|note| {
            let mut notification = notification("note", &note.message, &note.place);
            notification["descriptor"] = json!({ "id": note.rule });
            notification
        });
        self.notifications.extend(errors.chain(notes));
        let rows = record.states.iter().flatten().filter(|row| row.needs_a_person);
        self.notifications
            .extend(rows.map(|row| notification("warning", &row.sentence(), &Place::new(row.root.clone(), None))));
        (self.is_of_plan, self.has_states) = (record.plan.is_some(), record.states.is_some());
        self.has_errors |= !record.errors.is_empty();
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let of_rule = |rule: tflift::Rule| {
            let help = format!("Run `tflift --explain {}`.", rule.name());
            descriptor(rule.name(), rule.summary(), &full_description(rule), &help)
        };
        let of_plan = |(name, summary)| descriptor(name, summary, summary, "Mend the code, and plan again.");
        let rules: Vec<Value> = match self.is_of_plan {
            true => super::plan::RULES.map(of_plan).into(),
            false => tflift::rules()
                .map(of_rule)
                .chain(super::plan::RULES.map(of_plan).into_iter().filter(|_| self.has_states))
                .collect(),
        };
        let log = json!({
            "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": { "name": "tflift", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
                "invocations": [{ "executionSuccessful": !self.has_errors, "toolExecutionNotifications": self.notifications }],
                "columnKind": "unicodeCodePoints",
                "results": self.results,
            }],
        });
        Ok(serde_json::to_string_pretty(&log)? + "\n")
    }
}

fn descriptor(id: &str, short: &str, full: &str, help: &str) -> Value {
    json!({ "id": id, "shortDescription": message(short), "fullDescription": message(full), "help": message(help) })
}

/// The paragraphs of a rule's explanation that come before its example, as many as GitHub takes.
fn full_description(rule: tflift::Rule) -> String {
    let explanation = rule.explanation();
    let mut text = rule.summary().to_owned();
    for paragraph in explanation.split("\n\n").skip(1).take_while(|paragraph| *paragraph != "Before:") {
        let longer = format!("{text} {}", paragraph.trim().replace('\n', " "));
        if escaped(&longer).chars().count() > LONGEST_DESCRIPTION {
            break;
        }
        text = longer;
    }
    text
}

fn notification(level: &str, text: &str, place: &Place) -> Value {
    json!({ "level": level, "message": message(text), "locations": locations(place) })
}

fn message(text: &str) -> Value {
    json!({ "text": escaped(text) })
}

/// In a SARIF message, braces make a placeholder and `[text](target)` a link.
fn escaped(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace("](", "\\](")
}

fn locations(place: &Place) -> Value {
    let mut location = json!({ "artifactLocation": { "uri": uri(&place.path) } });
    if let Some((line, column)) = place.line.zip(place.column) {
        location["region"] = json!({ "startLine": line, "startColumn": column });
    }
    json!([{ "physicalLocation": location }])
}

/// A relative path stays relative. `C:/code` and `//server/share` are how Windows spells absolute ones.
fn uri(path: &str) -> String {
    let encoded = |path| utf8_percent_encode(path, ESCAPED_IN_URI);
    match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            format!("file:///{}{}", &path[..2], encoded(&path[2..]))
        }
        [b'/', b'/', ..] => format!("file:{}", encoded(path)),
        [b'/', ..] => format!("file://{}", encoded(path)),
        _ => encoded(path).to_string(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_an_absolute_path_of_any_system_becomes_a_file_uri() {
        let uris = ["a:b/main.tf", "/a b", "C:/a b/main.tf", "//server/share"].map(super::uri);
        assert_eq!(uris, ["a%3Ab/main.tf", "file:///a%20b", "file:///C:/a%20b/main.tf", "file://server/share"]);
    }
}
