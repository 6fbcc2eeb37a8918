//! The command: finds modules, has the library migrate them, and shows or writes the result.

mod args;
mod batch;
mod carry;
mod diff;
mod disk;
mod input;
mod plan;
mod report;
mod states;
mod stdin;
mod write;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::CommandFactory;

use crate::args::Args;

// A run makes and drops many small trees on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit statuses, least serious first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Done = 0,
    NeedsAPerson = 1,
    Failed = 2,
}

fn main() -> ExitCode {
    if let Some(status) = carry::stand_in_for_terraform() {
        return status;
    }
    let args = Args::read();
    args.color.apply();
    // The library reports a panic as a problem of the module that caused it.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let result = std::panic::catch_unwind(|| run(&args));
    let bug = |_| Err(anyhow!("tflift has a bug that stopped it; RUST_BACKTRACE=1 shows where"));
    let status = result.unwrap_or_else(bug).unwrap_or_else(|error| {
        let is_closed_pipe =
            error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if is_closed_pipe {
            return Status::Done;
        }
        let _ = writeln!(anstream::stderr(), "{}", report::text::error(&format!("{error:#}")));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(args: &Args) -> Result<Status> {
    let text = if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "tflift", &mut script);
        String::from_utf8(script)?
    } else if args.man_page {
        let mut page = Vec::new();
        clap_mangen::Man::new(Args::command()).render(&mut page)?;
        String::from_utf8(page)?
    } else if args.list_rules {
        let width = tflift::rules().map(|rule| rule.name().len()).max().unwrap_or(0);
        tflift::rules().map(|rule| format!("{:width$}  {}\n", rule.name(), rule.summary())).collect()
    } else if let Some(rule) = tflift::rules().find(|rule| Some(rule.name()) == args.explain.as_deref()) {
        format!("# {}\n\n{}", rule.name(), rule.explanation())
    } else if let Some(file) = &args.plan {
        return plan::run(args, file);
    } else if args.reads_stdin() {
        return stdin::run(args);
    } else if args.runs_terraform() {
        return carry::run(args);
    } else {
        return batch::run(args);
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(Status::Done)
}
