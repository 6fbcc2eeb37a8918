//! The real place of an environment's states: lists its workspaces, and pulls and pushes their states.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Map, Value, json};
use tflift::PulledState;

use super::Tools;
use super::environments::Environment;
use super::location::Location;
use super::mirror::remove_if_there;
use super::programs::{Program, Runner};
use super::secrets::Diagnostics;
use super::workplace::Workplace;
use crate::disk::{is_terraform_file, is_values_file};
use crate::input::json_in;

const DEFAULT: &str = "default";

pub struct Backend<'t> {
    tools: &'t Tools<'t>,
    /// Its only code is the `backend` block, so that Terraform can work there whatever the state or the code is like.
    place: Workplace<'t>,
    /// The user's folder, from which the paths of a local backend start.
    home: PathBuf,
    kind: String,
    settings: Map<String, Value>,
    pub workspaces: Vec<String>,
}

/// A state as its backend gave it.
pub struct Pulled {
    pub text: String,
    pub state: PulledState,
    /// The target release cannot read it, so 0.11 has to replace it first.
    is_only_for_0_11: bool,
}

impl<'t> Backend<'t> {
    pub fn open(tools: &'t Tools<'t>, environment: &Environment, subject: String) -> Result<Self> {
        let mut place = Workplace::new(tools, environment, None, subject)?;
        let (kind, settings, block) = match place.module()?.backend {
            Some(block) => (block.kind, block.settings, block.text),
            None => {
                // With no block, Terraform passes over the settings of `TF_CLI_ARGS_init`. An entry's own come last.
                place.options.backend.drain(..place.options.backend.len() - environment.backend_config.len());
                ("local".into(), Map::new(), "backend \"local\" {}".into())
            }
        };
        let mut backend =
            Self { tools, place, home: environment.folder.clone(), kind, settings, workspaces: Vec::new() };
        let needs_terraform = !backend.is_local() || !backend.place.options.backend.is_empty();
        let set_up = if needs_terraform { backend.set_up(&block)? } else { Ok(()) };
        backend.workspaces = match backend.is_local() {
            true => backend.local_workspaces(set_up)?,
            false => match backend.place.terraform().run(["workspace", "list"]) {
                Ok(printed) => workspaces_in(&printed),
                Err(error) if Diagnostics::mentions(&error, "not supported") => vec![DEFAULT.into()],
                Err(error) => Err(set_up.err().unwrap_or(error)).context(
                    "cannot reach the backend; check your credentials, and the `backend_config` in tflift.toml",
                )?,
            },
        };
        Ok(backend)
    }

    /// `init` sets the backend up, and may then fail on the state's providers. So the inner error need not matter.
    fn set_up(&mut self, block: &str) -> Result<Result<()>> {
        let folder = &self.place.folder;
        for file in fs::read_dir(folder)?.flatten().map(|file| file.path()) {
            let is_code = (is_terraform_file(&file) && !is_values_file(&file))
                || file.extension().is_some_and(|ending| ending == "tofu");
            if (is_code || file.ends_with(super::lock_files::NAME)) && !file.is_dir() {
                fs::remove_file(file)?;
            }
        }
        fs::write(folder.join("main.tf"), format!("terraform {{\n{block}\n}}\n"))?;
        self.place.terraform().check_release()?;
        let ended = init_without_providers(self.place.terraform(), &self.place.empty, &self.place.options.backend);
        // Terraform has merged the block with every -backend-config option here.
        let saved = fs::read(folder.join(".terraform").join("terraform.tfstate")).unwrap_or_default();
        let saved: Value = serde_json::from_slice(&saved).unwrap_or_default();
        let Some(settings) = saved["backend"]["config"].as_object() else { return Ok(ended) };
        self.settings = settings.clone();
        Ok(if self.is_local() { Ok(()) } else { ended })
    }

    pub fn is_local(&self) -> bool {
        self.kind == "local"
    }

    fn local_path(&self, setting: &str, default: &str) -> PathBuf {
        let path = self.settings.get(setting).and_then(Value::as_str).filter(|path| !path.is_empty());
        self.home.join(self.tools.mirror.with_real_paths(path.unwrap_or(default), &self.home))
    }

    fn local_workspaces(&self, set_up: Result<()>) -> Result<Vec<String>> {
        set_up.context("cannot use the `backend_config`")?;
        let folders =
            fs::read_dir(self.local_path("workspace_dir", "terraform.tfstate.d")).into_iter().flatten().flatten();
        let mut names = Vec::from_iter(
            folders.filter(|each| each.path().is_dir()).filter_map(|each| each.file_name().into_string().ok()),
        );
        names.retain(|name| name != DEFAULT);
        names.sort();
        Ok([vec![DEFAULT.into()], names].concat())
    }

    /// The file that holds a workspace's state, if the backend is local.
    pub fn file(&self, workspace: &str) -> Option<PathBuf> {
        self.is_local().then(|| match workspace {
            DEFAULT => self.local_path("path", "terraform.tfstate"),
            _ => self.local_path("workspace_dir", "terraform.tfstate.d").join(workspace).join("terraform.tfstate"),
        })
    }

    pub fn location(&self, workspace: &str) -> Option<Location> {
        self.file(workspace)
            .map_or_else(|| Location::remote(&self.kind, &self.settings, workspace), |file| Location::file(&file))
    }

    /// The values that an error must not show.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let is_secret = |name: &str| {
            ["_key", "secret", "token", "password", "credentials", "auth"].iter().any(|word| name.contains(word))
        };
        let settings =
            self.settings.iter().filter(move |(name, _)| is_secret(name)).filter_map(|(_, value)| value.as_str());
        let inputs = self.place.variables.iter().filter(|(name, _)| name.to_string_lossy().starts_with("TF_VAR_"));
        settings.map(str::to_owned).chain(inputs.map(|(_, value)| value.to_string_lossy().into_owned()))
    }

    /// `None` if the workspace has no state, or one with nothing in it.
    pub fn pull(&self, workspace: &str) -> Result<Option<Pulled>> {
        // Some backends create the workspace that they are asked for.
        ensure!(self.workspaces.iter().any(|listed| listed == workspace), "the backend has no workspace {workspace}");
        let pulled = match self.file(workspace) {
            Some(file) => read_local(&file)?,
            None => self.pull_remote(workspace)?,
        };
        Ok(pulled.filter(|pulled| pulled.state.holds_something()))
    }

    /// Later releases convert a state as they pull it. Only 0.11 pulls a state that 0.11 can still read, for `state mv` or a backup.
    fn pull_remote(&self, workspace: &str) -> Result<Option<Pulled>> {
        let pull = |runner: Runner<'_>| runner.in_workspace(workspace).run(["state", "pull"]);
        let with_0_11 =
            || Pulled::new(&pull(self.place.runner(Program::Terraform0_11, &self.set_up_0_11(workspace)?))?);
        let has_0_11 = Program::Terraform0_11.path().is_some();
        match pull(self.place.terraform()) {
            Ok(printed) => {
                let Some(converted) = Pulled::new(&printed)? else { return Ok(None) };
                // 0.11 may lack a way to sign in that later releases have. Renaming says so if it matters.
                let original =
                    (has_0_11 && converted.state.may_be_from_0_11()).then(with_0_11).and_then(Result::ok).flatten();
                Ok(original.filter(|original| original.state.is_same_revision(&converted.state)).or(Some(converted)))
            }
            Err(error) if Diagnostics::mentions(&error, "not a valid identifier") => {
                ensure!(
                    has_0_11,
                    "the state has a name that only Terraform 0.11 can read; set TERRAFORM_0_11 to that program"
                );
                let original = with_0_11().context("Terraform 0.11 cannot read the state")?;
                let original = original.context("Terraform 0.11 finds no state with this backend's settings")?;
                Ok(Some(Pulled { is_only_for_0_11: true, ..original }))
            }
            Err(error) => Err(error.context("cannot read the state; check your credentials")),
        }
    }

    /// Gives a folder in which 0.11 reaches a workspace's state. The code may no longer have settings that 0.11 takes.
    fn set_up_0_11(&self, workspace: &str) -> Result<PathBuf> {
        let mut settings = match self.file(workspace) {
            Some(file) => Map::from_iter([("path".into(), json!(dunce::simplified(&file)))]),
            None => tflift::backend_settings_for_0_11(&self.kind, &self.settings),
        };
        // 0.11 runs in another folder than the one from which a file of credentials is named.
        for (_, value) in settings.iter_mut().filter(|(name, _)| name.ends_with("_file") || *name == "credentials") {
            let file = value.as_str().map(|path| self.place.folder.join(path)).filter(|file| file.is_file());
            *value = file.map_or(value.clone(), |file| json!(file));
        }
        loop {
            let folder = self.tools.work.scratch()?;
            fs::write(
                folder.join("main.tf"),
                format!("terraform {{\nbackend {} {{\n{}}}\n}}\n", json!(self.kind), body(&settings)),
            )?;
            let old = self.place.runner(Program::Terraform0_11, &folder);
            let Err(error) = old.run(["init", "-get-plugins=false"]) else { return Ok(folder) };
            let count = settings.len();
            settings.retain(|name, _| !Diagnostics::mentions(&error, &format!("invalid or unknown key: {name}")));
            if settings.len() == count {
                // Its `init` ends by missing the state's providers, which copying a state does not need.
                return if folder.join(".terraform").join("terraform.tfstate").exists() {
                    Ok(folder)
                } else {
                    Err(error)
                };
            }
        }
    }

    /// Has Terraform store `copy`. `renamed` is the state as 0.11 left it after any renaming.
    pub fn push(&self, workspace: &str, pulled: &Pulled, renamed: Option<&Path>, copy: &Path) -> Result<()> {
        let file = self.file(workspace);
        // Terraform leaves a backup of its own beside a local state, where git may pick it up.
        let litter = file.as_deref().map(backup_beside).filter(|backup| !backup.exists());
        // A local state is the default workspace of a backend that has just that file.
        let selected = if file.is_some() { DEFAULT } else { workspace };
        let push = |program, folder: &Path, state: &Path| {
            self.place.runner(program, folder).in_workspace(selected).run([
                "state".as_ref(),
                "push".as_ref(),
                state.as_os_str(),
            ])
        };
        if let Some(renamed) = renamed.filter(|_| pulled.is_only_for_0_11 || file.is_some()) {
            push(Program::Terraform0_11, &self.set_up_0_11(workspace)?, renamed)?;
        }
        let mut folder = self.place.folder.clone();
        if let Some(file) = &file {
            folder = self.place.folder.join(".terraform").join(format!("push-{}", self.tools.work.next_number()));
            fs::create_dir(&folder)?;
            let block = json!({ "terraform": { "backend": { "local": { "path": dunce::simplified(file) } } } });
            fs::write(folder.join("main.tf.json"), block.to_string())?;
            // If this fails before it has set up the backend, the push fails too.
            let _ = init_without_providers(self.place.runner(Program::Terraform, &folder), &self.place.empty, &[]);
        }
        push(Program::Terraform, &folder, copy)?;
        Ok(litter.map_or(Ok(()), |backup| remove_if_there(&backup))?)
    }
}

impl Pulled {
    /// `None` if there is no JSON in the text, which is how Terraform prints a workspace with no state.
    fn new(printed: &str) -> Result<Option<Self>> {
        if !printed.lines().any(|line| line.starts_with('{')) {
            return Ok(None);
        }
        let text = json_in(printed).to_owned();
        let state = PulledState::read(&text).map_err(|error| anyhow!("cannot read the state: {error}"))?;
        Ok(Some(Self { text, state, is_only_for_0_11: false }))
    }
}

fn read_local(file: &Path) -> Result<Option<Pulled>> {
    let text = match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        _ => crate::input::read_text(file)?,
    };
    // Terraform empties the file before it writes it, so a kill can leave it like this.
    if text.trim().is_empty() && fs::metadata(backup_beside(file)).is_ok_and(|backup| backup.len() > 0) {
        bail!("{} is empty, and the .backup beside it is not; put that back, or delete the empty file", file.display());
    }
    let pulled = Pulled::new(text.trim_start())?;
    ensure!(pulled.is_some() || text.trim().is_empty(), "{} is not a state; is it encrypted?", file.display());
    Ok(pulled.map(|pulled| Pulled { text, ..pulled }))
}

fn backup_beside(file: &Path) -> PathBuf {
    file.with_added_extension("backup")
}

/// Reading and writing a state needs no provider, so none is downloaded.
fn init_without_providers(terraform: Runner<'_>, empty: &Path, settings: &[String]) -> Result<()> {
    terraform.run([&["init".into(), format!("-plugin-dir={}", empty.display())], settings].concat()).map(drop)
}

/// Settings as 0.11's HCL, in which a string is written as in JSON.
fn body(settings: &Map<String, Value>) -> String {
    let line = |(name, value): (&String, &Value)| match value {
        Value::Null => String::new(),
        Value::Object(inner) => format!("{name} {{\n{}}}\n", body(inner)),
        _ => format!("{name} = {value}\n"),
    };
    settings.iter().map(line).collect()
}

/// The names in what `workspace list` prints. Warnings are printed there too, and a pull would create any other name.
fn workspaces_in(printed: &str) -> Vec<String> {
    fn name(line: &str) -> Option<&str> {
        line.strip_prefix("* ").or(line.strip_prefix("  ")).filter(|name| !name.is_empty() && !name.contains(' '))
    }
    let lines = Vec::from_iter(printed.lines());
    let mut lists = lines.split(|line| name(line).is_none()).filter(|list| !list.is_empty());
    // Only the `remote` backend and HCP Terraform can lack the default workspace.
    let list = lists.clone().find(|list| name(list[0]) == Some(DEFAULT)).or_else(|| lists.next());
    list.into_iter().flatten().filter_map(|line| Some(name(line)?.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_of_a_warning_is_a_workspace() {
        let warning =
            "\nWarning: Deprecated Parameter\n\n  on main.tf line 12:\n  12:\n\nUse one of:\n* use_lockfile\n\n";
        for printed in [
            format!("{warning}  default\n* prod\n\n"),
            format!("[command]terraform\r\n* default\r\n  prod\r\n{warning}"),
        ] {
            assert_eq!(workspaces_in(&printed), ["default", "prod"]);
        }
        assert_eq!(workspaces_in(&format!("  eu\n  us\n\n{warning}")), ["eu", "us"]);
    }
}
