//! Writes a group's changes: all of them, or none.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::signal;
use tempfile::TempPath;
use tflift::Change;

/// Set once the user has asked to stop.
#[derive(Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From here on a signal waits for the files being replaced.
    pub fn catch(&self) -> io::Result<()> {
        for signal in [signal::SIGINT, signal::SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&self.0))?;
        }
        #[cfg(unix)]
        {
            signal_hook::flag::register(signal::SIGHUP, Arc::clone(&self.0))?;
            // Caught, a limit on file size is an error like a full disk, and not the end of the process.
            signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
        }
        Ok(())
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A file that could not be written. Nothing of its group was changed.
#[derive(Debug)]
pub struct Failure {
    pub path: PathBuf,
    pub error: io::Error,
}

/// Everything that can be expected to fail happens before the first file is replaced.
pub fn all_or_none(changes: &[Change]) -> Result<(), Failure> {
    let failure = |change: &Change| {
        let path = change.path.clone();
        |error| Failure { path, error }
    };
    let staged = changes.iter().map(|change| stage(&change.path, &change.after).map_err(failure(change)));
    let staged: Vec<TempPath> = staged.collect::<Result<_, _>>()?;
    for change in changes {
        check_unchanged(change).map_err(failure(change))?;
    }
    for (done, (change, file)) in changes.iter().zip(staged).enumerate() {
        if let Err(error) = file.persist(&change.path) {
            changes[..done].iter().try_for_each(|change| restore(change).map_err(failure(change)))?;
            return Err(failure(change)(error.error));
        }
    }
    Ok(())
}

/// Replaces a file in one step.
pub fn atomically(path: &Path, text: &str) -> io::Result<()> {
    Ok(stage(path, text)?.persist(path)?)
}

/// Writes the text beside `path`, with its permissions and owner. Dropping the result removes it.
fn stage(path: &Path, text: &str) -> io::Result<TempPath> {
    let existing = fs::metadata(path).ok();
    let mut builder = tempfile::Builder::new();
    // Terraform passes over a name that starts with a dot.
    builder.prefix(".tflift-");
    #[cfg(unix)]
    if existing.is_none() {
        // A new file gets what the umask allows, like any other.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            // Only root may give a file away, and anyone else's editor would not either.
            let _ = std::os::unix::fs::fchown(file.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_data()?;
    Ok(file.into_temp_path())
}

fn check_unchanged(change: &Change) -> io::Result<()> {
    let current = match fs::symlink_metadata(&change.path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Ok(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("something that is not a file has its name"));
        }
        _ => Some(fs::read(&change.path)?),
    };
    // Two groups may make the same change to a template that both read.
    let is_expected = [change.before.as_deref(), Some(&change.after)]
        .iter()
        .any(|text| text.map(str::as_bytes) == current.as_deref());
    if is_expected { Ok(()) } else { Err(io::Error::other("it changed since it was read")) }
}

fn restore(change: &Change) -> io::Result<()> {
    let restored =
        change.before.as_ref().map_or_else(|| fs::remove_file(&change.path), |before| atomically(&change.path, before));
    restored.map_err(|error| {
        io::Error::other(format!("it could not be put back after another file failed, so restore its module: {error}"))
    })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::disk::Disk;

    const OLD: &str = "output \"a\" {\n  value = \"${7 / 2}\"\n}\n";

    #[test]
    fn a_file_that_changed_since_it_was_read_stops_the_whole_module() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        fs::write(top.join("a.tf"), OLD).unwrap();
        fs::write(top.join("b.tf"), OLD.replace("\"a\"", "\"b\"")).unwrap();
        let disk = Disk::new(vec![top.clone()], &[]).unwrap();
        let groups = tflift::group(&disk, std::slice::from_ref(&top));
        let migration = tflift::migrate(&disk, &groups[0], &tflift::Options::default());

        fs::write(top.join("b.tf"), "# edited meanwhile\n").unwrap();
        let failure = all_or_none(&migration.changes).unwrap_err();

        assert_eq!(
            (failure.path, failure.error.to_string()),
            (top.join("b.tf"), "it changed since it was read".into())
        );
        assert_eq!(fs::read_to_string(top.join("a.tf")).unwrap(), OLD);
        assert_eq!(fs::read_to_string(top.join("b.tf")).unwrap(), "# edited meanwhile\n");
        assert_eq!(fs::read_dir(&top).unwrap().count(), 2);
    }
}
