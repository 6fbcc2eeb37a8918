//! The folder of patches, with one for each PATH that would change.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::worker::Changed;
use crate::disk::{Root, with_slashes};
use crate::report::Record;
use crate::write;

pub struct Patches<'a> {
    folder: &'a Path,
    /// The patch so far of each PATH that is not finished.
    open: HashMap<usize, Patch>,
    /// In lower case, since some file systems ignore case.
    names: HashSet<String>,
    /// For each last name of a PATH, in lower case, the last number that was tried after it.
    numbers: HashMap<String, usize>,
}

#[derive(Default)]
struct Patch {
    text: String,
    is_private: bool,
}

impl<'a> Patches<'a> {
    pub fn new(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { folder, open: HashMap::new(), names: HashSet::new(), numbers: HashMap::new() })
    }

    pub fn add(&mut self, root: usize, file: &Changed) {
        let patch = self.open.entry(root).or_default();
        patch.text.push_str(&file.diff);
        patch.is_private |= file.holds_values || write::is_kept_from_others(&file.path);
    }

    /// Writes a PATH's patch, or removes the one that an earlier run left if nothing changes any more.
    pub fn write(&mut self, id: usize, root: &Root, record: &mut Record) {
        // A name is taken even with nothing to write, so that it does not depend on other repositories' state.
        let file = self.take_name(root.folder.as_ref().unwrap_or(&root.given));
        let result = match self.open.remove(&id) {
            Some(patch) => write::atomically(&file, &patch.text, patch.is_private)
                .map(|()| record.patch = Some(with_slashes(&file))),
            None if root.folder.is_err() => Ok(()),
            None => write::remove(&file),
        };
        if let Some(error) =
            result.err().filter(|error| error.kind() != io::ErrorKind::NotFound || !record.files.is_empty())
        {
            record.fail(with_slashes(&file), format!("cannot write this patch: {error}"));
        }
    }

    fn take_name(&mut self, repository: &Path) -> PathBuf {
        let stem = repository.file_name().map_or("root".into(), |name| name.to_string_lossy());
        let number = self.numbers.entry(stem.to_lowercase()).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { format!("{stem}.patch") } else { format!("{stem}-{number}.patch") };
            if self.names.insert(name.to_lowercase()) {
                return self.folder.join(name);
            }
        }
    }
}
