//! Finds the module that Terragrunt gives a tfvars file to. Its settings say so, and nothing needs guessing.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::Files;
use crate::legacy::terragrunt::Unit;

#[derive(Default)]
pub(super) struct Pairs {
    /// Each stray file, by its position, with a module's folder.
    pub known: Vec<(usize, PathBuf)>,
    /// For each stray file, whether Terragrunt's settings are in it or name it.
    pub is_settled: Vec<bool>,
}

/// Pairs the tfvars files that have settings with the folder of their `source`, and so too the files that they pass
/// with `-var-file`.
pub(super) fn pair_with_sources(files: &dyn Files, strays: &[&Path]) -> Pairs {
    let mut pairs = Pairs { known: Vec::new(), is_settled: vec![false; strays.len()] };
    let positions: FxHashMap<&Path, usize> = strays.iter().copied().zip(0..).collect();
    for (position, unit) in
        strays.iter().enumerate().filter_map(|(at, file)| Some((at, Unit::read_old_or_new(files, file)?)))
    {
        pairs.is_settled[position] = true;
        let Some(module) = unit.source_folder() else { continue };
        let named = unit.var_files().filter_map(|name| positions.get(unit.path(name)?.as_path()).copied());
        for stray in named.chain([position]) {
            pairs.is_settled[stray] = true;
            pairs.known.push((stray, module.clone()));
        }
    }
    pairs.known.sort();
    pairs.known.dedup();
    pairs
}
