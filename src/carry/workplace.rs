//! A throwaway copy of one root's migrated code, with all that Terraform has to be given there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tflift::{Options, RootModule};

use super::environments::{BackendSetting, Environment};
use super::mirror::{Mirror, remove_if_there};
use super::options::TerraformOptions;
use super::programs::{Program, Runner, Variables};
use super::{Tools, terragrunt};
use crate::disk::Disk;

pub struct Workplace<'t> {
    tools: &'t Tools<'t>,
    pub folder: PathBuf,
    /// A folder with nothing in it. A version manager picks the same release there as in `folder`.
    pub empty: PathBuf,
    pub options: TerraformOptions,
    pub variables: Variables,
    subject: String,
    /// The copy as a whole. For Terragrunt, `folder` lies deep inside it.
    copy: PathBuf,
}

impl<'t> Workplace<'t> {
    /// The log calls it `subject`.
    pub fn new(
        tools: &'t Tools<'t>,
        environment: &Environment,
        workspace: Option<&str>,
        subject: String,
    ) -> Result<Self> {
        let mirror = &tools.mirror;
        let (mirrored, number) = (mirror.path_of(&environment.folder), tools.work.next_number());
        let (copy, folder, mut options, variables) = if environment.is_terragrunt {
            let run = terragrunt::prepare(tools, &environment.folder, workspace, &subject)?;
            (run.copy, run.folder, run.options, run.variables)
        } else {
            let copy = Mirror::beside(&mirrored, number);
            mirror.duplicate(&mirrored, &copy).context("cannot copy the root")?;
            let mut options = TerraformOptions::default();
            options.add_variables(|name| std::env::var(name).ok());
            (copy.clone(), copy, options, Variables::new())
        };
        options.backend.extend(environment.backend_config.iter().map(|setting| match setting {
            BackendSetting::File(file) => format!("-backend-config={}", mirror.path_of(file).display()),
            BackendSetting::Pair(pair) => format!("-backend-config={pair}"),
        }));
        let var_files = environment.var_files.iter().map(|file| mirror.path_of(file));
        options.variables.extend(var_files.map(|file| format!("-var-file={}", file.display())));

        // `init` would take these for states to move into the backend that it sets up.
        remove_if_there(&folder.join("terraform.tfstate"))?;
        if folder.join("terraform.tfstate.d").exists() {
            fs::remove_dir_all(folder.join("terraform.tfstate.d"))?;
        }
        let empty = folder.join(".terraform").join("empty");
        fs::create_dir_all(&empty)?;
        Ok(Self { tools, folder, empty, options, variables, subject, copy })
    }

    pub fn runner<'r>(&'r self, program: Program, folder: &'r Path) -> Runner<'r> {
        self.tools.programs.runner(program, folder, &self.variables, &self.subject)
    }

    pub fn terraform(&self) -> Runner<'_> {
        self.runner(Program::Terraform, &self.folder)
    }

    /// The copy, for the library to read.
    pub fn files(&self) -> Result<Disk> {
        Disk::new(vec![self.folder.clone()], &[])
    }

    pub fn module(&self) -> Result<RootModule> {
        let (files, folder) = (self.files()?, dunce::canonicalize(&self.folder)?);
        let groups = tflift::group(&files, std::slice::from_ref(&folder));
        let mut roots = groups.iter().flat_map(|group| tflift::root_modules(&files, group, &Options::default()));
        roots.find(|root| root.folder == folder).context("it has no Terraform code that tflift can read")
    }
}

impl Drop for Workplace<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.copy);
    }
}
