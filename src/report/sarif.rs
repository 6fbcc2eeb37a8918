//! One SARIF 2.1.0 log for the whole run.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Record;
use super::record::Place;

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Default)]
pub struct Log {
    results: Vec<Value>,
    notifications: Vec<Value>,
}

impl Log {
    pub fn add(&mut self, record: &Record) {
        self.results.extend(record.findings.iter().map(|finding| {
            let suggestion = finding.suggestion.as_ref().map(|code| format!("\n\n{code}")).unwrap_or_default();
            let message = message(&(finding.headline() + &suggestion));
            json!({ "ruleId": finding.rule, "level": "warning", "message": message, "locations": locations(&finding.place) })
        }));
        let errors = record.errors.iter();
        self.notifications.extend(errors.map(|error| json!({ "level": "error", "message": message(&error.message), "locations": locations(&error.place) })));
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let rules = tflift::rules().map(|rule| {
            json!({
                "id": rule.name(),
                "shortDescription": message(rule.summary()),
                "help": message(&format!("Run `tflift --explain {}`.", rule.name())),
            })
        });
        let log = json!({
            "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": { "name": "tflift", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() } },
                "invocations": [{ "executionSuccessful": self.notifications.is_empty(), "toolExecutionNotifications": self.notifications }],
                "columnKind": "unicodeCodePoints",
                "results": self.results,
            }],
        });
        Ok(serde_json::to_string_pretty(&log)? + "\n")
    }
}

/// In a SARIF message, braces make a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn locations(place: &Place) -> Value {
    let scheme = if place.path.starts_with('/') { "file://" } else { "" };
    let mut location = json!({ "artifactLocation": { "uri": format!("{scheme}{}", utf8_percent_encode(&place.path, ESCAPED_IN_URI)) } });
    if let Some((line, column)) = place.line.zip(place.column) {
        location["region"] = json!({ "startLine": line, "startColumn": column });
    }
    json!([{ "physicalLocation": location }])
}
