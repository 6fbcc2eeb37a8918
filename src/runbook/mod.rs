//! `--runbook`: writes the shell script that takes the states through the step that a run takes.

mod order;
mod steps;

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tflift::{Migration, RootModule, StateAction, Target};

pub use self::steps::word;
use crate::report::text::printable;
use crate::write;

const HEADER: &str = include_str!("header.sh");
const SETTINGS: &str = include_str!("settings.sh");
const MACHINERY: [&str; 5] = [
    include_str!("machinery/basics.sh"),
    include_str!("machinery/actions.sh"),
    include_str!("machinery/backends.sh"),
    include_str!("machinery/roots.sh"),
    include_str!("machinery/run.sh"),
];

pub struct Runbook {
    file: PathBuf,
    /// The folder that holds it, resolved.
    folder: PathBuf,
    /// As the user left them in the file, if it was there.
    settings: String,
    earlier_lines: Vec<String>,
    target: Target,
    upgrades_providers: bool,
    roots: BTreeMap<PathBuf, Root>,
}

struct Root {
    module: RootModule,
    actions: Vec<StateAction>,
    /// Its group had an error, so its code is not where the step would take its state.
    has_failed: bool,
}

impl Runbook {
    /// Fails before any file is migrated, since a later run could not find the same steps again.
    pub fn new(file: &Path, target: Target, upgrades_providers: bool) -> Result<Self> {
        let cannot = || format!("cannot write the runbook {}", file.display());
        let folder = Path::new(".").join(file.parent().unwrap_or(file)).canonicalize().with_context(cannot)?;
        ensure!(!file.is_dir(), "{}: it is a folder", cannot());
        tempfile::tempfile_in(&folder).with_context(cannot)?;
        let earlier = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => String::from_utf8_lossy(&read.with_context(cannot)?).into_owned(),
        };
        let settings = if earlier.is_empty() { Some(SETTINGS.to_owned()) } else { settings_in(&earlier) };
        let settings =
            settings.with_context(|| format!("{}: a file of that name is there, and is not a runbook", cannot()))?;
        let earlier_lines = steps::lines_to_keep(&earlier);
        Ok(Self {
            file: file.to_owned(),
            folder,
            settings,
            earlier_lines,
            target,
            upgrades_providers,
            roots: BTreeMap::new(),
        })
    }

    /// Takes the root modules of a group. One that could not be written has no migration.
    pub fn add(&mut self, modules: Vec<RootModule>, migration: Option<&Migration>) {
        let has_failed = migration.is_none_or(|migration| !migration.problems.is_empty());
        let roots = modules.into_iter().map(|module| Root { module, actions: Vec::new(), has_failed });
        self.roots.extend(roots.map(|root| (root.module.folder.clone(), root)));
        let Some(Migration { findings, notes, .. }) = migration else { return };
        for step in findings.iter().flat_map(|finding| &finding.steps).chain(notes.iter().flat_map(|note| &note.steps))
        {
            if let Some(root) = self.roots.get_mut(&step.root) {
                root.actions.push(step.action.clone());
            }
        }
    }

    /// What to do next, for the end of the summary.
    pub fn advice(&self, is_written: bool) -> String {
        let (file, first) =
            (steps::word(&self.file.to_string_lossy()), if is_written { "" } else { "Once the changes are written, " });
        printable(
            &format!(
                "{first}`sh {file}` rehearses the step on copies of the states, and `sh {file} apply` takes it. The script runs the state commands that findings and notes name."
            ),
            false,
        )
    }

    pub fn write(&self) -> Result<()> {
        let script = [HEADER, &self.settings, &steps::script(self), &MACHINERY.join("\n")].join("\n");
        // A backend block may hold credentials.
        write::atomically(&self.file, &script, script.lines().any(steps::is_old_backend))
            .with_context(|| format!("cannot write the runbook {}", self.file.display()))
    }
}

/// The lines from the first of the settings to the last.
fn settings_in(script: &str) -> Option<String> {
    let (first, last) = (SETTINGS.lines().next()?, SETTINGS.lines().last()?);
    let (between, _) = script.split_once(first)?.1.split_once(last)?;
    Some(format!("{first}{between}{last}\n").replace("\r\n", "\n"))
}
