//! The command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Parser, ValueEnum};

use crate::disk::is_values_file;
use crate::input::read_text;

const AFTER_HELP: &str = "\
Examples:
  tflift                          Show what would change below the current folder
  tflift --write --target 1 .     Migrate in place, for Terraform 1.x and OpenTofu
  tflift -w --providers latest    The same, and upgrade aws, google, azurerm and others to today's
  tflift --check                  Fail if anything is left to migrate
  tflift --target 1 --rehearse    Change nothing, and plan the result against a copy of each state
  tflift --target 1 --carry       Migrate in place, and store each state that plans no change
  tflift --plan plan.json app     Say what really changes in a plan of app, and where
  tflift - < main.tf              Migrate one file to standard output
  tflift --paths-from repos.txt --patch-dir patches --format json > report.jsonl

Exit status:
  0  done, and nothing needs a person
  1  done, with findings; or --check or a plan found changes; or a state is left
  2  something could not be read, parsed or written, or the usage is wrong";

/// Migrates Terraform 0.11 configuration to 0.12, 1.x and OpenTofu.
///
/// Afterwards `terraform plan` shows no changes, or tflift told you where and why.
#[derive(Debug, Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
#[command(group(ArgGroup::new("runs_terraform").multiple(true)))]
pub struct Args {
    /// Folders to search for modules; a file stands for its module, and - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Change the files in place, instead of printing a diff
    #[arg(short, long, conflicts_with_all = ["check", "patch_dir"])]
    pub write: bool,

    /// Change nothing, and exit with 1 if anything would change
    #[arg(long)]
    pub check: bool,

    /// The oldest release that the result must run on [default: 0.12, or 1 with --providers]
    #[arg(long, value_enum, help_heading = "What to migrate")]
    target: Option<Target>,

    /// Keep each provider's major release, or upgrade the code and the pins to a later one
    #[arg(long, value_name = "keep|latest|NAME=MAJOR,...", default_value = "keep", help_heading = "What to migrate")]
    providers: tflift::Providers,

    /// Also rewrite what the releases that --providers chooses deprecate, such as a bucket's inline settings
    #[arg(long, conflicts_with = "plan", help_heading = "What to migrate")]
    modernize: bool,

    /// Point every call of a git SOURCE at REF, in Terragrunt's files too; repeatable
    #[arg(long, value_name = "SOURCE=REF", conflicts_with = "plan", help_heading = "What to migrate")]
    pub module_ref: Vec<tflift::ModuleRef>,

    /// The release that the code was written for; with 0.11, a tfvars file as PATH is migrated alone
    #[arg(long, value_enum, default_value = "auto", help_heading = "What to migrate")]
    from: Origin,

    /// Copy the modules that `terraform get` downloaded into this folder, call them there, and migrate them too
    #[arg(long, value_name = "DIR", conflicts_with = "plan", help_heading = "What to migrate")]
    pub vendor: Option<PathBuf>,

    /// Take nothing on trust about values from outside the tree: guard each place, or report it
    #[arg(long, help_heading = "What to migrate")]
    assume_nothing: bool,

    /// Use the output of `terraform providers schema -json` before the embedded schemas
    #[arg(long, value_name = "FILE", help_heading = "What to migrate")]
    schema: Vec<PathBuf>,

    /// Run only this rule, with those that keep 0.11's meaning
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_names(), hide_possible_values = true)]
    #[arg(help_heading = "What to migrate")]
    only: Vec<String>,

    /// Do not run this rule
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_names(), hide_possible_values = true)]
    #[arg(help_heading = "What to migrate")]
    skip: Vec<String>,

    /// Never change the files and folders that match
    #[arg(long, value_name = "GLOB", help_heading = "What to migrate")]
    pub exclude: Vec<String>,

    /// Pull every state, and plan the migrated code against copies; it runs $TERRAFORM, and changes no state
    #[arg(long, group = "runs_terraform", help_heading = "States")]
    rehearse: bool,

    /// Write and rehearse, then back up and store each state whose plan shows no change
    #[arg(long, group = "runs_terraform", conflicts_with_all = ["check", "patch_dir"], help_heading = "States")]
    pub carry: bool,

    /// Do not ask before storing; without this or a terminal, nothing is stored
    #[arg(long, requires = "carry", help_heading = "States")]
    pub yes: bool,

    /// Plan and store only the states of this name or workspace, and list the others as left
    #[arg(long, value_name = "NAME", requires = "runs_terraform", help_heading = "States")]
    pub environment: Vec<String>,

    /// Read this output of `terraform state pull`, for the root module in the folder ROOT; repeat it for each workspace
    #[arg(
        long,
        value_name = "[ROOT=]FILE",
        conflicts_with = "runs_terraform",
        help_heading = "States and plans in files"
    )]
    pub state: Vec<PathBuf>,

    /// Migrate nothing, and explain this output of `terraform show -json` for the root module at PATH
    #[arg(long, value_name = "FILE", help_heading = "States and plans in files")]
    #[arg(conflicts_with_all = ["write", "patch_dir", "paths_from", "runs_terraform", "state"])]
    pub plan: Option<PathBuf>,

    /// What goes to standard output
    #[arg(long, value_enum, default_value = "diff", help_heading = "Output")]
    pub format: Format,

    /// Do not write findings into the files as comments
    #[arg(long, help_heading = "Output")]
    no_todos: bool,

    /// Leave out the summary, its notes and the progress bar
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,

    /// When to use colour; auto honours NO_COLOR
    #[arg(long, value_enum, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    pub color: Color,

    /// Read more PATHs from a file, one to a line; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Many repositories")]
    paths_from: Option<PathBuf>,

    /// Write a patch for each PATH into this folder, instead of printing a diff
    #[arg(long, value_name = "DIR", help_heading = "Many repositories")]
    pub patch_dir: Option<PathBuf>,

    /// How many threads to use, and states to plan at once [default: one for each core; at most 4 plans]
    #[arg(short, long, value_name = "N", help_heading = "Many repositories")]
    pub jobs: Option<NonZeroUsize>,

    /// List the rules in the order that they run
    #[arg(long, help_heading = "Reference")]
    pub list_rules: bool,

    /// Say what a rule does, with an example
    #[arg(long, value_name = "RULE", value_parser = rule_names(), hide_possible_values = true, help_heading = "Reference")]
    pub explain: Option<String>,

    /// Print a completion script
    #[arg(long, value_name = "SHELL", help_heading = "Reference")]
    pub completions: Option<clap_complete::Shell>,

    /// Print the man page
    #[arg(long, help_heading = "Reference")]
    pub man_page: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    /// Terraform 0.12.31
    #[value(name = "0.12")]
    V0_12,
    /// Terraform 0.13.7
    #[value(name = "0.13")]
    V0_13,
    /// Terraform 1.x and OpenTofu
    #[value(name = "1")]
    V1,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Origin {
    Auto,
    #[value(name = "0.11")]
    V0_11,
    #[value(name = "0.12")]
    V0_12,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Diff,
    Json,
    Sarif,
    Github,
    Markdown,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
}

impl Color {
    pub fn apply(self) {
        match self {
            Self::Auto => {}
            Self::Always => anstream::ColorChoice::Always.write_global(),
            Self::Never => anstream::ColorChoice::Never.write_global(),
        }
    }
}

fn rule_names() -> PossibleValuesParser {
    PossibleValuesParser::new(tflift::rules().map(tflift::Rule::name))
}

impl Args {
    pub fn read() -> Self {
        let args = Self::parse();
        Self { write: args.write || args.carry, ..args }
    }

    pub fn runs_terraform(&self) -> bool {
        self.rehearse || self.carry
    }

    /// The folder of `--vendor`, resolved as far as it exists.
    pub fn vendor_folder(&self) -> Result<Option<PathBuf>> {
        let Some(given) = &self.vendor else { return Ok(None) };
        let folder = std::path::absolute(given).with_context(|| format!("cannot use --vendor {}", given.display()))?;
        let known = folder
            .ancestors()
            .find_map(|above| Some((dunce::canonicalize(above).ok()?, folder.strip_prefix(above).ok()?)));
        let usable = known.filter(|(above, rest)| above.is_dir() && rest.iter().all(|name| name != ".."));
        let (above, rest) = usable.with_context(|| format!("--vendor {} cannot be made a folder", given.display()))?;
        Ok(Some(above.components().chain(rest.components()).collect()))
    }

    pub fn reads_stdin(&self) -> bool {
        self.paths.iter().any(|path| path == Path::new("-"))
    }

    pub fn has_only_stdin(&self) -> bool {
        self.paths.len() == 1
            && self.paths_from.is_none()
            && self.patch_dir.is_none()
            && !self.write
            && !self.runs_terraform()
    }

    /// `--from 0.11 prod.tfvars` is for a copy of that file that was not there when its module was migrated.
    pub fn is_for_values_only(&self) -> bool {
        let are_values = self.paths.iter().all(|path| is_values_file(path) && path.is_file());
        matches!(self.from, Origin::V0_11) && are_values && !self.paths.is_empty() && self.paths_from.is_none()
    }

    pub fn all_paths(&self) -> Result<Vec<PathBuf>> {
        let Some(list) = &self.paths_from else {
            return Ok(if self.paths.is_empty() { vec![".".into()] } else { self.paths.clone() });
        };
        let text = read_text(list)?;
        let listed = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        Ok(self.paths.iter().cloned().chain(listed.map(PathBuf::from)).collect())
    }

    pub fn options(&self) -> Result<tflift::Options> {
        let mut options = tflift::Options::default();
        options.target = match (self.target, self.providers.upgrades_any()) {
            (Some(Target::V1), _) | (None, true) => tflift::Target::V1,
            (Some(_), true) => {
                anyhow::bail!("--providers writes code for Terraform 1.x; leave out --target, or give --target 1")
            }
            (Some(Target::V0_12) | None, false) => tflift::Target::V0_12,
            (Some(Target::V0_13), false) => tflift::Target::V0_13,
        };
        anyhow::ensure!(
            !self.modernize || self.providers.upgrades_any(),
            "--modernize has to know the providers' releases; add --providers latest, or one such as --providers aws=5"
        );
        (options.providers, options.modernize) = (self.providers.clone(), self.modernize);
        options.module_refs = self.module_ref.clone();
        options.from = match self.from {
            Origin::Auto => tflift::Origin::Auto,
            Origin::V0_11 => tflift::Origin::V0_11,
            Origin::V0_12 => tflift::Origin::V0_12,
        };
        (options.only, options.skip, options.no_todos) = (self.only.clone(), self.skip.clone(), self.no_todos);
        options.assume_nothing = self.assume_nothing;
        if self.is_for_values_only() {
            options.values_only = self.paths.iter().map(dunce::canonicalize).collect::<Result<_, _>>()?;
        }
        options.vendor = self.vendor_folder()?;
        for file in &self.schema {
            let hint = || format!("{} is not the output of `terraform providers schema -json`", file.display());
            options.add_schemas(&read_text(file)?).with_context(hint)?;
        }
        Ok(options)
    }
}
