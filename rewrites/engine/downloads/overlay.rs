//! Shows the engine downloaded files at the place that they are copied to, so that it migrates them like any others.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use crate::api::files::without_dots;
use crate::{Access, Files, Protection, Repository};

pub(super) struct Overlay<'f> {
    pub base: &'f dyn Files,
    /// Each file that is yet to be made, and the file that it is a copy of.
    pub copies: BTreeMap<PathBuf, PathBuf>,
    /// The packages that count as writable where they are, for a run whose changes are thrown away.
    pub opened: BTreeSet<PathBuf>,
}

impl Overlay<'_> {
    fn copies_in<'s>(&'s self, folder: &'s Path) -> impl Iterator<Item = &'s PathBuf> {
        let from = self.copies.range::<Path, _>((Bound::Included(folder), Bound::Unbounded));
        from.map(|(copy, _)| copy).take_while(move |copy| copy.starts_with(folder))
    }
}

impl Files for Overlay<'_> {
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        let copies = self.copies_in(folder).filter(|copy| copy.parent() == Some(folder));
        let copies: Vec<_> = copies.map(|copy| (copy.clone(), copy.clone())).collect();
        match self.base.list(folder) {
            Err(_) if !copies.is_empty() => Ok(copies),
            listed => Ok([listed?, copies].concat()),
        }
    }

    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.base.folders(folder)
    }

    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.base.read(self.copies.get(file).map_or(file, PathBuf::as_path), limit)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.base.resolve(path).or_else(|| {
            let plain = without_dots(path);
            let is_copied = self.copies_in(&plain).next().is_some();
            // The way to a file that exists may lead through a folder that is yet to be made.
            if is_copied { Some(plain) } else { self.base.resolve(&plain) }
        })
    }

    fn access(&self, resolved: &Path) -> Access {
        let is_opened = resolved.ancestors().any(|folder| self.opened.contains(folder));
        if is_opened { Access::Writable } else { self.base.access(resolved) }
    }

    fn protection(&self, file: &Path) -> Option<Protection> {
        self.base.protection(file)
    }

    fn is_checked_out_with_crlf(&self, file: &Path) -> bool {
        self.base.is_checked_out_with_crlf(file)
    }

    fn clone_of(&self, repository: &Repository) -> Option<PathBuf> {
        self.base.clone_of(repository)
    }

    fn checkout(&self, clone: &Path, revision: Option<&str>) -> Option<PathBuf> {
        self.base.checkout(clone, revision)
    }

    fn root<'p>(&self, folder: &'p Path) -> &'p Path {
        self.base.root(folder)
    }
}
