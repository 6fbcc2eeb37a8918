//! Workflow commands that GitHub Actions shows as annotations.

use super::Record;
use super::record::Place;

pub fn annotations(record: &Record, is_check: bool) -> String {
    let findings = record.findings.iter().map(|finding| {
        let suggestion = finding.suggestion.as_ref().map(|code| format!("\n\n{code}")).unwrap_or_default();
        command("warning", &finding.place, &format!("tflift: {}", finding.rule), &(finding.headline() + &suggestion))
    });
    let errors = record.errors.iter().map(|error| command("error", &error.place, "tflift", &error.message));
    // A failed check with no annotation would leave its reader guessing.
    let changes = record.files.iter().filter(|_| is_check).map(|file| {
        let place = Place { path: file.path.clone(), line: None, column: None, excerpt: None };
        let rules: Vec<&str> = file.rules.keys().copied().collect();
        command(
            "notice",
            &place,
            "tflift",
            format!("tflift would change this file: {}", rules.join(", ")).trim_end_matches([':', ' ']),
        )
    });
    errors.chain(findings).chain(changes).collect()
}

fn command(level: &str, place: &Place, title: &str, message: &str) -> String {
    let position =
        place.line.zip(place.column).map(|(line, column)| format!(",line={line},col={column}")).unwrap_or_default();
    format!("::{level} file={}{position},title={}::{}\n", property(&place.path), property(title), data(message))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
