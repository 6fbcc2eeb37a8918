//! The `terragrunt.hcl` for one tfvars file.

use std::path::{Path, PathBuf};

use super::commands::{self, RanIn};
use super::local_state::{self, LocalState};
use super::translate::{Additions, Translation, translate};
use crate::Files;
use crate::api::files::way_to;
use crate::legacy::terragrunt::{self, Unit};
use crate::model::{File, Module};
use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::rules::surroundings::backends::{self, Releases};
use crate::rules::surroundings::loose_file::{edited, laid_out, parse};
use crate::syntax::layout::indentation_unit;
use crate::syntax::{LineEndings, check};

/// How many folders are searched for a file that includes a given one.
const MOST_FOLDERS: usize = 500;

pub(super) struct Conversion<'f> {
    pub unit: Unit<'f>,
    /// Where the new file goes.
    pub path: PathBuf,
    /// The folder has `.tf` files of its own.
    pub has_code: bool,
    pub is_parent: bool,
    pub doubts: Vec<String>,
    text: String,
    indentation: String,
    endings: LineEndings,
}

impl<'f> Conversion<'f> {
    /// It reads the file as it was before this run.
    pub fn of<'a>(cx: &'f Context<'_, 'a>, file: &File<'a>) -> Option<Self> {
        let files = cx.files();
        let values = name_in(files, cx.module, file.path);
        let unit = Unit::read(files, &values)?;
        let has_code = has_code(files, &unit.folder);
        let below =
            if unit.own.body().item("include").is_none() { units_below(files, &unit.folder) } else { Vec::new() };
        let is_parent = !below.is_empty();
        let is_skipped =
            unit.own.body().argument("skip").is_some_and(|skip| matches!(skip.text().trim_matches('"'), "true" | "1"));
        let runs_own_code = unit.folder == cx.module.outline.folder && unit.source().is_none() && unit.is_complete();
        let state = local_state::of(cx, &unit).filter(|_| !is_parent || has_code);
        let additions = Additions {
            // The folders that include a parent would inherit its `remote_state`, and each has a state of its own.
            keeps_state_in_place: matches!(state, Some(LocalState::BesideTheCode)) && !is_parent,
            source: (runs_own_code && !is_parent).then(|| source_with_callees(cx)).flatten(),
            is_parent,
            // `run --all` passed over a folder with no code, and now fails there.
            is_skipped: is_skipped || (is_parent && !has_code && unit.source().is_none()),
        };
        let Translation { text, mut doubts } = translate(unit.own.body(), &additions)?;

        doubts.extend(state.filter(|_| !additions.keeps_state_in_place).map(|state| {
            let reason = if let LocalState::InTheCopy(reason) = state { reason } else { "it has no backend" };
            format!(
                "the next apply would write this folder's state into .terragrunt-cache, since {reason}; give it a \
                 backend, or the `path` \"${{get_terragrunt_dir()}}/terraform.tfstate\", and move the state there"
            )
        }));

        let tree = parse(text)?;
        let mut advice = backends::terragrunt_advice(tree.root(0), Releases::of(cx).after_0_11(cx.target));
        advice.extend(commands::advice(tree.root(0), ran_in(files, &unit, &below)));
        doubts.extend(advice.iter().filter(|advice| advice.edits.is_empty()).map(|advice| advice.message.clone()));
        let text = edited(&tree, advice.into_iter().flat_map(|advice| advice.edits).collect())?;

        let original = cx.read_file(file.path).and_then(|(_, bytes)| String::from_utf8(bytes).ok())?;
        let (clean, endings) = LineEndings::strip(original.trim_start_matches('\u{feff}'));
        let (path, indentation) = (terragrunt::new_path(&values), indentation_unit(&clean));
        Some(Self { unit, path, has_code, is_parent, doubts, text, indentation, endings })
    }

    /// The new file. None, if it would not parse.
    pub fn file(&self) -> Option<Alteration> {
        let text = checked(self.text.clone(), &self.indentation)?;
        let after = self.endings.restore(&text, |_| self.endings.mostly_crlf);
        Some(Alteration::OtherFile { path: self.path.clone(), before: None, after })
    }
}

/// The text laid out, if it is sound HCL2.
pub(super) fn checked(text: String, indentation: &str) -> Option<String> {
    let tree = parse(text).filter(|tree| !tree.has_legacy_strings)?;
    tree.root(0).children().try_for_each(|item| check::parses(item, |_| false)).ok()?;
    laid_out(&tree, &[Span::new(0, tree.text.len())], indentation)
}

/// A folder that links to a tfvars file needs a `terragrunt.hcl` beside the link.
pub(super) fn name_in(files: &dyn Files, module: &Module<'_>, real: &Path) -> PathBuf {
    let link = module.outline.folder.join(terragrunt::OLD_NAME);
    if files.resolve(&link).is_some_and(|target| target == real) { link } else { real.to_owned() }
}

/// The folders that Terragrunt is run in below this one, as deep as the search goes.
fn units_below(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let below = |folder: &Path| {
        let folders = files.folders(folder).unwrap_or_default().into_iter();
        folders.filter(|below| !below.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."))
    };
    let (mut found, mut pending) = (Vec::new(), std::collections::VecDeque::from_iter(below(folder)));
    for _ in 0..MOST_FOLDERS {
        let Some(next) = pending.pop_front() else { break };
        pending.extend(below(&next));
        found.extend(terragrunt::drives(files, &next).then_some(next));
    }
    found
}

/// A folder whose settings an earlier run converted may have been given a `source`, so there its code alone tells.
fn ran_in(files: &dyn Files, unit: &Unit<'_>, below: &[PathBuf]) -> RanIn {
    let has_source = |folder: &Path| {
        Unit::read(files, &folder.join(terragrunt::OLD_NAME)).is_some_and(|unit| unit.source().is_some())
    };
    let in_place = below.iter().filter(|folder| has_code(files, folder) && !has_source(folder)).count();
    match unit.source() {
        Some(_) => RanIn::Copy,
        None if !unit.is_complete() => RanIn::Either,
        None if in_place == below.len() => RanIn::Place,
        None if in_place == 0 && !has_code(files, &unit.folder) => RanIn::Copy,
        None => RanIn::Either,
    }
}

fn has_code(files: &dyn Files, folder: &Path) -> bool {
    let listed = files.list(folder).unwrap_or_default();
    listed.iter().any(|(path, _)| [".tf", ".tf.json"].iter().any(|end| path.to_string_lossy().ends_with(end)))
}

/// `"..//app"` for a module `app` that calls `../modules/net`. Today's Terragrunt runs Terraform in a copy of the
/// folder before the `//`, and with no `source` in a copy of the module's folder alone.
fn source_with_callees(cx: &Context<'_, '_>) -> Option<String> {
    let (folder, callees) = (&cx.module.outline.folder, cx.model.reachable([cx.module]));
    let holds_all = |above: &&Path| callees.iter().all(|callee| callee.outline.folder.starts_with(above));
    let top = folder.ancestors().find(holds_all).filter(|top| top != folder)?;
    Some(strings::quote(&format!("{}//{}", way_to(folder, top), way_to(top, folder))))
}
