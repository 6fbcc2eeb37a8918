//! Keeps the values of states, plans and variables out of the log, and out of the errors that Terraform prints.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::process::ExitStatus;

const HIDDEN: &str = "(hidden)";
const MOST_LINES: usize = 40;

/// A command for the log, without the values that its options set or the id that it imports.
pub fn command_line(program: &Path, arguments: &[&OsStr]) -> String {
    let mut words = Vec::from_iter(arguments.iter().map(|argument| argument.to_string_lossy().into_owned()));
    for word in words.iter_mut().filter(|word| word.starts_with("-var=") || word.starts_with("-backend-config=")) {
        if let Some((value, _)) = word.match_indices('=').nth(1) {
            word.replace_range(value + 1.., HIDDEN);
        }
    }
    if let [command, .., id] = &mut words[..]
        && command == "import"
    {
        *id = HIDDEN.into();
    }
    format!("{} {}", program.display(), words.join(" "))
}

/// What a failed command wrote to standard error, less the lines that quote code and the values in it.
#[derive(Debug)]
pub struct Diagnostics(String);

impl Diagnostics {
    pub fn new(errors: &str, status: ExitStatus) -> Self {
        let is_code = |line: &str| line.split_once(':').is_some_and(|(number, _)| number.parse::<u32>().is_ok());
        let is_value = |line: &str| line.starts_with(['│', '├', '|']);
        let plain = anstream::adapter::strip_str(errors).to_string();
        // With colours, every line of a diagnostic has a bar before it.
        let lines = plain.lines().map(|line| line.strip_prefix('│').unwrap_or(line).trim_end());
        let kept = lines.filter(|line| {
            let line = line.trim_start();
            !(matches!(line, "" | "╷" | "╵") || is_value(line) || (is_code(line) && !is_time(line)))
        });
        let text = Vec::from_iter(kept.take(MOST_LINES)).join("\n");
        Self(if text.is_empty() { format!("it ended with {status}") } else { text })
    }

    pub fn mentions(error: &anyhow::Error, phrase: &str) -> bool {
        let on_one_line = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        error.downcast_ref::<Self>().is_some_and(|diagnostics| on_one_line(&diagnostics.0).contains(phrase))
    }
}

/// Terragrunt starts its lines with `12:30:05.123`, and Terraform a line of code with `12: `.
fn is_time(line: &str) -> bool {
    line.split_once(':').is_some_and(|(_, rest)| rest.starts_with(|first: char| first.is_ascii_digit()))
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Diagnostics {}

/// An error as text. A provider may quote any value, so each of `values` is hidden in what Terraform printed.
pub fn describe(error: &anyhow::Error, values: impl FnOnce() -> Vec<String>) -> String {
    let ours = error.chain().filter(|cause| !cause.is::<Diagnostics>()).map(ToString::to_string);
    let mut text = Vec::from_iter(ours).join(": ");
    if let Some(Diagnostics(printed)) = error.downcast_ref() {
        let from_outside = std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("TF_VAR_"));
        let values = values().into_iter().chain(from_outside.map(|(_, value)| value.to_string_lossy().into_owned()));
        text = format!("{text}\n{}", hide(printed, values));
    }
    text
}

fn hide(printed: &str, values: impl Iterator<Item = String>) -> String {
    // Terraform wraps its text, so a value with spaces may be spread over lines.
    let parts = values.flat_map(|value| {
        let words = Vec::from_iter(value.split(|c: char| c.is_whitespace() || c == '"').map(str::to_owned));
        words.into_iter().filter(|word| !is_ordinary(word)).chain([value])
    });
    let mut found =
        Vec::from_iter(BTreeSet::from_iter(parts.filter(|part| part.len() > 2 && printed.contains(part.as_str()))));
    found.sort_by_key(|value| std::cmp::Reverse(value.len()));
    let hide_in = |line: &str| {
        found.iter().fold(line.to_owned(), |line, value| match is_ordinary(value) {
            true => line.replace(&format!("\"{value}\""), HIDDEN),
            false => line.replace(value, HIDDEN),
        })
    };
    // `with aws_vpc.main,` and `on main.tf line 3, in resource "aws_vpc" "main":` hold only names from the code.
    let is_place = |line: &str| line.starts_with("  with ") || line.starts_with("  on ");
    Vec::from_iter(printed.lines().map(|line| if is_place(line) { line.into() } else { hide_in(line) })).join("\n")
}

/// A value such as `default` or `443` is also a word of the message, so it is hidden only where it is quoted.
fn is_ordinary(value: &str) -> bool {
    value.len() < 6 || (value.len() < 12 && value.chars().all(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_log_names_settings_without_their_values() {
        let words = ["import", "-var=key=a=b", "-var-file=a.tfvars", "-backend-config=token=t", "aws_vpc.a", "vpc-1"];
        assert_eq!(
            command_line("tofu".as_ref(), &words.map(OsStr::new)),
            "tofu import -var=key=(hidden) -var-file=a.tfvars -backend-config=token=(hidden) aws_vpc.a (hidden)"
        );
    }

    #[test]
    fn an_error_keeps_its_place_and_loses_its_values() {
        let printed = "\nError: Invalid value\n\n  on main.tf line 3, in resource \"a\" \"main\":\n   3:   key = \"typed\"\n    \
                       ├────\n    │ var.key is \"computed\"\n\nThe main key \"main\" is not was\npl4nted-key.\n";
        let error = anyhow::Error::from(Diagnostics::new(printed, ExitStatus::default())).context("cannot plan");
        assert_eq!(
            describe(&error, || vec!["main".into(), "was pl4nted-key".into()]),
            "cannot plan\nError: Invalid value\n  on main.tf line 3, in resource \"a\" \"main\":\n\
             The main key (hidden) is not was\n(hidden)."
        );
    }
}
