//! Each operation is tried with a recipe of the test's own, against the real schemas.

mod conformity;
mod defaults;
mod handovers;
mod modernize;
mod pins;
mod recipes;
mod references;
mod reports;
mod split;
mod structure;
mod values;

use super::UPGRADE;
use crate::Target;
use crate::pass::Pass;
use crate::recipes::Recipes;
use crate::rules::testing::{Trial, newer};

const OLD_PIN: &str = "version = \"~> 2.0\"";
const NEW_PIN: &str = "version = \"~> 6.0\"";

/// A `versions.tf` that pins aws.
fn versions(pin: &str) -> String {
    format!(
        "terraform {{\n  required_version = \">= 1.0\"\n  required_providers {{\n    aws = {{\n      source  = \"hashicorp/aws\"\n      {pin}\n    }}\n  }}\n}}\n"
    )
}

/// A run with `--providers latest`, in which these are the only recipes. Each gets its `id` and `source` here.
fn trial(pass: Pass, files: &[(&'static str, &str)], text: &str) -> Trial {
    let mut ids = 0..;
    let mut complete = |line: &str| match line {
        "}" => format!("id = \"test-{}\"\nsource = \"test\"\n}}\n", ids.next().unwrap()),
        _ => format!("{line}\n"),
    };
    let files = files.iter().map(|(name, text)| (*name, &*String::from_iter(text.lines().map(&mut complete)).leak()));
    let recipes = Recipes::load(&Vec::from_iter(files)).unwrap();
    newer(pass, text).target(Target::V1).options(|options| {
        options.providers = "latest".parse().unwrap();
        options.recipes = recipes;
    })
}

/// Code that ran with aws 2, on its way through recipes of aws 5.
struct FromAws2 {
    trial: Trial,
}

fn from_aws_2(recipes: &str, text: &str) -> FromAws2 {
    let text = format!("{text}--- versions.tf\n{}", versions(OLD_PIN));
    FromAws2 { trial: trial(UPGRADE, &[("aws-5", recipes)], &text) }
}

impl FromAws2 {
    fn reporting(self, message: &str) -> Self {
        Self { trial: self.trial.reporting(message) }
    }

    #[track_caller]
    fn rewrites(self, pairs: &[(&str, &str)]) {
        self.trial.noting("aws from 2 to 6").rewrites_each(&[pairs, &[(OLD_PIN, NEW_PIN)]].concat());
    }

    /// Only the pin changes.
    #[track_caller]
    fn stays(self) {
        self.rewrites(&[]);
    }

    #[track_caller]
    fn gives(self, expected: &str) {
        self.gives_for("1.0", expected);
    }

    /// `terraform` is the oldest release that reads the result.
    #[track_caller]
    fn gives_for(self, terraform: &str, expected: &str) {
        let versions = versions(NEW_PIN).replace(">= 1.0", &format!(">= {terraform}"));
        self.trial.noting("aws from 2 to 6").gives(&format!("{expected}--- versions.tf\n{versions}"));
    }
}

/// A resource with these lines in it.
fn resource(kind: &str, lines: &str) -> String {
    let lines: String =
        lines.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect();
    format!("resource \"{kind}\" \"a\" {{\n{lines}}}\n")
}

fn output(value: &str) -> String {
    format!("output \"o\" {{\n  value = {value}\n}}\n")
}

fn variable(name: &str, default: &str) -> String {
    format!("variable \"{name}\" {{\n  default = {default}\n}}\n")
}
