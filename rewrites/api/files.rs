//! The library's only view of the world.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::Repository;

/// The largest file read, in bytes.
pub(crate) const FILE_LIMIT: u64 = 8 << 20;

/// Whether a migration may change a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    Writable,
    /// The user asked to pass over it. It is still read, for what it declares.
    Excluded,
    /// It lies outside what the user pointed at.
    Outside,
}

/// What keeps a file's text out of a commit, or unreadable in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Protection {
    /// `git add` passes over it.
    pub is_ignored: bool,
    /// The `filter` attribute that git sends it through, such as `git-crypt`.
    pub filter: Option<String>,
}

impl Protection {
    /// Whether text may move here from a file with the `other` protection.
    pub(crate) fn is_as_good_as(&self, other: &Self) -> bool {
        self.is_ignored || (!other.is_ignored && (other.filter.is_none() || other.filter == self.filter))
    }
}

/// Read-only access to a tree of files. All paths are absolute.
pub trait Files: Sync {
    /// The files directly in a folder, each with the path that it has once links are followed.
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>>;

    /// The folders directly in a folder, without links to folders. They are searched for `-backend-config` files, and
    /// copied with a vendored module.
    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// At most `limit` bytes of a file.
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The path without links or `..`, if anything is there.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    fn access(&self, resolved: &Path) -> Access;

    /// What git does to keep a file private. The file need not exist yet. `None` if git could not be asked.
    fn protection(&self, _file: &Path) -> Option<Protection> {
        Some(Protection::default())
    }

    /// Whether git writes CRLF for each LF when it checks a file out.
    fn is_checked_out_with_crlf(&self, _file: &Path) -> bool {
        false
    }

    /// The top of the working tree, among the trees of this run, that is a clone of a repository.
    fn clone_of(&self, _repository: &Repository) -> Option<PathBuf> {
        None
    }

    /// A folder with the files that a clone has at a tag, a branch or a commit, or else on its remote's default branch.
    fn checkout(&self, _clone: &Path, _revision: Option<&str>) -> Option<PathBuf> {
        None
    }

    /// The top of the tree that a folder was found in. Guesses about a module stop there.
    fn root<'p>(&self, folder: &'p Path) -> &'p Path {
        folder.ancestors().last().unwrap_or(folder)
    }
}

/// Files held in memory, by absolute path.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: Into<PathBuf>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl Files for MemoryFiles {
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        Ok(self
            .0
            .keys()
            .filter(|path| path.parent() == Some(folder))
            .map(|path| (path.clone(), path.clone()))
            .collect())
    }

    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let below = self.0.keys().filter_map(|path| path.parent()?.strip_prefix(folder).ok()?.components().next());
        let mut folders: Vec<PathBuf> = below.map(|name| folder.join(name)).collect();
        folders.dedup();
        Ok(folders)
    }

    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(file).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(limit as usize)].to_vec())
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let resolved = without_dots(path);
        self.0.keys().any(|file| file.starts_with(&resolved)).then_some(resolved)
    }

    fn access(&self, _: &Path) -> Access {
        Access::Writable
    }
}

/// The top of the git repository that holds a folder, or else of the tree that it was found in.
pub(crate) fn repository_of<'p>(files: &dyn Files, folder: &'p Path) -> &'p Path {
    folder.ancestors().find(|above| files.resolve(&above.join(".git")).is_some()).unwrap_or_else(|| files.root(folder))
}

/// The file or folder that has this path, in any case of its name. macOS and Windows cannot hold `versions.tf` beside
/// `Versions.tf`, so a repository must not get both.
pub(crate) fn namesake(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    let (folder, name) = path.parent().zip(path.file_name())?;
    let listed = files.list(folder).unwrap_or_default().into_iter().map(|(path, _)| path);
    let mut all = listed.chain(files.folders(folder).unwrap_or_default());
    all.find(|other| other.file_name().is_some_and(|other| other.eq_ignore_ascii_case(name)))
}

/// A path with each `..` worked out by its text alone, without following links.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::ParentDir => drop(plain.pop()),
            name => plain.push(name),
        }
        plain
    })
}

/// The way from a folder to a path, as a module's `source` spells it: `../modules/net`. Both must be resolved.
pub(crate) fn way_to(folder: &Path, path: &Path) -> String {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    if way.as_os_str().is_empty() { ".".into() } else { way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") }
}

/// The folders of an example's files, in order. As on disk, those in `.terraform` are not migrated.
pub(crate) fn example_folders<'p>(files: impl Iterator<Item = &'p PathBuf>) -> Vec<PathBuf> {
    let folders =
        files.filter_map(|file| file.parent()).filter(|folder| folder.iter().all(|name| name != ".terraform"));
    BTreeSet::from_iter(folders).into_iter().map(Path::to_owned).collect()
}

/// The files of a rule's example or test. The text is `/main.tf`, and each line `--- NAME` starts another file.
pub(crate) fn split_example(text: &str) -> Vec<(PathBuf, String)> {
    let all = format!("main.tf\n{}", text.strip_prefix('\n').unwrap_or(text));
    let files = all.split("\n--- ").filter_map(|file| file.split_once('\n'));
    files.map(|(name, body)| (Path::new("/").join(name), format!("{}\n", body.trim_end_matches('\n')))).collect()
}
