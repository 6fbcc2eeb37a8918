//! What a group's write leaves on disk while it lasts, so that it can be undone after any failure, even `SIGKILL`.
//!
//! Each folder that the write touches gets a staging folder of the same name, `.tflift-write-XXXXXX`:
//!
//! ```text
//! 3.new, 3.old   the contents of the write's fourth file, after and before
//! .gitignore     keeps them out of a commit, since they may be a tfvars file's
//! files.json     in the first staging folder, the head: every file of the write
//! replacing      in the head, from just before the first file is replaced
//! head.json      in the others: the way to the head
//! ```
//!
//! An unfinished write is undone and not finished, so that the run that redoes it also reports its findings and notes.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::disk::path_from;

const PREFIX: &str = ".tflift-write-";
const FILES: &str = "files.json";
const REPLACING: &str = "replacing";
const HEAD: &str = "head.json";

/// One file of a write.
pub struct NewFile<'c> {
    pub path: &'c Path,
    pub before: Option<&'c [u8]>,
    pub after: Cow<'c, [u8]>,
    /// The file whose permissions it gets, if it is new.
    #[cfg_attr(not(unix), expect(dead_code, reason = "there, a new file takes the permissions of its folder"))]
    pub made_from: Option<&'c Path>,
}

pub struct Journal {
    head: PathBuf,
    entries: Vec<Entry>,
}

#[derive(Deserialize, Serialize)]
struct Entry {
    /// From the folder that holds the head, so that the tree may be moved or mounted elsewhere.
    relative: OsString,
    #[serde(skip)]
    path: PathBuf,
    /// Hashes of the contents. A new file has none before.
    before: Option<u64>,
    after: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    Replaced,
    /// Someone changed it after it was replaced.
    Edited,
}

impl Journal {
    /// Starts a write whose head lies in `folder`.
    pub fn begin(folder: &Path, changes: &[NewFile<'_>]) -> io::Result<Self> {
        let entries = changes.iter().map(|change| Entry {
            relative: path_from(folder, change.path).into(),
            path: change.path.to_owned(),
            before: change.before.map(hash),
            after: hash(&change.after),
        });
        let entries: Vec<Entry> = entries.collect();
        let head = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?;
        fs::write(head.path().join(".gitignore"), "*\n")?;
        // Like every temporary file it is private, as the hash of a short secret has to be.
        let mut list = tempfile::Builder::new().prefix(FILES).rand_bytes(0).disable_cleanup(true).tempfile_in(&head)?;
        list.write_all(&serde_json::to_vec(&entries)?)?;
        list.as_file().sync_data()?;
        Ok(Self { head: head.keep(), entries })
    }

    /// The names of the staging folders in `folder`.
    pub fn stagings_in(folder: &Path) -> Vec<OsString> {
        let listed = fs::read_dir(folder).into_iter().flatten().flatten();
        let stagings = listed.filter(|entry| {
            entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
        });
        stagings.map(|staging| staging.file_name()).collect()
    }

    /// The write that a staging folder belongs to.
    pub fn open(folder: &Path, name: OsString) -> io::Result<Self> {
        let way: Option<OsString> = read_json(&folder.join(&name).join(HEAD))?;
        let top =
            way.and_then(|way| dunce::canonicalize(folder.join(way)).ok()).filter(|top| is_folder(&top.join(&name)));
        // One that has no head is litter, and stands for itself.
        let top = top.as_deref().unwrap_or(folder);
        let head = top.join(name);
        let mut entries: Vec<Entry> = read_json(&head.join(FILES))?.unwrap_or_default();
        for entry in &mut entries {
            let path = top.join(&entry.relative);
            let resolved =
                path.parent().and_then(|parent| Some(dunce::canonicalize(parent).ok()?.join(path.file_name()?)));
            entry.path = resolved.unwrap_or(path);
        }
        Ok(Self { head, entries })
    }

    pub fn head(&self) -> &Path {
        &self.head
    }

    /// The folder that holds the head, and every file of the write.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.head.parent().into_iter().chain(self.entries.iter().map(|entry| entry.path.as_path()))
    }

    fn staging_beside(&self, file: &Path) -> PathBuf {
        file.with_file_name(self.head.file_name().unwrap_or_default())
    }

    fn staged(&self, number: usize, side: &str) -> PathBuf {
        self.staging_beside(&self.entries[number].path).join(format!("{number}.{side}"))
    }

    /// Sets down both contents of a file, with its permissions and owner.
    pub fn stage(&self, number: usize, change: &NewFile<'_>) -> io::Result<()> {
        let path = &self.entries[number].path;
        let staging = self.staging_beside(path);
        if !is_folder(&staging) {
            fs::create_dir_all(&staging)?;
            fs::write(staging.join(".gitignore"), "*\n")?;
            let way = path_from(path.parent().unwrap_or(path), self.head.parent().unwrap_or(&self.head));
            fs::write(staging.join(HEAD), serde_json::to_vec(way.as_os_str())?)?;
        }
        let existing = fs::metadata(path).ok().filter(fs::Metadata::is_file);
        let mut options = File::options();
        #[cfg(unix)]
        if let Some(model) = change.made_from.filter(|_| existing.is_none()) {
            use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
            options.mode(fs::metadata(model)?.mode() & 0o777 | 0o600);
        }
        let mut file = options.write(true).create_new(true).open(self.staged(number, "new"))?;
        if let Some(existing) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::MetadataExt;
                // Only root may give a file away, and anyone else's editor would not either.
                let _ = std::os::unix::fs::fchown(&file, Some(existing.uid()), Some(existing.gid()));
            }
            file.set_permissions(existing.permissions())?;
            let old = self.staged(number, "old");
            // FAT and some shared folders have no hard links.
            fs::hard_link(path, &old).or_else(|_| fs::copy(path, &old).map(drop))?;
        }
        file.write_all(&change.after)?;
        file.sync_data()
    }

    /// Says that every file is staged, so that a `.new` file that is missing has been put in place.
    pub fn start_replacing(&self) -> io::Result<()> {
        File::create_new(self.head.join(REPLACING)).map(drop)
    }

    pub fn replace(&self, number: usize) -> io::Result<()> {
        fs::rename(self.staged(number, "new"), &self.entries[number].path)
    }

    fn progress(&self) -> Vec<Progress> {
        let has_started = self.head.join(REPLACING).exists();
        let of_file = |(number, entry): (usize, &Entry)| {
            if !has_started || self.staged(number, "new").exists() {
                return Progress::Waiting;
            }
            match entry.path.is_file().then(|| fs::read(&entry.path).ok()).flatten().map(|bytes| hash(&bytes)) {
                // An undo that was cut short has put it back, or the user has, with `git checkout`.
                now if now == entry.before => Progress::Waiting,
                now if now == Some(entry.after) => Progress::Replaced,
                _ => Progress::Edited,
            }
        };
        self.entries.iter().enumerate().map(of_file).collect()
    }

    /// Whether some files are replaced and others are not.
    pub fn is_halfway(&self) -> bool {
        let progress = self.progress();
        progress.contains(&Progress::Waiting) && progress.iter().any(|file| *file != Progress::Waiting)
    }

    /// Whether any file is replaced, and none has been edited since.
    pub fn can_be_undone(&self) -> bool {
        let progress = self.progress();
        progress.contains(&Progress::Replaced) && !progress.contains(&Progress::Edited)
    }

    /// A file that an undo would lose someone's work in, and where its old contents are.
    pub fn edited_file(&self) -> Option<(&Path, PathBuf)> {
        let number = self.progress().iter().position(|file| *file == Progress::Edited)?;
        Some((&self.entries[number].path, self.staged(number, "old")))
    }

    /// Puts back the files that were replaced. If this is cut short, it can be done again.
    pub fn undo(&self) -> io::Result<()> {
        let replaced = self.progress().into_iter().enumerate().filter(|(_, file)| *file == Progress::Replaced);
        replaced.map(|(number, _)| (number, &self.entries[number])).try_for_each(|(number, entry)| match entry.before {
            Some(_) => fs::rename(self.staged(number, "old"), &entry.path),
            None => fs::remove_file(&entry.path),
        })
    }

    /// Removes the staging folders. The head goes last, since it leads to the others.
    pub fn end(self) -> io::Result<()> {
        let if_there = |result: io::Result<()>| {
            result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
        };
        if_there(fs::remove_file(self.head.join(REPLACING)))?;
        let stagings: BTreeSet<PathBuf> = self.entries.iter().map(|entry| self.staging_beside(&entry.path)).collect();
        let others = stagings.iter().filter(|staging| **staging != self.head);
        others.chain([&self.head]).try_for_each(|staging| if_there(fs::remove_dir_all(staging)))
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

fn is_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
}

/// `None` if the run was killed before it had written the whole file.
fn read_json<T: DeserializeOwned>(file: &Path) -> io::Result<Option<T>> {
    match fs::metadata(file) {
        Ok(metadata) if metadata.is_file() => Ok(serde_json::from_slice(&fs::read(file)?).ok()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(None),
    }
}
