//! Holds the recipes to the evidence in `testdata`: the rows of the sweep, and the estates that the judge plans.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::recipes::{Operation, Recipe, Recipes, Written};

/// `testdata/sweep/harmless.toml`: the rows that need no recipe.
#[derive(serde::Deserialize)]
struct Reasons {
    harmless: Vec<Reason>,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Reason {
    reason: String,
    source: String,
    kinds: Vec<String>,
    /// The paths of each type. Without them, the reason holds for every row of its kinds.
    paths: Option<BTreeMap<String, Vec<String>>>,
}

impl Reason {
    fn covers(&self, name: &str, path: &str, kind: &str) -> bool {
        let is_listed = |types: &BTreeMap<String, Vec<String>>| {
            types.get(name).is_some_and(|own| own.iter().any(|own| own == path))
        };
        self.kinds.iter().any(|own| own == kind) && self.paths.as_ref().is_none_or(is_listed)
    }
}

fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

#[test]
fn every_row_of_the_sweep_has_a_recipe_or_a_reason() {
    let read = |name: &str| fs::read_to_string(project_file(&format!("testdata/sweep/{name}"))).unwrap();
    let reasons = toml::from_str::<Reasons>(&read("harmless.toml")).unwrap().harmless;
    assert!(reasons.iter().all(|own| !own.reason.is_empty() && !own.source.is_empty()));
    let (recipes, mut open) = (Recipes::default(), Vec::new());
    for provider in ["aws", "azurerm", "google"] {
        let table = read(&format!("{provider}.tsv"));
        assert!(table.lines().count() > 500, "the sweep of {provider} is missing");
        for row in table.lines() {
            let [name, path, major, kind, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let own = [&format!("resource.{name}"), "resource.*"].map(|key| recipes.of_type(provider, key));
            let is_for_it = |recipe: &Recipe| {
                let is_of_major =
                    recipe.major.to_string() == major || matches!(recipe.operation, Operation::Harmless { .. });
                is_of_major && !recipe.is_deprecation && paths(recipe).iter().any(|own| own == path)
            };
            if !own.iter().any(|all| all.iter().any(is_for_it))
                && !reasons.iter().any(|own| own.covers(name, path, kind))
            {
                open.push(row.to_owned());
            }
        }
    }
    assert!(open.is_empty(), "{} rows have neither:\n{}\n", open.len(), open.join("\n"));
}

/// What a recipe writes, changes, reports or asks about.
fn paths(recipe: &Recipe) -> Vec<String> {
    let mut own: Vec<Vec<String>> = recipe.subjects().into_iter().map(<[String]>::to_vec).collect();
    match &recipe.operation {
        Operation::Default { name, .. }
        | Operation::Ignore { name }
        | Operation::Harmless { name, .. }
        | Operation::Rename { to: name, .. } => own.push(vec![name.clone()]),
        Operation::Reshape(reshape) => own.extend(reshape.write.iter().flat_map(written_paths)),
        _ => {}
    }
    let conditions = recipe.when.iter().chain(&recipe.unless).flat_map(|condition| condition.all());
    own.extend(conditions.filter_map(|term| term.path_from("old")).filter(|path| !path.is_empty()));
    own.iter().map(|path| recipe.path_to(path).join(".")).collect()
}

fn written_paths(item: &Written) -> Vec<Vec<String>> {
    let (name, inner) = match item {
        Written::Argument { name, .. } => (name, &[][..]),
        Written::Block { name, items } | Written::Dynamic { name, items, .. } => (name, &items[..]),
    };
    let paths = inner.iter().flat_map(written_paths).chain([Vec::new()]);
    paths.map(|rest| [vec![name.clone()], rest].concat()).collect()
}

#[test]
fn the_planned_types_are_those_of_the_estates() {
    let header = regex::Regex::new(r#"(?m)^resource "((?:aws|azurerm|google)_\w+)""#).unwrap();
    let files = walkdir::WalkDir::new(project_file("testdata/estates")).into_iter().map(Result::unwrap);
    let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect::<String>();
    let types: BTreeSet<String> = header.captures_iter(&texts).map(|found| format!("{}\n", &found[1])).collect();
    let (path, list) = (project_file("rewrites/recipes/planned.txt"), String::from_iter(types));
    if std::env::var_os("TFLIFT_UPDATE").is_some() {
        fs::write(&path, &list).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == list, "run TFLIFT_UPDATE=1 cargo test --lib recipes");
}
