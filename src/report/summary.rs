//! The closing lines: one for a single PATH, and tables for a batch.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Record;
use super::text::printable;

#[derive(Default)]
pub struct Summary {
    /// Each PATH's files changed, findings and errors.
    paths: Vec<(String, [usize; 3])>,
    /// Each rule's rewrites and findings.
    rules: BTreeMap<String, [usize; 2]>,
    /// How many places rest on an assumption.
    assumed: usize,
    /// With `--plan`, its sentence is all there is to say.
    plan: Option<String>,
}

impl Summary {
    pub fn add(&mut self, record: &Record) {
        self.plan = record.plan.as_ref().map(|plan| plan.sentence.clone());
        self.paths
            .push((printable(&record.path, false), [record.files.len(), record.findings.len(), record.errors.len()]));
        for (rule, count) in record.rewrites() {
            self.rules.entry(rule.to_owned()).or_default()[0] += count;
        }
        self.assumed += record.assumed.len() + record.assumed_unlisted;
        for finding in &record.findings {
            self.rules.entry(finding.rule.clone()).or_default()[1] += 1;
        }
    }

    pub fn text(&self, is_written: bool) -> String {
        if let Some(sentence) = &self.plan {
            return format!("{sentence}\n");
        }
        let mut text = String::new();
        if self.paths.len() > 1 {
            table(
                &mut text,
                "path",
                ["files changed", "findings", "errors"],
                self.paths.iter().map(|(path, counts)| (path, counts)),
            );
            table(&mut text, "rule", ["rewrites", "findings"], self.rules.iter());
        }
        if self.assumed > 0 {
            let (places, rest) = (counted(self.assumed, "place"), if self.assumed == 1 { "rests" } else { "rest" });
            let _ = writeln!(text, "{places} {rest} on an assumption; see --format json or --assume-nothing");
        }
        let total = |column: usize| self.paths.iter().map(|(_, counts)| counts[column]).sum();
        let verb = if is_written { "changed" } else { "to change" };
        let _ = writeln!(
            text,
            "{} {verb}, {}, {}",
            counted(total(0), "file"),
            counted(total(1), "finding"),
            counted(total(2), "error")
        );
        text
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn table<'a, const N: usize>(
    text: &mut String,
    subject: &str,
    columns: [&str; N],
    rows: impl Iterator<Item = (&'a String, &'a [usize; N])> + Clone,
) {
    let Some(width) = rows.clone().map(|(name, _)| name.chars().count().max(subject.len())).max() else { return };
    let _ = writeln!(text, "{subject:width$}  {}", columns.join("  "));
    for (name, counts) in rows {
        let cells = counts.iter().zip(columns).map(|(count, column)| format!("  {count:>0$}", column.len()));
        let _ = writeln!(text, "{name:width$}{}", cells.collect::<String>());
    }
    text.push('\n');
}
