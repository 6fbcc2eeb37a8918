//! The PATHs on disk: which folders hold Terraform files, and which files may be changed.

mod clones;
mod git;
mod memo;
mod surroundings;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use rustc_hash::{FxHashMap, FxHashSet};
use tflift::{Access, Files, Protection, Repository};
use walkdir::WalkDir;

use self::memo::Memo;
pub use self::surroundings::is_repository;

const ALWAYS_EXCLUDED: [&str; 5] = [".git", ".terraform", ".terragrunt-cache", ".tflift", ".tflift-runbook"];
/// A script of tflift 0.1's `--runbook` that was killed leaves this in a root, where it would pass for the real backend.
const RUNBOOK_OVERRIDE: &str = "zz_tflift_runbook_override.tf";
const CONFIGURATION_ENDINGS: &[&str] = &[".tf", ".tf.json", ".tofu", ".tofu.json"];
const VALUES_ENDINGS: &[&str] = &[".tfvars", ".tfvars.json"];

/// Folders that hold Terraform's or Terragrunt's files, and for each whether it is a module.
pub type Found = BTreeMap<PathBuf, bool>;

/// One PATH.
pub struct Root {
    pub given: PathBuf,
    /// The folder that it stands for, as the user would write it.
    shown: PathBuf,
    /// That folder with links resolved, or why it cannot be read.
    pub folder: io::Result<PathBuf>,
    /// A file stands for its module alone.
    is_recursive: bool,
}

#[derive(Default)]
pub struct Disk {
    pub roots: Vec<Root>,
    /// For each folder, the first PATH that stands for it, preferring one that takes in those below.
    by_folder: FxHashMap<OsString, usize>,
    excluded: GlobSet,
    /// The trees around the PATHs, by folder.
    tops: BTreeMap<PathBuf, Root>,
    /// The folders of tfvars files below a module that a file stands for.
    adopted: FxHashSet<PathBuf>,
    /// The PATHs that hold a module. Guesses stop at such a PATH, while other tfvars files look in the whole tree.
    with_modules: FxHashSet<usize>,
    largest_read: AtomicU64,
    /// Resolving a path asks about each of its parts, and tflift never changes a link.
    resolved: Memo<OsString, Option<PathBuf>>,
    pub git: git::Git,
    clones: clones::Clones,
}

impl Root {
    fn new(given: PathBuf) -> Self {
        let is_recursive = !given.is_file();
        let shown = if is_recursive { &given } else { given.parent().unwrap_or(&given) };
        let shown: PathBuf = shown.components().filter(|part| *part != Component::CurDir).collect();
        Self { folder: dunce::canonicalize(Path::new(".").join(&shown)), given, shown, is_recursive }
    }

    /// A path in this root, from the root.
    pub fn relative<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        path.strip_prefix(self.folder.as_ref().ok()?).ok()
    }

    /// A resolved path as the user would write it.
    pub fn show(&self, path: &Path) -> String {
        let shown: PathBuf =
            self.relative(path).map_or(path.to_owned(), |relative| self.shown.join(relative)).components().collect();
        if shown.as_os_str().is_empty() { ".".into() } else { with_slashes(&shown) }
    }
}

pub fn is_terraform_file(path: &Path) -> bool {
    has_ending(path, CONFIGURATION_ENDINGS) || is_values_file(path)
}

pub fn is_values_file(path: &Path) -> bool {
    has_ending(path, VALUES_ENDINGS)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes()))
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The way from a folder to a path. Both must be resolved.
pub fn path_from(folder: &Path, path: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned())
}

impl Disk {
    pub fn new(paths: Vec<PathBuf>, excludes: &[String]) -> Result<Self> {
        let mut excluded = GlobSetBuilder::new();
        for pattern in excludes {
            let glob = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'))
                .literal_separator(true)
                .build();
            excluded.add(glob.with_context(|| format!("cannot use --exclude {pattern}"))?);
        }
        let roots: Vec<Root> = paths.into_iter().map(Root::new).collect();
        let mut ids: Vec<usize> = (0..roots.len()).rev().collect();
        ids.sort_by_key(|&id| roots[id].is_recursive);
        let folders = ids.into_iter().filter_map(|id| Some((roots[id].folder.as_ref().ok()?.into(), id)));
        Ok(Self { by_folder: folders.collect(), roots, excluded: excluded.build()?, ..Self::default() })
    }

    /// The size in bytes of the largest file that was read so far.
    pub fn largest_read(&self) -> u64 {
        self.largest_read.load(Ordering::Relaxed)
    }

    fn top_of(&self, path: &Path) -> Option<&Root> {
        path.ancestors().find_map(|folder| self.tops.get(folder))
    }

    fn is_adopted(&self, path: &Path) -> bool {
        let folder = if is_values_file(path) { path.parent() } else { Some(path) };
        folder.is_some_and(|folder| self.adopted.contains(folder))
    }

    /// The innermost PATH that holds a resolved file or folder.
    pub fn root_of(&self, path: &Path) -> Option<usize> {
        path.ancestors().enumerate().find_map(|(depth, folder)| {
            let id = *self.by_folder.get(folder.as_os_str())?;
            // A module's templates may lie below it, where other modules do too.
            let is_in_module =
                || depth == 0 || self.is_adopted(path) || (!path.is_dir() && (depth == 1 || !is_terraform_file(path)));
            (self.roots[id].is_recursive || is_in_module()).then_some(id)
        })
    }

    /// A repository goes by the PATH that is its top or a part of it, or else by its way from the PATH that holds it.
    pub fn show_repository(&self, top: &Path) -> String {
        let is_part = |root: &&Root| root.folder.as_ref().is_ok_and(|own| own.starts_with(top));
        let root = match self.root_of(top).map(|id| &self.roots[id]) {
            Some(root) => Some(root).filter(|root| is_part(root) || !is_repository(top)),
            None => self.roots.iter().find(is_part),
        };
        root.map_or_else(|| self.show(top), |root| with_slashes(&root.given))
    }

    /// A resolved path as the user would write it.
    pub fn show(&self, path: &Path) -> String {
        let root = self.root_of(path).map(|id| &self.roots[id]).or_else(|| self.top_of(path));
        root.map_or_else(|| with_slashes(path), |root| root.show(path))
    }

    /// A pattern matches a name at any depth, a path from the PATH, or the path as it is shown.
    fn is_excluded(&self, root: &Root, relative: &Path) -> bool {
        relative.file_name().is_some_and(|name| {
            ALWAYS_EXCLUDED.iter().any(|always| name == *always)
                || (!self.excluded.is_empty()
                    && [name.as_ref(), relative, &root.shown.join(relative)]
                        .iter()
                        .any(|path| self.excluded.is_match(path)))
        })
    }

    /// A hook passes every staged file as a PATH, also those in folders that the user has excluded.
    fn is_in_excluded_folder(&self, root: &Root) -> bool {
        let matches = |folder: &Path| {
            folder.file_name().is_some_and(|name| self.excluded.is_match(name) || self.excluded.is_match(folder))
        };
        !root.is_recursive && root.shown.is_relative() && root.shown.ancestors().any(matches)
    }

    /// Lets a git source that names the repository of one of these folders be read from there.
    pub fn link_clones(&mut self, found: &Found) {
        self.clones = clones::Clones::holding(found.keys());
    }

    pub fn search(&self, root: &Root) -> Search {
        let mut search = Search::default();
        let Some(top) = root.folder.as_ref().ok().filter(|_| !self.is_in_excluded_folder(root)) else {
            return search;
        };
        let walk = WalkDir::new(top).max_depth(if root.is_recursive { usize::MAX } else { 1 }).into_iter();
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_candidate =
                entry.file_type().is_dir() || is_terraform_file(entry.path()) || tflift::may_be_tooling(entry.path());
            is_candidate && !root.relative(entry.path()).is_some_and(|relative| self.is_excluded(root, relative))
        };
        for entry in walk.filter_entry(is_wanted) {
            match entry {
                Ok(entry) => search.add_folder_of(&entry),
                Err(error) => search.errors.push(error),
            }
        }
        search
    }
}

/// What a PATH holds.
#[derive(Default)]
pub struct Search {
    pub folders: Found,
    /// The folders that may hold scripts, CI files, version files or Terragrunt's included files.
    pub with_tooling: BTreeSet<PathBuf>,
    pub errors: Vec<walkdir::Error>,
}

impl Search {
    fn add_folder_of(&mut self, entry: &walkdir::DirEntry) {
        let Some(folder) = entry.path().parent().filter(|_| !entry.file_type().is_dir()) else { return };
        if is_terraform_file(entry.path()) || entry.file_name() == "terragrunt.hcl" {
            *self.folders.entry(folder.to_owned()).or_default() |= has_ending(entry.path(), CONFIGURATION_ENDINGS);
        } else {
            self.with_tooling.insert(folder.to_owned());
        }
    }
}

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type()?);
            if entry.file_name() == RUNBOOK_OVERRIDE {
                continue;
            }
            if kind.is_file() || (kind.is_symlink() && !path.is_dir()) {
                // A link that leads nowhere stays in the list, so that reading it says so.
                let real = if kind.is_symlink() { self.resolve(&path) } else { None };
                files.push((path.clone(), real.unwrap_or(path)));
            }
        }
        Ok(files)
    }

    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?.into_iter();
        Ok(entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            .map(|entry| entry.path())
            .collect())
    }

    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(file).map_err(|error| match file.is_symlink() {
            true => io::Error::new(error.kind(), "it is a link that leads to no file"),
            false => error,
        })?;
        // Opening a pipe or a device could block for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        self.largest_read.fetch_max(metadata.len(), Ordering::Relaxed);
        let mut bytes = vec![0; metadata.len().min(limit) as usize];
        fs::File::open(file)?.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        // One call settles the usual case, that nothing is there.
        fs::symlink_metadata(path).ok()?;
        self.resolved.get(path.as_os_str(), || dunce::canonicalize(path).ok())
    }

    fn access(&self, resolved: &Path) -> Access {
        let Some(root) = self.root_of(resolved).map(|id| &self.roots[id]) else {
            return Access::Outside;
        };
        let is_excluded = root
            .relative(resolved)
            .is_some_and(|relative| relative.ancestors().any(|part| self.is_excluded(root, part)));
        if is_excluded || self.is_in_excluded_folder(root) { Access::Excluded } else { Access::Writable }
    }

    fn protection(&self, file: &Path) -> Option<Protection> {
        self.git.protection(file)
    }

    fn is_checked_out_with_crlf(&self, file: &Path) -> bool {
        self.git.checks_out_crlf(file) == Some(true)
    }

    fn clone_of(&self, repository: &Repository) -> Option<PathBuf> {
        self.clones.of(repository)
    }

    fn checkout(&self, clone: &Path, revision: Option<&str>) -> Option<PathBuf> {
        self.clones.checkout(clone, revision)
    }

    fn root<'p>(&self, folder: &'p Path) -> &'p Path {
        let root = match self.root_of(folder) {
            Some(id) if self.with_modules.contains(&id) => Some(&self.roots[id]),
            id => self.top_of(folder).or(id.map(|id| &self.roots[id])),
        };
        let relative = root.and_then(|root| root.relative(folder));
        folder.ancestors().nth(relative.map_or(0, |relative| relative.components().count())).unwrap_or(folder)
    }
}
