//! Takes a copy of one state to where the migrated code is, and plans against it.
//!
//! Nothing here applies a plan. The copy is changed by `state` commands, imports and a refresh alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tflift::{Import, PlannedChange, PulledState, StateAction, Target};

use super::estate::Source;
use super::programs::{Program, Runner};
use super::secrets::Diagnostics;
use super::workplace::Workplace;
use super::{Tools, lock_files};
use crate::disk::{path_from, with_slashes};
use crate::input::json_in;

/// Terraform reads override files in the order of their names, and the last one wins.
const OVERRIDE: &str = "zzz_tflift_override.tf.json";

#[derive(Default)]
pub struct Rehearsal {
    /// What would really change. Each path is the user's.
    pub changes: Vec<PlannedChange>,
    pub accepted: Vec<PlannedChange>,
    pub harmless_updates: usize,
    /// What was done to the copy, such as `import aws_vpc.main`.
    pub steps: Vec<String>,
    /// The state to store. With real changes, it is not refreshed.
    pub copy: PathBuf,
    /// The state as 0.11 left it, if 0.11 had to rename something.
    pub renamed: Option<PathBuf>,
    /// Whether the copy differs from the real state in more than what any refresh finds.
    pub needs_storing: bool,
    pub lock_file: Option<String>,
}

struct Rehearser<'r> {
    tools: &'r Tools<'r>,
    source: &'r Source<'r>,
    place: &'r Workplace<'r>,
    scratch: PathBuf,
    result: Rehearsal,
}

/// `reads` gives, for some `terraform_remote_state` blocks of the root by name, the file to read instead.
pub fn rehearse(
    tools: &Tools<'_>,
    source: &Source<'_>,
    subject: &str,
    reads: &BTreeMap<&str, &Path>,
) -> Result<Rehearsal> {
    let place = Workplace::new(tools, &source.environment, Some(&source.workspace), subject.into())?;
    place.terraform().check_release()?;
    let scratch = tools.work.scratch()?;
    let copy = match source.workspace.as_str() {
        "default" => scratch.join("default.tfstate"),
        name => scratch.join("workspaces").join(name).join("terraform.tfstate"),
    };
    fs::create_dir_all(copy.parent().unwrap_or(&scratch))?;
    fs::write(&copy, &source.pulled.text)?;
    let mut rehearser =
        Rehearser { tools, source, place: &place, scratch, result: Rehearsal { copy, ..Rehearsal::default() } };
    let reimports = rehearser.change_the_copy()?;
    rehearser.initialise(reads)?;
    rehearser.import(&reimports)?;
    rehearser.plan()?;
    if rehearser.result.changes.is_empty() {
        rehearser.refresh()?;
    }
    Ok(rehearser.result)
}

impl Rehearser<'_> {
    fn terraform(&self) -> Runner<'_> {
        self.place.terraform().in_workspace(&self.source.workspace)
    }

    fn with_variables(&self, command: &[&str], operands: &[&str]) -> Result<String> {
        let variables = self.place.options.variables.iter().map(String::as_str);
        self.terraform().run(command.iter().copied().chain(variables).chain(operands.iter().copied()))
    }

    fn read_copy(&self) -> Result<PulledState> {
        Ok(PulledState::read(&fs::read_to_string(&self.result.copy)?)?)
    }

    /// Runs a `state` command on the copy, in a folder with no code.
    fn on_copy(&mut self, program: Program, command: &[&str], operands: &[&str]) -> Result<()> {
        let step = format!("state {} {}", command[0], operands.join(" "));
        let file = format!("-state={}", self.result.copy.display());
        // The address of an old provider starts with a hyphen.
        let end_of_options: &[&str] = if program == Program::Terraform { &["--"] } else { &[] };
        let arguments = [&["state"], command, &[&file], end_of_options, operands].concat();
        self.place
            .runner(program, &self.place.empty)
            .run(arguments)
            .with_context(|| format!("`{step}` failed on a copy"))?;
        self.result.steps.push(step);
        Ok(())
    }

    /// Does what the state needs before Terraform can load it with this code. Gives what has to be imported again.
    fn change_the_copy(&mut self) -> Result<Vec<Import>> {
        let (files, folder, target) =
            (self.place.files()?, dunce::canonicalize(&self.place.folder)?, self.tools.programs.target);
        let mut state = self.source.pulled.state.clone();
        let mut actions = tflift::steps_for(&files, &folder, self.tools.options, &state);
        // 0.11 comes before any later release writes the copy. The other steps then have the new names.
        if actions.iter().any(|action| matches!(action, StateAction::Move { .. })) {
            self.rename(&actions)?;
            state = self.read_copy()?;
            actions = tflift::steps_for(&files, &folder, self.tools.options, &state);
        }
        let mut imports = Vec::new();
        for action in &actions {
            let addresses = match action {
                StateAction::Remove { addresses } => addresses.clone(),
                // No release can move an object to a resource of another type.
                StateAction::Reimport { from, to } => {
                    let (old, new): (Vec<_>, Vec<_>) = state.reimports(from, to).into_iter().unzip();
                    imports.extend(new);
                    old
                }
                _ => continue,
            };
            self.on_copy(Program::Terraform, &["rm"], &Vec::from_iter(addresses.iter().map(String::as_str)))?;
        }
        for name in self.read_copy()?.providers_without_source().into_iter().filter(|_| target > Target::V0_12) {
            let declared = actions.iter().find_map(|action| match action {
                StateAction::ReplaceProvider { name: own, source } if *own == name => Some(source.clone()),
                _ => None,
            });
            // Terraform takes a provider with no `source` for `hashicorp/NAME`.
            let implied =
                if name == "terraform" { "terraform.io/builtin/terraform".into() } else { format!("hashicorp/{name}") };
            self.on_copy(
                Program::Terraform,
                &["replace-provider", "-auto-approve"],
                &[&format!("-/{name}"), &declared.unwrap_or(implied)],
            )?;
        }
        Ok(imports)
    }

    fn rename(&mut self, actions: &[StateAction]) -> Result<()> {
        for action in actions {
            let StateAction::Move { from, to } = action else { continue };
            ensure!(
                Program::Terraform0_11.path().is_some(),
                "only Terraform 0.11 can rename {from}; set TERRAFORM_0_11 to that program"
            );
            ensure!(
                self.source.pulled.state.is_readable_by_0_11(),
                "only Terraform 0.11 can rename {from}, and it cannot fetch this state; give it credentials that it can use"
            );
            self.on_copy(Program::Terraform0_11, &["mv"], &[from, to])?;
        }
        let renamed = self.result.renamed.insert(self.scratch.join("renamed.tfstate"));
        Ok(fs::copy(&self.result.copy, renamed).map(drop)?)
    }

    fn initialise(&mut self, reads: &BTreeMap<&str, &Path>) -> Result<()> {
        let backend =
            json!({ "path": self.scratch.join("default.tfstate"), "workspace_dir": self.scratch.join("workspaces") });
        let mut settings = json!({ "terraform": { "backend": { "local": backend } } });
        let declared = if reads.is_empty() { Vec::new() } else { self.place.module()?.remote_states };
        for (name, file) in reads.iter().filter(|(name, _)| declared.iter().any(|own| own == *name)) {
            let path = with_slashes(file).replace("${", "$${").replace("%{", "%%{");
            settings["data"]["terraform_remote_state"][name] =
                json!({ "backend": "local", "workspace": "default", "config": { "path": path } });
        }
        fs::write(self.place.folder.join(OVERRIDE), settings.to_string())?;

        let lock_file = self.place.folder.join(lock_files::NAME);
        let _turn = self.tools.programs.turn_to_install();
        let init = || self.terraform().run([&["init".into()], &self.place.options.plugins[..]].concat());
        let mut ended = init();
        // An upgrade has raised a pin above the release that the lock file holds.
        if let (Err(error), Ok(locked)) = (&ended, fs::read_to_string(&lock_file)) {
            let rest = lock_files::without(&locked, |provider| {
                Diagnostics::mentions(error, &format!("locked provider {provider} "))
            });
            if rest != locked {
                fs::remove_file(&lock_file).and_then(|()| fs::write(&lock_file, rest))?;
                ended = init();
            }
        }
        ended.context("cannot initialise the migrated code")?;
        self.result.lock_file = fs::read_to_string(&lock_file).ok().map(|text| self.tools.checksums.complete(&text));
        Ok(self.tools.mirror.adapt_downloads(&self.place.folder, &self.source.environment.folder)?)
    }

    fn import(&mut self, imports: &[Import]) -> Result<()> {
        for Import { address, id, .. } in imports {
            self.with_variables(&["import"], &[address, id]).with_context(|| format!("cannot import {address}"))?;
            self.result.steps.push(format!("import {address}"));
        }
        Ok(())
    }

    fn shown_plan(&self) -> Result<String> {
        let file = self.scratch.join("plan").display().to_string();
        self.with_variables(&["plan", &format!("-out={file}")], &[]).map_err(|error| {
            let lacks_a_value = Diagnostics::mentions(&error, "No value for required variable");
            error.context(match lacks_a_value {
                true => "a variable has no value; add its file to `var_files` in tflift.toml, or set TF_VAR_NAME",
                false => "cannot plan; check your credentials, and settle any TODO(tflift) at the place below",
            })
        })?;
        let shown = self.terraform().run(["show", "-json", &file]).context("cannot show the plan")?;
        Ok(json_in(&shown).to_owned())
    }

    fn plan(&mut self) -> Result<()> {
        let mut plan = self.shown_plan()?;
        // Only the plan knows the instances of a resource that an upgrade has split off another.
        let imports = tflift::imports_for(&plan, &self.source.pulled.state, self.tools.options);
        if !imports.is_empty() {
            self.import(&imports)?;
            plan = self.shown_plan()?;
        }
        let folder = dunce::canonicalize(&self.place.folder)?;
        let report = tflift::explain_plan(&self.place.files()?, &folder, &plan)
            .map_err(|error| anyhow!("cannot read the plan: {error}"))?;
        self.result.harmless_updates = report.harmless_updates;
        let mut changes = Vec::from_iter(report.changes.into_iter().chain(report.outputs));
        for change in &mut changes {
            let in_the_tree = self
                .source
                .code
                .as_ref()
                .and_then(|code| dunce::canonicalize(code.join(path_from(&folder, &change.path))).ok());
            change.position = change.position.take().filter(|_| in_the_tree.is_some());
            change.path = in_the_tree.unwrap_or(self.source.environment.folder.clone());
        }
        (self.result.accepted, self.result.changes) =
            changes.into_iter().partition(|change| self.source.environment.accepts(&change.address));
        Ok(())
    }

    /// The providers write every object in the form that they have now.
    fn refresh(&mut self) -> Result<()> {
        let command: &[&str] = if self.tools.programs.target >= Target::V1 {
            &["apply", "-refresh-only", "-auto-approve"]
        } else {
            &["refresh"]
        };
        self.with_variables(command, &[]).context("cannot refresh the copy of the state")?;
        self.result.needs_storing =
            !self.result.steps.is_empty() || !self.read_copy()?.has_form_of(&self.source.pulled.state);
        Ok(())
    }
}
