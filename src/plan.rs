//! `--plan`: explains a plan of the root module at PATH, and migrates nothing.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::ProgressBar;

use crate::Status;
use crate::args::Args;
use crate::disk::{Disk, path_from, with_slashes};
use crate::input::{json_in, read_text};
use crate::report::{Record, Reporter};

pub fn run(args: &Args, file: &Path) -> Result<Status> {
    let disk = Disk::new(args.all_paths()?, &[])?;
    let [root] = &disk.roots[..] else { bail!("--plan goes with one PATH: the root module that was planned") };
    let folder = root.folder.as_ref().map_err(|error| anyhow!("cannot read {}: {error}", root.given.display()))?;
    let text = read_text(file)
        .context("--plan reads what `terraform show -json FILE` prints, and not the plan FILE itself")?;
    let report = tflift::explain_plan(&disk, folder, json_in(&text))
        .with_context(|| format!("cannot explain {}", file.display()))?;

    // The modules that a root calls often lie beside it, as in `../modules/network`.
    let current = dunce::canonicalize(".").ok().filter(|_| root.given.is_relative());
    let show = |path: &Path| match &current {
        Some(current) if root.relative(path).is_none() => with_slashes(&path_from(current, path)),
        _ => root.show(path),
    };
    let mut reporter = Reporter::new(args, ProgressBar::hidden());
    reporter.record(Record::of_plan(&root.given, report, show))?;
    Ok(reporter.finish()?)
}
