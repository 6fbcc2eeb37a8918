//! The folder of patches, with one for each PATH that would change.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use crate::disk::with_slashes;
use crate::report::Record;
use crate::write;

pub struct Patches<'a> {
    folder: &'a Path,
    /// The diffs so far of each PATH that is not finished.
    open: HashMap<usize, String>,
    /// In lower case, since some file systems ignore case.
    names: HashSet<String>,
}

impl<'a> Patches<'a> {
    pub fn new(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { folder, open: HashMap::new(), names: HashSet::new() })
    }

    pub fn add(&mut self, root: usize, diff: &str) {
        self.open.entry(root).or_default().push_str(diff);
    }

    /// Writes a PATH's patch, or removes the one that an earlier run left if nothing changes any more.
    pub fn write(&mut self, root: usize, repository: &Path, record: &mut Record) {
        let stem = repository.file_name().map_or("root".into(), |name| name.to_string_lossy());
        // A name is taken even with nothing to write, so that it does not depend on other repositories' state.
        let mut names =
            std::iter::once(format!("{stem}.patch")).chain((2..).map(|number| format!("{stem}-{number}.patch")));
        let file = self.folder.join(names.find(|name| self.names.insert(name.to_lowercase())).unwrap_or_default());
        let result = match self.open.remove(&root) {
            Some(patch) => write::atomically(&file, &patch).map(|()| record.patch = Some(with_slashes(&file))),
            None => fs::remove_file(&file),
        };
        if let Some(error) =
            result.err().filter(|error| error.kind() != io::ErrorKind::NotFound || !record.files.is_empty())
        {
            record.fail(with_slashes(&file), format!("cannot write this patch: {error}"));
        }
    }
}
