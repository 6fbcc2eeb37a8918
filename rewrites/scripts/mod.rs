//! Reads the files around the code: Makefiles, shell scripts, CI files and version files. It finds the Terraform
//! commands in them and the releases that they select, and never runs or changes one.

mod commands;
mod patterns;
mod releases;
#[cfg(test)]
mod tests;
mod variables;
mod words;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::commands::Command;
pub(crate) use self::patterns::{Bindings, expand, filled_in};
pub(crate) use self::releases::{Selection, Tool};
use self::variables::Variables;
use crate::Files;
use crate::syntax::LineEndings;

/// A larger file is data.
const LARGEST: u64 = 1 << 20;
const IGNORE: &str = "tflift-ignore: tooling";

const VERSION_FILES: [&str; 4] = [".terraform-version", ".terragrunt-version", ".tfswitchrc", ".tgswitchrc"];
const NAMES: [&str; 4] = [".envrc", ".rtx.toml", ".tool-versions", "config.toml"];
const STEMS: [&str; 9] =
    ["dockerfile", "earthfile", "gnumakefile", "jenkinsfile", "justfile", "makefile", "mise", "rakefile", "taskfile"];
const ENDINGS: [&str; 12] =
    ["bash", "bat", "cmd", "dockerfile", "groovy", "make", "mk", "ps1", "sh", "yaml", "yml", "zsh"];

/// A file that runs Terraform or selects its release.
#[derive(Debug)]
pub(crate) struct Script {
    pub path: PathBuf,
    pub commands: Vec<Command>,
    pub selections: Vec<Selection>,
    /// The lines below a `tflift-ignore: tooling` comment.
    pub ignored_lines: Vec<usize>,
}

/// What the scripts have to do with one module.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tooling {
    /// Those that are reported with it. Each script has one such module.
    pub scripts: Vec<Arc<Script>>,
    /// The commands that give it values, settings or a workspace, in the order of each script.
    pub invocations: Vec<Invocation>,
}

#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    pub script: Arc<Script>,
    /// Its place among the script's commands.
    pub position: usize,
    /// Where its relative paths start.
    pub folder: PathBuf,
    /// The script leaves no doubt that it runs in this module.
    pub is_certain: bool,
}

impl Tooling {
    /// Each value that a `-var` or a `TF_VAR_` gives a variable, with its script.
    pub fn values_of<'t>(&'t self, variable: &'t str) -> impl Iterator<Item = (&'t Path, &'t str)> {
        self.invocations.iter().flat_map(move |run| {
            let values =
                run.command().values_of("var").filter_map(move |it| it.strip_prefix(variable)?.strip_prefix('='));
            values.map(|value| (run.script.path.as_path(), value))
        })
    }

    /// The files that a `-backend-config` names.
    pub fn backend_files(&self, files: &dyn Files) -> Vec<PathBuf> {
        let named =
            self.invocations.iter().flat_map(|run| run.command().values_of("backend-config").map(move |it| (run, it)));
        named.flat_map(|(run, pattern)| expand(files, &run.folder, pattern)).map(|(path, _)| path).collect()
    }
}

impl Invocation {
    pub fn command(&self) -> &Command {
        &self.script.commands[self.position]
    }
}

/// Whether a file of this name is worth a look. Give `group` the folders of such files too.
pub fn may_be_tooling(path: &Path) -> bool {
    has_telling_name(path) || path.extension().is_none_or(|ending| ending == "hcl")
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn has_telling_name(path: &Path) -> bool {
    let name = lower_name(path);
    let (stem, ending) = (name.trim_start_matches('.').split('.').next().unwrap_or_default(), name.rsplit('.').next());
    VERSION_FILES.contains(&&*name)
        || NAMES.contains(&&*name)
        || (STEMS.contains(&stem) && !matches!(ending, Some("md" | "tf" | "tfvars" | "txt")))
        || (name.contains('.') && ending.is_some_and(|ending| ENDINGS.contains(&ending)))
}

impl Script {
    /// `None` unless the file has something to do with Terraform.
    pub fn read(files: &dyn Files, path: &Path) -> Option<Self> {
        let is_program = || path.extension().is_none() && files.read(path, 2).is_ok_and(|start| start == b"#!");
        (has_telling_name(path) || is_program()).then_some(())?;
        let bytes = files.read(path, LARGEST + 1).ok().filter(|bytes| bytes.len() as u64 <= LARGEST)?;
        let text = LineEndings::strip(&String::from_utf8_lossy(&bytes)).0;
        Some(Self::parse(path, &text)).filter(|script| !script.commands.is_empty() || !script.selections.is_empty())
    }

    fn parse(path: &Path, text: &str) -> Self {
        let (name, lower) = (lower_name(path), text.to_ascii_lowercase());
        let mut script =
            Self { path: path.to_owned(), commands: Vec::new(), selections: Vec::new(), ignored_lines: Vec::new() };
        if VERSION_FILES.contains(&&*name) {
            let tool =
                if name.contains("terragrunt") || name == ".tgswitchrc" { Tool::Terragrunt } else { Tool::Terraform };
            script.selections.extend(releases::of_version_file(text, tool));
        } else if ["terra", "tofu", "tf_", "tg_", "tfenv", "tgenv", "tfswitch", "tf}", "tf)", "$tf"]
            .iter()
            .any(|word| lower.contains(word))
        {
            let is_make = name.contains("makefile") || name.ends_with(".mk") || name.ends_with(".make");
            let lines = words::logical_lines(text);
            script.commands = commands::find(&lines, &Variables::new(&lines, is_make), is_make);
            script.selections = releases::find(text);
            for pair in lines.windows(2).filter(|pair| pair[0].1.contains(IGNORE)) {
                script.ignored_lines.extend(pair[1].0..=pair[1].0 + pair[1].1.matches('\n').count());
            }
        }
        script
    }
}
