//! Finds the root modules that a tfvars file in a folder of its own is for, as `env/prod.tfvars` is for `.`.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::Files;
use crate::api::files::FILE_LIMIT;
use crate::engine::document::{self, Document};
use crate::model::Role;
use crate::syntax::Node;
use crate::syntax::strings::is_identifier;
use crate::syntax::views::BlockKind;

/// How many folders up a file looks for its modules.
const REACH: usize = 4;
/// Where more files than this each fit more modules than this, pairing every one with every other would take too long.
const CROWD: usize = 8;

type Names = BTreeSet<String>;

/// Each stray file, by its position, with each module that it is for: the module above it if that declares any of its
/// variables, and the nearest root modules that declare all of them.
pub(super) fn pair_with_modules<'g>(
    files: &dyn Files,
    strays: &[&Path],
    roots: &BTreeSet<&'g Path>,
) -> Vec<(usize, &'g Path)> {
    let mut search = Search {
        files,
        roots,
        declared: FxHashMap::default(),
        declaring: FxHashMap::default(),
        fitting: BTreeMap::new(),
    };
    // Files that set the same variables below the same folder have the same modules.
    let mut alike: BTreeMap<(&Path, Option<Names>), Vec<usize>> = BTreeMap::new();
    for (position, &file) in strays.iter().enumerate() {
        let names = names_in(files, file, Role::OtherValues, |item| Some(item.name()))
            .or_else(|| names_at_line_starts(files, file));
        let mut above = file.ancestors().skip(2).take(REACH).take_while(|above| above.starts_with(files.root(file)));
        if let Some(above) = above.find(|above| !search.fitting(above, &names).is_empty()) {
            alike.entry((above, names)).or_default().push(position);
        }
    }
    let mut pairs = Vec::new();
    for ((above, names), positions) in alike {
        let modules = search.fitting(above, &names);
        let mut by_name: FxHashMap<&OsStr, Vec<&'g Path>> = FxHashMap::default();
        for &module in modules.iter().filter(|_| modules.len() > CROWD && positions.len() > CROWD) {
            by_name.entry(module.file_name().unwrap_or_default()).or_default().push(module);
        }
        for position in positions {
            // In a crowd, `data/web/prod.tfvars` and `data/web.tfvars` are for `stacks/web`.
            let file = strays[position].strip_prefix(above).unwrap_or(strays[position]);
            let words = file.file_prefix().into_iter().chain(file.iter());
            let namesakes: BTreeSet<&'g Path> = words.filter_map(|word| by_name.get(word)).flatten().copied().collect();
            let chosen = if namesakes.is_empty() { modules.to_vec() } else { Vec::from_iter(namesakes) };
            pairs.extend(chosen.into_iter().map(|module| (position, module)));
        }
    }
    pairs
}

struct Search<'s, 'g> {
    files: &'s dyn Files,
    roots: &'s BTreeSet<&'g Path>,
    /// The variables of each module that has been read.
    declared: FxHashMap<&'g Path, Names>,
    /// For a folder and a variable, the modules in or below the folder that declare it.
    declaring: FxHashMap<&'s Path, FxHashMap<String, Vec<&'g Path>>>,
    fitting: BTreeMap<(&'s Path, Option<Names>), Vec<&'g Path>>,
}

impl<'s, 'g> Search<'s, 'g> {
    /// The modules in or below a folder that a file with these names is for. A file whose names cannot be read, such
    /// as an encrypted one, goes with the module in the folder itself, which must then wait for it.
    fn fitting(&mut self, above: &'s Path, names: &Option<Names>) -> &[&'g Path] {
        let key = (above, names.clone());
        if !self.fitting.contains_key(&key) {
            let modules = match names {
                Some(names) => self.declaring_all(above, names),
                None => Vec::from_iter(self.roots.get(above).copied()),
            };
            self.fitting.insert(key.clone(), modules);
        }
        &self.fitting[&key]
    }

    fn declaring_all(&mut self, above: &'s Path, names: &Names) -> Vec<&'g Path> {
        let declaring = self.declaring.entry(above).or_insert_with(|| {
            let mut declaring: FxHashMap<String, Vec<&'g Path>> = FxHashMap::default();
            let from = (std::ops::Bound::Included(above), std::ops::Bound::Unbounded);
            for &module in self.roots.range::<Path, _>(from).take_while(|module| module.starts_with(above)) {
                for name in self.declared.entry(module).or_insert_with(|| variables_of(self.files, module)).iter() {
                    declaring.entry(name.clone()).or_default().push(module);
                }
            }
            declaring
        });
        let candidates = names
            .iter()
            .map(|name| declaring.get(name).map_or(&[][..], Vec::as_slice))
            .min_by_key(|modules| modules.len());
        let below = candidates
            .unwrap_or_default()
            .iter()
            .filter(|module| **module != above && names.is_subset(&self.declared[*module]));
        let own = self.roots.get(above).filter(|module| !names.is_disjoint(&self.declared[*module]));
        own.into_iter().chain(below).copied().collect()
    }
}

/// Whether a file sets variables, and a module declares each of them.
pub(super) fn fits(files: &dyn Files, file: &Path, module: &Path) -> bool {
    let names = names_in(files, file, Role::OtherValues, |item| Some(item.name()));
    names.is_some_and(|names| !names.is_empty() && names.is_subset(&variables_of(files, module)))
}

/// The variables that a file which does not parse seems to set. Its modules have to wait until it is mended.
fn names_at_line_starts(files: &dyn Files, file: &Path) -> Option<Names> {
    let bytes = files.read(file, FILE_LIMIT).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let names =
        text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim_end())).filter(|name| is_identifier(name));
    Some(names.map(str::to_owned).collect()).filter(|names: &Names| !names.is_empty())
}

fn variables_of(files: &dyn Files, folder: &Path) -> Names {
    let listed = files.list(folder).unwrap_or_default();
    let primary = listed.iter().filter(|(path, _)| document::role(path) == Some(Role::Primary));
    let names = primary.filter_map(|(_, real)| {
        names_in(files, real, Role::Primary, |item| {
            item.first_label().filter(|_| item.block_kind() == BlockKind::Variable)
        })
    });
    names.flatten().collect()
}

fn names_in(files: &dyn Files, file: &Path, role: Role, name: fn(Node<'_>) -> Option<&str>) -> Option<Names> {
    let document = Document::read(files, file, role, 0).ok()?;
    Some(document.tree.root(0).children().filter_map(name).map(str::to_owned).collect())
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;
    use crate::MemoryFiles;

    /// The modules of one stray file. Each module declares one variable, and each file sets some.
    fn modules_of(file: &str, modules: &[(String, &str)], strays: &[(String, &str)]) -> Vec<String> {
        let declarations =
            modules.iter().map(|(folder, name)| (format!("{folder}/main.tf"), format!("variable \"{name}\" {{}}")));
        let files = MemoryFiles::from_iter(
            declarations.chain(strays.iter().map(|(path, text)| (path.clone(), text.to_string()))),
        );
        let folders: Vec<PathBuf> = modules.iter().map(|(folder, _)| folder.into()).collect();
        let paths: Vec<&Path> = strays.iter().map(|(path, _)| Path::new(path)).collect();
        let pairs = pair_with_modules(&files, &paths, &folders.iter().map(PathBuf::as_path).collect());
        pairs
            .into_iter()
            .filter(|(stray, _)| strays[*stray].0 == file)
            .map(|(_, module)| module.display().to_string())
            .collect()
    }

    fn modules_for_values(text: &str) -> Vec<String> {
        let modules = [("/a".into(), "size"), ("/b".into(), "size"), ("/c".into(), "zone")];
        modules_of("/env/x.tfvars", &modules, &[("/env/x.tfvars".into(), text)])
    }

    #[test]
    fn a_module_beside_a_file_must_declare_all_that_it_sets() {
        assert_eq!(modules_for_values("size = 1\nzone = 2"), [""; 0]);
        assert_eq!(modules_for_values("size = 1"), ["/a", "/b"]);
    }

    #[test]
    fn a_file_that_does_not_parse_still_finds_its_modules() {
        assert_eq!(modules_for_values("zone = 1\n<<<<<<< HEAD"), ["/c"]);
    }

    #[test]
    fn names_count_only_in_a_crowd() {
        let modules_of_first = |count: usize| {
            let modules: Vec<_> = (0..count).map(|number| (format!("/stacks/s{number}"), "size")).collect();
            let strays: Vec<_> = (0..count).map(|number| (format!("/data/s{number}/x.tfvars"), "size = 1")).collect();
            modules_of("/data/s0/x.tfvars", &modules, &strays)
        };
        assert_eq!(modules_of_first(CROWD).len(), CROWD);
        assert_eq!(modules_of_first(CROWD + 1), ["/stacks/s0"]);
    }
}
