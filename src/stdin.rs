//! Migrates one file from standard input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use tflift::MemoryFiles;

use crate::Status;
use crate::args::{Args, Format};
use crate::report::{ChangedFile, Record, Reporter};

const NAME: &str = "<stdin>";
/// More than the library accepts, so that it refuses such input and nothing reads without end.
const MOST_BYTES: u64 = 16 << 20;

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.has_only_stdin() && args.state.is_empty(),
        "`-` goes with no other PATH, and not with --write, --paths-from, --patch-dir, --state, --rehearse or --carry"
    );
    let mut options = args.options()?;
    options.fragment = true;
    let mut input = Vec::new();
    io::stdin().take(MOST_BYTES).read_to_end(&mut input)?;
    let files = MemoryFiles::from_iter([("/main.tf", input.clone())]);
    let migration = tflift::migrate(&files, &tflift::group(&files, &[PathBuf::from("/")])[0], &options);

    let mut reporter = Reporter::new(args, ProgressBar::hidden());
    let mut record = Record::new(Path::new("-"));
    if args.format == Format::Diff && !args.check && migration.problems.is_empty() {
        reporter.print(migration.changes.first().map_or(str::from_utf8(&input)?, |change| &change.after))?;
    }
    record.files.extend(migration.changes.iter().map(|change| ChangedFile::new(NAME.into(), change)));
    migration.findings.into_iter().for_each(|finding| record.find(NAME.into(), finding, false));
    migration.problems.into_iter().for_each(|problem| record.leave_alone(NAME.into(), problem));
    migration.assumed.iter().for_each(|assumed| record.assume(NAME.into(), assumed, false));
    migration.notes.into_iter().for_each(|note| record.note(NAME.into(), note, false));
    reporter.record(record)?;
    Ok(reporter.finish()?)
}
