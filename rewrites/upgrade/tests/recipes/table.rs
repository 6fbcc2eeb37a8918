//! Writes docs/provider-changes.md from the recipes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use crate::recipes::book::EMBEDDED;
use crate::recipes::{Level, Operation, Recipe, Reshape, StateChange, Subject, read};

const INTRODUCTION: &str = "# What `--providers` rewrites and reports
This page is generated from `rewrites/recipes` by `TFLIFT_UPDATE=1 cargo test`. Each section lists the changes met on the way
to one major release. What a release drops and no row covers gets a finding from the [comparison with its
schema](providers.md#what-is-reported).
";

#[test]
fn the_manual_lists_every_recipe() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/provider-changes.md");
    if std::env::var_os("TFLIFT_UPDATE").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page(), "run TFLIFT_UPDATE=1 cargo test --lib recipes");
}

fn page() -> String {
    let mut sections: BTreeMap<(&str, String), Vec<Recipe>> = BTreeMap::new();
    for (name, text) in EMBEDDED {
        for recipe in read::file(name, text, &mut Default::default()).unwrap() {
            let leg = if recipe.is_deprecation { "with `--modernize`".into() } else { recipe.major.to_string() };
            sections.entry((name.split('-').next().unwrap(), leg)).or_default().push(recipe);
        }
    }
    let mut page = INTRODUCTION.to_owned();
    for ((provider, major), recipes) in sections {
        let _ = write!(
            page,
            "\n## {provider} {major}\n| type | what | tflift | id | source |\n| --- | --- | --- | --- | --- |\n"
        );
        // One block of a file is read as a recipe for each of its types and arguments.
        let mut rows: Vec<String> = recipes.chunk_by(|a, b| a.id == b.id).flat_map(rows).collect();
        rows.sort();
        rows.dedup();
        page.extend(rows);
    }
    page
}

/// One row for all the types that have the same subjects.
fn rows(recipes: &[Recipe]) -> Vec<String> {
    let mut types: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for of_type in recipes.chunk_by(|a, b| a.key == b.key) {
        let mut subjects: Vec<String> = of_type.iter().map(subject).collect();
        subjects.dedup();
        types
            .entry(subjects.join(", "))
            .or_default()
            .push(format!("`{}`", of_type[0].key.trim_start_matches("resource.")));
    }
    let cell = |text: &str| text.replace('|', "\\|").replace('<', "\\<").replace('*', "\\*").replace('\n', " ");
    let (outcome, source) = (cell(&outcome(&recipes[0])), cell(&recipes[0].source));
    types
        .into_iter()
        .map(|(subjects, types)| {
            format!("| {} | {subjects} | {outcome} | {} | {source} |\n", types.join(", "), recipes[0].id)
        })
        .collect()
}

fn subject(recipe: &Recipe) -> String {
    let path = |names: &[String]| format!("`{}`", recipe.path_to(names).join("."));
    match &recipe.operation {
        Operation::Rename { from, to, .. } => format!("{} to `{to}`", path(std::slice::from_ref(from))),
        Operation::Default { name, .. } | Operation::Ignore { name } | Operation::Harmless { name, .. } => {
            path(std::slice::from_ref(name))
        }
        Operation::ReplaceType { to, .. } => format!("to `{to}`"),
        _ if !recipe.subjects().is_empty() => recipe.subjects().into_iter().map(path).collect::<Vec<_>>().join(", "),
        _ if recipe.inside.is_empty() => String::new(),
        _ => path(&[]),
    }
}

fn outcome(recipe: &Recipe) -> String {
    let message = recipe.message.as_deref().unwrap_or_default();
    match &recipe.operation {
        Operation::Rename { value: None, .. } => "renames it",
        Operation::Rename { .. } => "renames it and converts the value",
        Operation::Drop { .. } => "removes it",
        Operation::MapValues { .. } => "respells the value",
        Operation::Convert { .. } => "converts the value",
        Operation::Unset { .. } => "gives `null` for what meant \"not set\"",
        Operation::Default { .. } => "writes the old default",
        Operation::Ignore { .. } => "adds it to `ignore_changes`",
        Operation::Reshape(Reshape { split: Some(split), .. }) => return format!("moves it to a new `{}`", split.to),
        Operation::Harmless { .. } => return format!("lets a plan fill it in: {message}"),
        Operation::Advice { .. } => return format!("reports: {message}"),
        Operation::Reshape(_) => "writes the new form",
        Operation::Reference { .. } => "keeps the old value of references",
        Operation::ReplaceType { state: StateChange::None, .. } => "changes the type",
        Operation::ReplaceType { state: StateChange::Moved, .. } => "changes the type, with a `moved` block",
        Operation::ReplaceType { .. } => "changes the type, with steps for the state",
        Operation::Report { level: Level::Note, .. } => return format!("notes: {message}"),
        Operation::Report { subject: Subject::Attribute(_), .. } => return format!("reports references: {message}"),
        Operation::Report { .. } => return format!("reports: {message}"),
    }
    .into()
}
