//! Terragrunt's files in today's form, whether this run wrote them or they were there: the settings that Terragrunt has
//! dropped, and the refs that `--module-ref` moves.

use std::path::{Path, PathBuf};

use crate::api::files::FILE_LIMIT;
use crate::legacy::terragrunt::{NEW_NAME, OLD_NAME};
use crate::model::version::{Constraint, Version};
use crate::pass::Outside;
use crate::rules::prelude::*;
use crate::rules::surroundings::loose_file::LooseFile;
use crate::{Files, ModuleRef};

pub(crate) const PASS: Pass = Pass { run, ..super::PASS };

/// Each setting that Terragrunt 1.0 refuses, and what takes its place.
const DROPPED: [(&str, &str); 4] = [
    ("skip", "write `exclude { if = true, actions = [\"all\"] }`"),
    ("retryable_errors", RETRY),
    ("retry_max_attempts", RETRY),
    ("retry_sleep_interval_sec", RETRY),
];
const RETRY: &str = "write a `retry` block inside an `errors` block";

/// Whether a file holds Terragrunt's settings. One that is only included may have any name, such as `_env/app.hcl`.
pub(super) fn is_terragrunt_file(files: &dyn Files, path: &Path) -> bool {
    let has_settings = || {
        let text = String::from_utf8(files.read(path, FILE_LIMIT).unwrap_or_default()).unwrap_or_default();
        let first_words = text.lines().filter_map(|line| line.trim_start_matches('\u{feff}').split([' ', '\t']).next());
        first_words
            .into_iter()
            .any(|word| ["generate", "include", "inputs", "remote_state", "terraform"].contains(&word))
    };
    path.ends_with(NEW_NAME) || (path.extension().is_some_and(|ending| ending == "hcl") && has_settings())
}

/// The file and the line where the unit in the module's folder names its code, or else includes the file that does.
pub(in crate::rules::surroundings) fn source_place(cx: &Context<'_, '_>) -> Option<(PathBuf, usize)> {
    let (path, text) =
        [NEW_NAME, OLD_NAME].iter().find_map(|name| cx.current_text(&cx.module.outline.folder.join(name)))?;
    let line = |start| text.lines().position(|line| line.trim_start().starts_with(start));
    Some((path, line("source").or(line("include")).unwrap_or(0) + 1))
}

fn run(cx: &Context<'_, '_>) {
    if cx.target < Target::V1 && cx.module_refs().is_empty() {
        return;
    }
    let folder = &cx.module.outline.folder;
    let listed = cx.files().list(folder).unwrap_or_default().into_iter().filter(|(path, real)| path == real);
    let mut paths = Vec::from_iter(listed.map(|(path, _)| path).filter(|path| is_terragrunt_file(cx.files(), path)));
    // The old settings are converted with the module that their values are for, which may lie elsewhere.
    let converted = cx.written.into_iter().flatten().filter(|(path, _)| path.parent() == Some(folder));
    paths.extend(converted.map(|(path, _)| path.clone()).filter(|path| path.extension().is_some_and(|it| it == "hcl")));
    paths.sort();
    paths.dedup();
    for file in paths.iter().filter_map(|path| LooseFile::read(cx, path)) {
        if cx.target == Target::V1 {
            report_what_is_refused(cx, &file);
        }
        repoint(cx, &file);
    }
}

fn report_what_is_refused(cx: &Context<'_, '_>, file: &LooseFile) {
    for (name, advice) in DROPPED {
        if let Some(setting) = file.root().item(name) {
            file.report(cx, setting, format!("Terragrunt 1.0 refuses `{name}`; {advice}"));
        }
    }
    let constraint = file.root().argument("terraform_version_constraint");
    let is_too_low =
        |constraint: &Node<'_>| !Constraint::parse(constraint.name()).reaches(Version::oldest_of(cx.target));
    if let Some(constraint) = constraint.filter(is_too_low) {
        file.report(cx, constraint, "this constraint shuts out Terraform 1.x; raise it".into());
    }
}

fn repoint(cx: &Context<'_, '_>, file: &LooseFile) -> Option<()> {
    let source = file.root().item("terraform")?.argument("source").filter(|_| !cx.module_refs().is_empty())?;
    // `${local.folder}` stays as it is written, so the text is not decoded.
    let written = source.text().strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or("${}");
    let (address, query) = written.split_once('?').unwrap_or((written, ""));
    let repository = crate::model::Source::new(address).repository().to_string();
    let new = ModuleRef::apply(cx.module_refs(), written);
    let is_unclear = (repository.contains("${") && query.contains("ref=")) || (new.is_some() && query.contains("${"));
    if is_unclear {
        file.report(
            cx,
            source,
            "this source is computed, so --module-ref cannot move it; check its ref by hand".into(),
        );
        return None;
    }
    let after = file.edited(vec![Edit::replace(source, format!("\"{}\"", new?))])?;
    cx.propose(Outside::Text { path: file.path.clone(), before: file.original.clone(), after });
    Some(())
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    fn unit(settings: &str) -> Trial {
        newer(PASS, &format!("locals {{}}\n--- terragrunt.hcl\n{settings}\n"))
    }

    fn pointing(source: &str) -> Trial {
        unit(&format!("terraform {{\n  source = \"{source}\"\n}}"))
            .options(|options| options.module_refs = vec!["github.com/acme/net=v2".parse().unwrap()])
    }

    #[test]
    fn an_input_named_skip_and_a_run_that_stays_below_1_x_have_no_finding() {
        unit("inputs = { skip = true }").target(Target::V1).unchanged();
        unit("skip = true").unchanged();
    }

    #[test]
    fn reports_what_today_s_releases_refuse() {
        unit("skip = true").target(Target::V1).reports("refuses `skip`");
        unit("terraform_version_constraint = \"~> 0.12.0\"").target(Target::V1).reports("shuts out");
        newer(PASS, "locals {}\n--- root.hcl\ninputs = {}\nretryable_errors = []\n")
            .target(Target::V1)
            .reports("`retry` block");
    }

    #[test]
    fn leaves_another_repository_and_a_local_path() {
        pointing("github.com/acme/network//vpc?ref=v1").unchanged();
        pointing("${get_repo_root()}//vpc").unchanged();
    }

    #[test]
    fn reports_a_source_whose_repository_or_ref_is_computed() {
        pointing("${local.base}//vpc?ref=v1").reports("computed");
        pointing("github.com/acme/net//vpc?ref=${local.tag}").reports("computed");
    }

    #[test]
    fn moves_the_ref_and_keeps_a_computed_folder() {
        pointing("git@github.com:acme/net.git//${local.name}?ref=v1").rewrites("ref=v1", "ref=v2");
    }
}
