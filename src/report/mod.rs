//! Sends each PATH's record to standard output in the chosen format, and to standard error for people.

mod github;
mod markdown;
mod notes;
mod plan;
mod record;
mod sarif;
pub mod states;
mod summary;
pub mod text;
mod waves;

use std::io::{self, Write};

use indicatif::ProgressBar;

pub use self::record::{ChangedFile, Record};
pub use self::waves::Wait;
use crate::Status;
use crate::args::{Args, Format};

pub struct Reporter<'a> {
    args: &'a Args,
    progress: ProgressBar,
    summary: summary::Summary,
    notes: notes::Notes,
    /// The records so far, if they are to be reported only at the end.
    held: Option<Vec<Record>>,
    sarif: sarif::Log,
    /// With `--rehearse` or `--carry`: the log, and the rows of the closing table.
    states: Option<(String, Vec<states::Row>)>,
    status: Status,
}

impl<'a> Reporter<'a> {
    pub fn new(args: &'a Args, progress: ProgressBar) -> Self {
        Self {
            args,
            progress,
            summary: summary::Summary::default(),
            notes: notes::Notes::default(),
            held: None,
            sarif: sarif::Log::default(),
            states: None,
            status: Status::Done,
        }
    }

    /// Writes to standard output, byte for byte.
    pub fn print(&self, text: &str) -> io::Result<()> {
        let printed = self.progress.suspend(|| {
            let mut stdout = io::stdout().lock();
            stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        });
        // Files are still written, and a check still gives its verdict, though nobody reads on.
        let has_other_work = self.args.write
            || self.args.check
            || self.args.runs_terraform()
            || [&self.args.patch_dir, &self.args.plan].iter().any(|file| file.is_some());
        printed.or_else(
            |error| if has_other_work && error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
        )
    }

    fn tell(&self, text: &str) {
        let _ = self.progress.suspend(|| anstream::stderr().write_all(text.as_bytes()));
    }

    pub fn hold_records(&mut self) {
        self.held = Some(Vec::new());
    }

    pub fn record(&mut self, record: Record) -> io::Result<()> {
        self.progress.inc(1);
        match &mut self.held {
            Some(held) => held.push(record),
            None => self.report(record)?,
        }
        Ok(())
    }

    fn report(&mut self, record: Record) -> io::Result<()> {
        self.status = self.status.max(record.exit_status(self.args.check));
        match self.args.format {
            Format::Diff if record.plan.is_some() => self.print(&plan::lines(&record))?,
            Format::Diff => {}
            Format::Json => self.print(&text::printable_json(record.json_line()?))?,
            Format::Sarif => self.sarif.add(&record),
            Format::Github => self.print(&github::annotations(&record, self.args.check))?,
            Format::Markdown => self.print(&markdown::description(&record))?,
        }
        if record.plan.is_none() {
            self.tell(&text::findings_and_errors(&record));
            self.notes.add(&record.notes);
        } else if self.args.format != Format::Diff {
            self.tell(&plan::lines(&record));
        }
        self.summary.add(&record);
        if let Some((log, rows)) = record.log.zip(record.states) {
            self.states.get_or_insert((log, Vec::new())).1.extend(rows);
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Status> {
        self.progress.finish_and_clear();
        let mut held = self.held.take().unwrap_or_default();
        if let Some(last) = held.last_mut() {
            for unused in self.args.module_ref.iter().filter(|option| !option.is_used()) {
                last.note_about_files(
                    last.path.clone(),
                    format!("no call in any PATH names the source of --module-ref {unused}"),
                );
            }
        }
        let waves = waves::number(&held);
        let order = waves::text(&waves, &held);
        held.into_iter()
            .try_for_each(|record| self.report(Record { wave: waves.get(&record.path).copied(), ..record }))?;
        if self.args.format == Format::Sarif {
            self.print(&text::printable_json(self.sarif.to_json()?))?;
        }
        if !self.args.quiet {
            self.tell(&(text::notes(&self.notes) + &order + &self.summary.text(self.args.write)));
        }
        if let Some((log, rows)) = &self.states {
            self.tell(&states::table(rows, log));
        }
        Ok(self.status)
    }
}
