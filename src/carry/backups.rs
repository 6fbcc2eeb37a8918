//! Keeps each state as it was, where only the user can read it and git passes over it.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Backups {
    /// The name of this run's folder, such as `2026-03-01T093000Z`.
    time: String,
}

impl Backups {
    pub fn new() -> Self {
        Self { time: humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "") }
    }

    /// Writes a state below `.tflift` in the PATH `top`, to a file that is named for `label`. It replaces none.
    pub fn keep(&self, top: &Path, label: &str, state: &str) -> io::Result<PathBuf> {
        let (home, mut builder, mut options) = (top.join(".tflift"), DirBuilder::new(), File::options());
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let folder = home.join("backups").join(&self.time);
        builder.recursive(true).create(&folder)?;
        fs::write(home.join(".gitignore"), "*\n")?;
        let words = label.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let stem = Vec::from_iter(words).join("-");
        let names = (1..)
            .map(|number| if number == 1 { format!("{stem}.tfstate") } else { format!("{stem}.{number}.tfstate") });
        for path in names.map(|name| folder.join(name)) {
            match options.write(true).create_new(true).open(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                opened => {
                    return opened
                        .and_then(|mut file| file.write_all(state.as_bytes()).and(file.sync_all()))
                        .map(|()| path);
                }
            }
        }
        unreachable!("some number is free")
    }
}
