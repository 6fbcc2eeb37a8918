//! Finds where a file selects a release: `terraform 0.11.14`, `TF_VERSION=0.11.14`, `hashicorp/terraform:0.11.14`.

use super::words::is_prose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Terraform,
    Terragrunt,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub line: usize,
    pub tool: Tool,
    /// Two or three numbers, as in `0.11`.
    pub release: String,
}

const NAMES: [(&str, Tool); 7] = [
    ("terraform", Tool::Terraform),
    ("tf_", Tool::Terraform),
    ("tfenv ", Tool::Terraform),
    ("tfswitch", Tool::Terraform),
    ("terragrunt", Tool::Terragrunt),
    ("tg_", Tool::Terragrunt),
    ("tgenv ", Tool::Terragrunt),
];

/// What may stand between the name and the release.
const FILLERS: [&str; 10] = ["version", "install", "latest", "use", "ver", "v", "~>", "?=", "\\", "{"];

/// A file such as `.terraform-version` has only the release, or `latest:^0.11`.
pub(super) fn of_version_file(text: &str, tool: Tool) -> Option<Selection> {
    let (above, line) = text.lines().enumerate().find(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))?;
    Some(Selection { line: above + 1, tool, release: release_at(&line.replace('\\', ""))? })
}

pub(super) fn find(text: &str) -> Vec<Selection> {
    let in_line = |(above, line): (usize, &str)| {
        let line = line.split('#').next().unwrap_or(line).to_lowercase();
        (!line.split_whitespace().take(2).any(is_prose)).then_some(())?;
        NAMES.iter().find_map(|&(name, tool)| {
            let starts_a_word = |at: &usize| !line[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '-');
            let mut rests = line
                .match_indices(name)
                .map(|(at, _)| at)
                .filter(starts_a_word)
                .map(|at| (at, &line[at + name.len()..]));
            // `circleci/terraform@1.0` is the version of an orb or an action, and `terraform@0.11` that of Terraform.
            let is_of_a_step = |at: usize, rest: &str| line[..at].ends_with('/') && rest.starts_with('@');
            let release = rests.find_map(|(at, rest)| release_at(rest).filter(|_| !is_of_a_step(at, rest)))?;
            Some(Selection { line: above + 1, tool, release })
        })
    };
    text.lines()
        .enumerate()
        .filter(|(_, line)| line.contains("0.") || line.contains("1."))
        .filter_map(in_line)
        .collect()
}

fn release_at(mut text: &str) -> Option<String> {
    loop {
        text = text.trim_start_matches([' ', '\t', ':', '=', '@', '/', '"', '\'', '_', '-', '^']);
        let Some(rest) = FILLERS.iter().find_map(|filler| text.strip_prefix(filler)) else { break };
        text = rest;
    }
    let (release, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let release = release.trim_end_matches('.');
    // `terraform 0.12upgrade` is a command.
    let is_whole = !rest.starts_with(|c: char| c.is_alphabetic() && c != 'x');
    let is_release = ["0.", "1."].iter().any(|major| release.starts_with(major)) && release.split('.').count() <= 3;
    (is_whole && is_release).then(|| release.to_owned())
}
