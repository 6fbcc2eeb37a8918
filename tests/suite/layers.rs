//! Holds the library's folders to the order in which `docs/architecture.md` lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex::Regex;

use crate::sandbox::{project_file, read_tree};

fn documented_layers() -> Vec<String> {
    let page = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| folder |")).take_while(|line| !line.is_empty());
    table.filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/`")?.0.to_owned())).collect()
}

/// The words after `crate::`, as `model` and `Target` in `use crate::{Target, model};`.
fn imported_names(source: &str) -> Vec<&str> {
    let import = Regex::new(r"crate::(\{[^}]*\}|\w+)").unwrap();
    let lists = import.captures_iter(source).map(|found| found.get(1).unwrap().as_str());
    lists.flat_map(|list| list.split(['{', '}', ','])).filter_map(|path| path.trim().split("::").next()).collect()
}

#[test]
fn each_folder_of_the_library_imports_only_from_those_before_it() {
    let layers = documented_layers();
    for (path, source) in read_tree(&project_file("rewrites")) {
        let is_product_code = path.ends_with(".rs") && !path.contains("test");
        let Some((folder, _)) = path.split_once('/').filter(|_| is_product_code) else { continue };
        let position = layers.iter().position(|layer| layer == folder);
        let position = position.unwrap_or_else(|| panic!("docs/architecture.md does not list {folder}/"));
        let source = String::from_utf8(source).unwrap();
        for name in imported_names(source.split("mod tests {").next().unwrap()) {
            let is_later = layers[position + 1..].iter().any(|layer| layer == name);
            assert!(!is_later && (folder, name) != ("rules", "engine"), "rewrites/{path} imports from {name}/");
        }
    }
}

#[test]
fn no_part_of_the_engine_imports_itself_by_way_of_another() {
    let import = Regex::new(r"(?m)^use (super|crate::engine)::(\{[^}]*\}|\w+)").unwrap();
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for (path, source) in read_tree(&project_file("rewrites/engine")) {
        let source = String::from_utf8(source).unwrap();
        let part = path.split(['/', '.']).next().unwrap();
        // Inside a folder such as `downloads/`, `super` is that folder.
        let leaves_part = |from: &str| from != "super" || !path.contains('/') || path.ends_with("/mod.rs");
        let lists = import.captures_iter(&source).filter(|found| leaves_part(&found[1])).map(|it| it.get(2).unwrap());
        let names = lists.flat_map(|list| list.as_str().split(['{', '}', ','])).map(|name| name.trim().to_owned());
        imports.entry(part.to_owned()).or_default().extend(names.filter(|name| name != part));
    }
    while let Some(part) = imports.keys().find(|part| imports[*part].iter().all(|it| !imports.contains_key(it))) {
        imports.remove(&part.clone());
    }
    assert!(imports.is_empty(), "these are in a circle, or import one: {:?}", imports.keys());
}
