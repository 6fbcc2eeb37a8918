//! A copy of the user's tree with the migrated code in it. Terraform runs there, and never in the user's folders.
//!
//! `/home/ann/infra/app` is mirrored as `WORK/tree/home/ann/infra/app`, so every relative path keeps its meaning. The
//! PATHs and the modules that they call are copied, and what lies around them is linked.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tflift::Migration;
use walkdir::WalkDir;

use crate::disk::{is_repository, with_slashes};

/// Starts the name of a folder's copy for one state, as in `.tflift-copy-7.app`.
const COPY_PREFIX: &str = ".tflift-copy-";
const NEVER_COPIED: [&str; 3] = [".terraform", ".terragrunt-cache", "zz_tflift_runbook_override.tf"];

pub struct Mirror {
    top: PathBuf,
    /// The user's files that differ here.
    changed: Mutex<Vec<PathBuf>>,
}

impl Mirror {
    pub fn new(work: &Path, folders: impl IntoIterator<Item = PathBuf>) -> io::Result<Self> {
        let mirror = Self { top: work.join("tree"), changed: Mutex::default() };
        let all: BTreeSet<PathBuf> = folders.into_iter().map(with_what_cannot_be_linked).collect();
        let outermost = all.iter().filter(|folder| !folder.ancestors().skip(1).any(|above| all.contains(above)));
        for folder in outermost.clone() {
            mirror.copy_tree(folder, &mirror.path_of(folder), work)?;
        }
        for above in BTreeSet::from_iter(outermost.flat_map(|folder| folder.ancestors().skip(1))) {
            for entry in fs::read_dir(above).into_iter().flatten().flatten() {
                let link = mirror.path_of(&entry.path());
                // Where no link can be made, Terraform names the file if it needs it.
                let _ = if entry.file_name() == ".git" {
                    point_at_git(&entry.path(), &link)
                } else {
                    link_to(&entry.path(), &link)
                };
            }
        }
        Ok(mirror)
    }

    /// Where one of the user's paths, which must be absolute, is in the mirror.
    pub fn path_of(&self, real: &Path) -> PathBuf {
        let parts = dunce::simplified(real).components().filter_map(|part| match part {
            Component::Prefix(drive) => Some(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], "").into()),
            Component::RootDir => None,
            name => Some(name.as_os_str().to_owned()),
        });
        parts.fold(self.top.clone(), |path, part: std::ffi::OsString| path.join(part))
    }

    /// How the paths of the drive that holds `real` start in the mirror, and how they really start.
    fn starts(&self, real: &Path) -> (String, String) {
        let drive = dunce::simplified(real).ancestors().last().unwrap_or(real);
        (with_slashes(&self.path_of(drive)), with_slashes(drive).trim_end_matches('/').to_owned())
    }

    /// A text in which the mirror's paths are the user's again. `near` is any path of the user's.
    pub fn with_real_paths(&self, text: &str, near: &Path) -> String {
        let (mirrored, real) = self.starts(near);
        text.replace(&mirrored, &real)
    }

    /// Makes the mirror show these migrations of the user's files, in place of any earlier ones.
    pub fn show<'m>(&self, migrations: impl Iterator<Item = &'m Migration>) -> io::Result<()> {
        let mut changed = self.changed.lock().unwrap_or_else(PoisonError::into_inner);
        for real in std::mem::take(&mut *changed) {
            let copy = self.make_room_for(&real)?;
            if real.exists() {
                self.copy_file(&real, &copy)?;
            }
        }
        for migration in migrations {
            for vendored in &migration.copies {
                self.copy_file(&vendored.from, &self.make_room_for(&vendored.to)?)?;
                changed.push(vendored.to.clone());
            }
            for change in &migration.changes {
                let mode = fs::metadata(self.path_of(&change.path)).map(|metadata| metadata.permissions());
                let copy = self.make_room_for(&change.path)?;
                fs::write(
                    &copy,
                    self.with_real_absolute_paths(&change.path, &change.after).as_ref().unwrap_or(&change.after),
                )?;
                mode.map_or(Ok(()), |mode| fs::set_permissions(&copy, mode))?;
                changed.push(change.path.clone());
            }
        }
        Ok(())
    }

    /// Puts a file in the place of one of the user's, unless the mirror only links to that folder.
    pub fn put(&self, real: &Path, file: &Path) -> io::Result<()> {
        if self.is_own(&self.path_of(real)) { fs::copy(file, self.make_room_for(real)?).map(drop) } else { Ok(()) }
    }

    /// Whether a path stays in the mirror, and does not lead through a link to the user's folders.
    fn is_own(&self, copy: &Path) -> bool {
        let nearest = copy.ancestors().skip(1).find_map(|above| dunce::canonicalize(above).ok());
        nearest.is_some_and(|folder| folder.starts_with(&self.top))
    }

    /// Removing a file first ensures that nothing is written through a link.
    fn make_room_for(&self, real: &Path) -> io::Result<PathBuf> {
        let copy = self.path_of(real);
        if !self.is_own(&copy) {
            return Err(io::Error::other(format!("{} lies outside what was copied", real.display())));
        }
        fs::create_dir_all(copy.parent().unwrap_or(&self.top))?;
        remove_if_there(&copy).map(|()| copy)
    }

    /// The name for a copy of a mirrored folder that lies beside it, where `../modules` means the same.
    pub fn beside(folder: &Path, number: usize) -> PathBuf {
        folder.with_file_name(format!("{COPY_PREFIX}{number}.{}", folder.file_name().unwrap_or_default().display()))
    }

    /// Copies a mirrored folder for one state's use.
    pub fn duplicate(&self, folder: &Path, copy: &Path) -> io::Result<()> {
        if !self.is_own(copy) {
            return Err(io::Error::other(format!("{} lies outside what was copied", folder.display())));
        }
        walk(folder, copy, Path::new(""), |from, to| match fs::read_link(from) {
            Ok(target) => link_to(&target, to),
            Err(_) => fs::copy(from, to).map(drop),
        })
    }

    fn copy_tree(&self, real: &Path, copy: &Path, work: &Path) -> io::Result<()> {
        walk(real, copy, work, |from, to| match fs::read_link(from) {
            Ok(target) if cfg!(unix) && target.is_absolute() => link_to(&self.path_of(&target), to),
            Ok(target) if cfg!(unix) => link_to(&target, to),
            Ok(_) if from.is_dir() => self.copy_tree(&dunce::canonicalize(from)?, to, work),
            _ if !from.is_file() => Ok(()),
            _ => self.copy_file(from, to),
        })
    }

    fn copy_file(&self, real: &Path, copy: &Path) -> io::Result<()> {
        let code = is_code(real).then(|| fs::read_to_string(real).ok()).flatten();
        match code.and_then(|code| self.with_real_absolute_paths(real, &code)) {
            Some(code) => fs::write(copy, code),
            None => match fs::copy(real, copy) {
                // The user's own plan could not read it either.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
                copied => copied.map(drop),
            },
        }
    }

    /// Gives the modules that `terraform init` has downloaded the same treatment as the user's code.
    pub fn adapt_downloads(&self, folder: &Path, near: &Path) -> io::Result<()> {
        let files = WalkDir::new(folder.join(".terraform/modules")).into_iter().flatten();
        for file in files.filter(|file| file.file_type().is_file() && is_code(file.path())) {
            let code = fs::read_to_string(file.path()).unwrap_or_default();
            self.wrap_absolute_paths(&code, near).map_or(Ok(()), |code| fs::write(file.path(), code))?;
        }
        Ok(())
    }

    fn with_real_absolute_paths(&self, real: &Path, text: &str) -> Option<String> {
        is_code(real).then(|| self.wrap_absolute_paths(text, real))?
    }

    /// `filename = "${abspath(path.module)}/app.zip"` is stored in the state, so it has to be the user's path here too.
    fn wrap_absolute_paths(&self, code: &str, near: &Path) -> Option<String> {
        let (mirrored, real) = self.starts(near);
        let copy_prefix = format!("/{}[0-9]+[.]/", COPY_PREFIX.replace('.', "[.]"));
        tflift::replace_in_absolute_paths(code, &[(&copy_prefix, ""), (&mirrored, &real)])
    }
}

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "tf" || ending == "tofu")
}

/// Recreates the folders below `from`, and has `copy` deal with everything else in them.
fn walk(from: &Path, to: &Path, skipped: &Path, copy: impl Fn(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(NEVER_COPIED.contains(&&*name) || name.starts_with(".tflift") || entry.path() == skipped)
    };
    let mut entries = WalkDir::new(from).into_iter().filter_entry(is_wanted);
    while let Some(entry) = entries.next() {
        // A folder that cannot be read has its error in the report already.
        let Ok(entry) = entry else { continue };
        let target = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_name() == ".git" {
            if entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
            point_at_git(entry.path(), &target)?;
        } else if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            copy(entry.path(), &target)?;
        }
    }
    Ok(())
}

/// Terragrunt's `get_path_from_repo_root()` asks git, and often makes the key of a state.
fn point_at_git(git: &Path, pointer: &Path) -> io::Result<()> {
    // In a worktree or a submodule, `.git` is such a pointer itself.
    let named =
        fs::read_to_string(git).ok().and_then(|text| Some(git.with_file_name(text.strip_prefix("gitdir:")?.trim())));
    fs::write(pointer, format!("gitdir: {}\n", with_slashes(dunce::simplified(named.as_deref().unwrap_or(git)))))
}

pub fn remove_if_there(file: &Path) -> io::Result<()> {
    fs::remove_file(file).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Without links, the rest of the repository has to be copied too.
fn with_what_cannot_be_linked(folder: PathBuf) -> PathBuf {
    let repository = folder.ancestors().find(|above| cfg!(not(unix)) && is_repository(above));
    repository.map_or(folder.clone(), Path::to_owned)
}

#[cfg(unix)]
fn link_to(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Windows lets few users make links.
#[cfg(not(unix))]
fn link_to(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
