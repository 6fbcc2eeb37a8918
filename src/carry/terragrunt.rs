//! Has Terragrunt show how it would run Terraform in a unit.
//!
//! Terragrunt is asked for a plan in the mirror, with tflift in the place of Terraform. So Terragrunt itself fetches the
//! source, generates files and works out every option and input, while tflift only notes the commands. No hook of an
//! `apply` ever runs.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tflift::{Access, Files};
use walkdir::WalkDir;

use super::Tools;
use super::mirror::Mirror;
use super::options::TerraformOptions;
use super::programs::{Program, Variables};
use crate::disk::{Disk, is_terraform_file, is_values_file};
use crate::input::json_in;

const SETTINGS: &str = "terragrunt.hcl";
pub const CACHE: &str = ".terragrunt-cache";
/// The folder for the noted commands. tflift stands in for Terraform when this is set.
const NOTES: &str = "TFLIFT_NOTES_FOR_TERRAGRUNT";
const UNIT: &str = "TFLIFT_TERRAGRUNT_UNIT";

/// The folders in the PATHs that Terragrunt is run in, once their settings are migrated.
pub fn units(disk: &Disk, mirror: &Mirror) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for top in disk.roots.iter().filter_map(|root| root.folder.as_ref().ok()) {
        let mirrored = mirror.path_of(top);
        let files = WalkDir::new(&mirrored).into_iter().flatten().filter(|entry| entry.file_name() == SETTINGS);
        folders.extend(files.filter_map(|file| Some(top.join(file.path().parent()?.strip_prefix(&mirrored).ok()?))));
    }
    let mut folders = Vec::from_iter(folders.iter().map(|folder| PathBuf::from_iter(folder.components())));
    folders.sort();
    folders.dedup();
    // The file that others include has none to include itself, and no code beside it.
    let is_parent = |position: usize| {
        let folder = mirror.path_of(&folders[position]);
        let mut files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.path());
        let settings = fs::read_to_string(folder.join(SETTINGS)).unwrap_or_default();
        folders.get(position + 1).is_some_and(|next| next.starts_with(&folders[position]))
            && !settings.lines().any(|line| line.starts_with("include"))
            && !files.any(|file| is_terraform_file(&file) && !is_values_file(&file))
    };
    let units = (0..folders.len()).filter(|position| !is_parent(*position)).map(|position| folders[position].clone());
    units.filter(|unit| disk.access(unit) == Access::Writable).collect()
}

/// What a unit's settings say about other folders.
#[derive(Default)]
pub struct Links {
    /// The module that it runs, unless that comes from elsewhere.
    pub code: Option<PathBuf>,
    pub dependencies: Vec<PathBuf>,
}

pub fn links(tools: &Tools<'_>, unit: &Path, subject: &str) -> Result<Links> {
    let _turn = tools.programs.turn_to_install();
    let printed = run(tools, unit, None, subject, &["render", "--json"], &tools.work.scratch()?);
    let printed = printed.context("Terragrunt 1.x cannot read this unit")?;
    let settings: Value = serde_json::from_str(json_in(&printed)).context("`terragrunt render` printed no JSON")?;
    let real = |path: &Value| {
        let path = tools.mirror.with_real_paths(path.as_str()?.split('?').next()?, unit);
        dunce::canonicalize(unit.join(path)).ok()
    };
    let source = &settings["terraform"]["source"];
    let listed = settings["dependencies"]["paths"].as_array().into_iter().flatten();
    let read = settings["dependency"].as_object().into_iter().flatten().map(|(_, block)| &block["config_path"]);
    Ok(Links {
        code: if source.as_str().is_none_or(str::is_empty) { Some(unit.to_owned()) } else { real(source) },
        dependencies: listed.chain(read).filter_map(real).collect(),
    })
}

/// What Terragrunt has set up for Terraform.
pub struct Prepared {
    /// Its whole download, which holds `folder`.
    pub copy: PathBuf,
    pub folder: PathBuf,
    pub options: TerraformOptions,
    pub variables: Variables,
}

#[derive(Default, Deserialize, Serialize)]
struct NotedCommand {
    folder: PathBuf,
    arguments: Vec<String>,
    variables: Vec<(String, String)>,
}

pub fn prepare(tools: &Tools<'_>, unit: &Path, workspace: Option<&str>, subject: &str) -> Result<Prepared> {
    // Terragrunt runs the real Terraform in the units that this one depends on, so units take turns.
    let _turn = tools.programs.turn_to_install();
    let (notes, cache) = (tools.work.scratch()?, tools.mirror.path_of(unit).join(CACHE));
    let _ = fs::remove_dir_all(&cache);
    let ended = run(tools, unit, workspace, subject, &["run", "--", "plan"], &notes);
    let noted = |command| serde_json::from_slice::<NotedCommand>(&fs::read(notes.join(command)).ok()?).ok();
    let (Some(init), Some(plan)) = (noted("init"), noted("plan")) else {
        ended.context("Terragrunt cannot prepare this unit")?;
        bail!("Terragrunt's settings exclude this unit; take out its `exclude` block for this run, or give --exclude")
    };
    let inside = plan.folder.strip_prefix(&cache).context("Terragrunt did not use its cache; set TERRAGRUNT to 1.x")?;
    let copy = Mirror::beside(&cache, tools.work.next_number());
    fs::rename(&cache, &copy)?;

    // An input or a local backend's `path` may be made from `get_terragrunt_dir()`.
    let real = |text: &str| tools.mirror.with_real_paths(text, unit);
    let mut options = TerraformOptions::default();
    options.add_variables(|name| std::env::var(name).ok());
    options.add_variables(|name| plan.variables.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone()));
    options.add([init.arguments, plan.arguments].concat());
    let is_pair = |option: &&mut String| !option.starts_with("-var-file") && option.matches('=').count() > 1;
    options.backend.iter_mut().chain(&mut options.variables).filter(is_pair).for_each(|option| *option = real(option));
    let variables = init.variables.iter().chain(&plan.variables).filter(|(name, _)| name != NOTES && name != "PWD");
    let variables = variables.map(|(name, value)| (name.into(), real(value).into())).collect();
    Ok(Prepared { folder: copy.join(inside), copy, options, variables })
}

fn run(
    tools: &Tools<'_>,
    unit: &Path,
    workspace: Option<&str>,
    subject: &str,
    arguments: &[&str],
    notes: &Path,
) -> Result<String> {
    let folder = tools.mirror.path_of(unit);
    let paths = [
        ("TG_TF_PATH", std::env::current_exe()?),
        ("TERRAFORM", Program::Terraform.path().unwrap_or_default()),
        (NOTES, notes.into()),
        (UNIT, folder.clone()),
    ];
    let switches = [
        ("TG_NON_INTERACTIVE", "true"),
        ("TG_NO_COLOR", "true"),
        ("TG_LOG_LEVEL", "error"),
        // The user's own settings must not create a bucket, skip `init` or lead out of the mirror.
        ("TG_BACKEND_BOOTSTRAP", "false"),
        ("TG_NO_AUTO_INIT", "false"),
        ("TG_PROVIDER_CACHE", "false"),
        ("TG_DOWNLOAD_DIR", ""),
        ("TG_WORKING_DIR", ""),
    ];
    let paths = paths.into_iter().map(|(name, path)| (name.into(), path.into()));
    let variables = paths.chain(switches.map(|(name, value)| (name.into(), value.into()))).collect();
    let terragrunt = tools.programs.runner(Program::Terragrunt, &folder, &variables, subject);
    terragrunt.in_workspace(workspace.unwrap_or("default")).run(arguments)
}

/// Plays Terraform's part, if it is Terragrunt that has started this program.
pub fn stand_in_for_terraform() -> Option<ExitCode> {
    let (notes, unit) = (PathBuf::from(std::env::var_os(NOTES)?), PathBuf::from(std::env::var_os(UNIT)?));
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let folder = dunce::canonicalize(".").unwrap_or_default();
    let is_own = folder == unit || folder.starts_with(unit.join(CACHE));
    let command = arguments.first().and_then(|command| command.to_str()).unwrap_or_default();
    let is_done = match command {
        "init" | "plan" if is_own => {
            let text = |text: OsString| text.into_string().ok();
            let noted = NotedCommand {
                folder,
                arguments: arguments.iter().cloned().filter_map(text).collect(),
                variables: std::env::vars_os().filter_map(|(name, value)| text(name).zip(text(value))).collect(),
            };
            let is_noted = serde_json::to_vec(&noted).is_ok_and(|json| fs::write(notes.join(command), json).is_ok());
            // The plan fails, so that no hook looks for its result or cleans up after it.
            is_noted && command == "init"
        }
        // Terragrunt asks for the release, and for the outputs of the units that this one depends on.
        "-version" | "--version" | "version" | "init" | "output" => {
            Command::new(Program::Terraform.path()?).args(&arguments).status().is_ok_and(|status| status.success())
        }
        _ => false,
    };
    Some(if is_done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
