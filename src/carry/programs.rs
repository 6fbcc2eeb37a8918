//! Runs Terraform and Terragrunt, and logs each command.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tflift::Target;

use super::secrets;
use crate::report::text::printable;
use crate::write::Interrupt;

/// Variables to set for a program, on top of tflift's own.
pub type Variables = BTreeMap<OsString, OsString>;

/// They would send a command to another state or folder, or print values. `options.rs` reads what is of use in `TF_CLI_ARGS`.
const UNSET: [&str; 3] = ["TF_WORKSPACE", "TF_DATA_DIR", "TF_CLI_ARGS"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Terraform,
    Terraform0_11,
    Terragrunt,
}

impl Program {
    fn variable(self) -> &'static str {
        match self {
            Self::Terraform => "TERRAFORM",
            Self::Terraform0_11 => "TERRAFORM_0_11",
            Self::Terragrunt => "TERRAGRUNT",
        }
    }

    /// What its variable names, or else its usual name. 0.11 has none.
    pub fn path(self) -> Option<PathBuf> {
        let named = std::env::var_os(self.variable()).filter(|name| !name.is_empty());
        let usual = (self != Self::Terraform0_11).then(|| self.variable().to_lowercase().into());
        let path = PathBuf::from(named.or(usual)?);
        // It is run from other folders.
        Some(if path.components().count() > 1 { std::path::absolute(&path).unwrap_or(path) } else { path })
    }
}

pub struct Programs<'a> {
    pub target: Target,
    pub log_path: PathBuf,
    log: Mutex<File>,
    plugin_cache: PathBuf,
    installing: Mutex<()>,
    interrupt: &'a Interrupt,
}

/// A program, and where it is run.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    programs: &'a Programs<'a>,
    program: Program,
    folder: &'a Path,
    variables: &'a Variables,
    workspace: Option<&'a str>,
    /// Whom the log names, such as `app, workspace prod`.
    subject: &'a str,
}

impl<'a> Programs<'a> {
    /// Fails if a program is missing, or is another release than the step needs.
    pub fn new(target: Target, work: &Path, interrupt: &'a Interrupt) -> Result<Self> {
        let log = tempfile::Builder::new().prefix("tflift-commands-").suffix(".log").tempfile();
        let (log, log_path) = log.context("cannot create the log")?.keep()?;
        let users_cache = std::env::var_os("TF_PLUGIN_CACHE_DIR").filter(|folder| !folder.is_empty());
        let plugin_cache = users_cache.map_or(Ok(work.join("plugins")), std::path::absolute)?;
        fs::create_dir_all(&plugin_cache).with_context(|| format!("cannot create {}", plugin_cache.display()))?;
        let programs =
            Self { target, log_path, log: log.into(), plugin_cache, installing: Mutex::default(), interrupt };
        for program in [Program::Terraform, Program::Terraform0_11].into_iter().filter(|each| each.path().is_some()) {
            let checked = programs.runner(program, Path::new("."), &Variables::new(), "tflift").check_release();
            checked.inspect_err(|_| drop(fs::remove_file(&programs.log_path)))?;
        }
        Ok(programs)
    }

    pub fn runner<'r>(
        &'r self,
        program: Program,
        folder: &'r Path,
        variables: &'r Variables,
        subject: &'r str,
    ) -> Runner<'r> {
        Runner { programs: self, program, folder, variables, workspace: None, subject }
    }

    /// Whoever may install a provider holds this, since the plugin cache does not bear two writers.
    pub fn turn_to_install(&self) -> MutexGuard<'_, ()> {
        self.installing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn log(&self, line: &str) {
        let _ = writeln!(self.log.lock().unwrap_or_else(PoisonError::into_inner), "{}", printable(line, false));
    }
}

impl<'a> Runner<'a> {
    pub fn in_workspace(self, workspace: &'a str) -> Self {
        Self { workspace: Some(workspace), ..self }
    }

    /// A state that too new a release has written is lost to the target.
    pub fn check_release(self) -> Result<()> {
        let wanted = match (self.program, self.programs.target) {
            (Program::Terraform0_11, _) => "0.11",
            (_, Target::V0_12) => "0.12",
            (_, Target::V0_13) => "0.13",
            _ => "1",
        };
        let (variable, path) = (self.program.variable(), self.program.path().unwrap_or_default());
        let printed = self.run(["version"]).with_context(|| format!("cannot tell which release {variable} is"))?;
        let release =
            |line: &'_ str| Some(line.strip_prefix("Terraform v").or(line.strip_prefix("OpenTofu v"))?.to_owned());
        let Some(found) = printed.lines().find_map(release) else {
            bail!("{} is neither Terraform nor OpenTofu; set {variable} to release {wanted}.x", path.display())
        };
        let or_target = if self.program == Program::Terraform { ", or give another --target" } else { "" };
        ensure!(
            found.starts_with(&format!("{wanted}.")),
            "this step needs release {wanted}.x, but {} is {found}; set {variable} to the whole path of that release{or_target}",
            path.display()
        );
        Ok(())
    }

    /// Gives what the command printed, which may hold secrets. An error holds only its diagnostics.
    pub fn run(self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
        ensure!(!self.programs.interrupt.has_come(), "interrupted");
        let variable = self.program.variable();
        let path = self.program.path().with_context(|| format!("{variable} is not set"))?;
        let mut command = self.command(&path);
        command.args(arguments);
        let line = secrets::command_line(&path, &Vec::from_iter(command.get_args()));
        self.programs.log(&format!("{}: {line}", self.subject));
        let output = command.output().map_err(|error| {
            anyhow!("cannot run {}: {error}; install it, or set {variable} to its path", path.display())
        })?;
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        if !output.status.success() {
            self.programs.log(&format!("{}: that ended with {}", self.subject, output.status));
            ensure!(!self.programs.interrupt.has_come(), "interrupted");
            let errors = String::from_utf8_lossy(&output.stderr);
            return Err(secrets::Diagnostics::new(&errors, output.status).into());
        }
        Ok(printed)
    }

    fn command(self, path: &Path) -> Command {
        let mut command = Command::new(path);
        command.current_dir(self.folder).stdin(Stdio::null()).envs(self.variables);
        let logs_to_a_file = std::env::var_os("TF_LOG_PATH").is_some();
        for name in std::env::vars_os().map(|(name, _)| name).chain(self.variables.keys().cloned()) {
            let text = name.to_string_lossy();
            if UNSET.iter().any(|unset| text.starts_with(unset)) || (text.starts_with("TF_LOG") && !logs_to_a_file) {
                command.env_remove(name);
            }
        }
        command.envs([
            ("TF_INPUT", "0"),
            ("TF_IN_AUTOMATION", "1"),
            ("CHECKPOINT_DISABLE", "1"),
            ("TF_CLI_ARGS", "-no-color"),
        ]);
        // Otherwise each root with no lock file downloads a provider again, over the file that other plans are running.
        command.env("TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE", "1");
        command.env("TF_PLUGIN_CACHE_DIR", &self.programs.plugin_cache);
        command.envs(self.workspace.map(|workspace| ("TF_WORKSPACE", workspace)));
        command
    }
}
