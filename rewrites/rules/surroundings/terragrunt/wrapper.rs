//! Tells the engine what Terragrunt's settings say about the tfvars files that it loads.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{PASS, obstacle};
use crate::legacy::terragrunt::{self, Unit};
use crate::pass::{CodeSource, Pairs, Run, Wrapper, comments};
use crate::rules::prelude::*;
use crate::{Files, Options};

pub(in crate::rules) struct Terragrunt;

/// The `terragrunt = { ... }` of a tfvars file.
fn settings_in(values: Node<'_>) -> Option<Node<'_>> {
    values.item("terragrunt").filter(|item| item.value().is_braces())
}

/// What a unit's `source` names.
fn code_of(unit: &Unit<'_>) -> Option<CodeSource> {
    unit.source_folder().map(CodeSource::Folder).or_else(|| unit.text(unit.source()?).map(CodeSource::Elsewhere))
}

impl Wrapper for Terragrunt {
    fn has_old_settings(&self, values: Node<'_>) -> bool {
        settings_in(values).is_some()
    }

    /// The strings of settings that this run will not move are Terragrunt's to interpolate, and no rule's to escape.
    fn keeps_its_settings(&self, values: Node<'_>, path: &Path, files: &dyn Files, options: &Options) -> bool {
        settings_in(values).is_some_and(|settings| {
            let is_ignored = comments::ignored(settings.tree).contains(&(PASS.name, settings.span()));
            let is_wanted = options.asks_for(PASS.name) && !options.fragment && !is_ignored;
            !is_wanted || obstacle(files, path).is_some()
        })
    }

    fn has_lost_its_settings(&self, path: &Path, files: &dyn Files) -> bool {
        terragrunt::has_lost_its_settings(files, path)
    }

    fn is_own_file(&self, path: &Path, files: &dyn Files) -> bool {
        super::existing::is_terragrunt_file(files, path)
    }

    fn run_in(&self, folder: &Path, files: &dyn Files) -> Option<Run> {
        let unit = Unit::read_old_or_new(files, &folder.join(terragrunt::OLD_NAME))?;
        let code = if unit.source().is_some() { code_of(&unit)? } else { CodeSource::Folder(folder.to_owned()) };
        Some(Run {
            code,
            generating_files: unit.files_that_generate().filter_map(|file| files.resolve(&file)).collect(),
        })
    }

    fn generated_code(&self, text: &str) -> Option<String> {
        super::generated::code_in(text)
    }

    /// A file with settings is for the folder of its `source`, and so are the files that it passes with `-var-file`.
    fn pair_with_modules(&self, strays: &[&Path], files: &dyn Files) -> Pairs {
        let mut pairs = Pairs::default();
        let positions: FxHashMap<&Path, usize> = strays.iter().copied().zip(0..).collect();
        for (position, unit) in
            strays.iter().enumerate().filter_map(|(at, file)| Some((at, Unit::read_old_or_new(files, file)?)))
        {
            pairs.settled.insert(position);
            let Some(module) = code_of(&unit) else { continue };
            let named = unit.var_files().filter_map(|name| positions.get(unit.path(name)?.as_path()).copied());
            for stray in named.chain([position]) {
                pairs.settled.insert(stray);
                pairs.known.push((stray, module.clone()));
            }
        }
        pairs.known.sort();
        pairs.known.dedup();
        pairs
    }
}
