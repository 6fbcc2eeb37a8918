//! Workflow commands that GitHub Actions shows as annotations.

use super::Record;
use super::record::Place;
use super::text::printable;

pub fn annotations(record: &Record, is_check: bool) -> String {
    let findings = record
        .findings
        .iter()
        .map(|finding| command("warning", &finding.place, &format!("tflift: {}", finding.rule), &finding.full_text()));
    let errors = record.errors.iter().map(|error| command("error", &error.place, "tflift", &error.message));
    // A failed check with no annotation would leave its reader guessing.
    let changes = record.files.iter().filter(|_| is_check).map(|file| {
        let place = Place::new(file.path.clone(), None);
        let rules: Vec<&str> = file.rules.keys().copied().collect();
        command(
            "notice",
            &place,
            "tflift",
            format!("tflift would change this file: {}", rules.join(", ")).trim_end_matches([':', ' ']),
        )
    });
    let notes = record
        .notes
        .iter()
        .map(|note| command("notice", &note.place, &format!("tflift: {}", note.rule), &note.message));
    let states = record.states.iter().flatten().filter(|row| row.needs_a_person);
    let states = states.map(|row| command("warning", &Place::new(row.root.clone(), None), "tflift", &row.sentence()));
    errors.chain(findings).chain(states).chain(notes).chain(changes).collect()
}

fn command(level: &str, place: &Place, title: &str, message: &str) -> String {
    let position =
        place.line.zip(place.column).map(|(line, column)| format!(",line={line},col={column}")).unwrap_or_default();
    format!("::{level} file={}{position},title={}::{}\n", property(&place.path), property(title), data(message))
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"), true)
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
