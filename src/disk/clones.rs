//! The git repositories among the PATHs, and their files at a ref. Nothing here uses the network.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tempfile::TempDir;
use tflift::Repository;

use super::git::{output_of, repository_command};
use super::{Memo, is_repository};

#[derive(Default)]
pub struct Clones {
    by_remote: FxHashMap<Repository, PathBuf>,
    commits: Memo<(PathBuf, Option<String>), Option<String>>,
    /// By commit, so that a tag and a branch at one commit share a folder.
    checkouts: Memo<String, Option<Arc<(PathBuf, TempDir)>>>,
}

impl Clones {
    /// Those that hold these folders. Of two clones of one repository, the first whose `origin` it is counts.
    pub fn holding<'f>(folders: impl Iterator<Item = &'f PathBuf>) -> Self {
        let above = BTreeSet::from_iter(folders.flat_map(|folder| folder.ancestors()));
        let mut remotes: Vec<_> =
            above.into_par_iter().filter(|top| is_repository(top)).flat_map_iter(remotes).collect();
        remotes.sort_by_key(|(is_origin, ..)| !is_origin);
        let by_remote = remotes.into_iter().rev().map(|(_, repository, top)| (repository, top)).collect();
        Self { by_remote, ..Self::default() }
    }

    pub fn of(&self, repository: &Repository) -> Option<PathBuf> {
        self.by_remote.get(repository).cloned()
    }

    /// A temporary folder with the files at a ref, which lasts as long as the run.
    pub fn checkout(&self, top: &Path, revision: Option<&str>) -> Option<PathBuf> {
        let key = (top.to_owned(), revision.map(str::to_owned));
        let commit = self.commits.get(&key, || commit_of(top, revision))?;
        Some(self.checkouts.get(&commit, || export(top, &commit).ok().map(Arc::new))?.0.clone())
    }
}

/// Each remote of a clone, with whether it is `origin`.
fn remotes(top: &Path) -> Vec<(bool, Repository, PathBuf)> {
    let settings = output_of(top, &["config", "--get-regexp", r"^remote\..*\.url$"]).unwrap_or_default();
    let remote = |(name, url): (&str, &str)| (name == "remote.origin.url", Repository::new(url), top.to_owned());
    String::from_utf8_lossy(&settings).lines().filter_map(|line| line.split_once(' ')).map(remote).collect()
}

/// Terraform would get a branch from the remote, so that comes before a local branch of the same name.
fn commit_of(top: &Path, revision: Option<&str>) -> Option<String> {
    let revision = revision.unwrap_or("HEAD");
    ["refs/tags/", "refs/remotes/origin/", ""].iter().find_map(|prefix| {
        let name = format!("{prefix}{revision}^{{commit}}");
        let commit = output_of(top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &name])?;
        Some(String::from_utf8(commit).ok()?.trim().to_owned())
    })
}

/// Writes out a commit's files. `git archive` and `git checkout` would run the repository's filters, or leave files out.
fn export(top: &Path, commit: &str) -> io::Result<(PathBuf, TempDir)> {
    let failed = || io::Error::other("git could not read the commit");
    let listing = output_of(top, &["ls-tree", "-r", "-z", "--full-tree", commit]).ok_or_else(failed)?;
    let temporary = tempfile::Builder::new().prefix("tflift-").tempdir()?;
    let folder = dunce::canonicalize(temporary.path())?;
    let git = repository_command(top, &["cat-file", "--batch"]);
    let mut git = git.ok_or_else(failed)?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut questions, answers) = git.stdin.take().zip(git.stdout.take()).ok_or_else(failed)?;
    let (mut answers, mut links) = (BufReader::new(answers), Vec::new());
    for entry in String::from_utf8_lossy(&listing).split_terminator('\0') {
        let (about, name) = entry.split_once('\t').ok_or_else(failed)?;
        let [mode, "blob", object] = Vec::from_iter(about.split(' '))[..] else { continue };
        let is_plain = |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
        if !Path::new(name).components().all(is_plain) {
            continue;
        }
        writeln!(questions, "{object}")?;
        let (path, content) = (folder.join(name), blob(&mut answers)?);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        match mode {
            "120000" => links.push((path, String::from_utf8_lossy(&content).into_owned())),
            _ => write_file(&path, &content, mode == "100755")?,
        }
    }
    drop(questions);
    git.wait()?;
    add_links(&folder, &links);
    // A download has this too, and `--vendor` records the commit from it.
    fs::create_dir(folder.join(".git"))?;
    fs::write(folder.join(".git/HEAD"), commit)?;
    Ok((folder, temporary))
}

/// One answer of `git cat-file --batch`: `OBJECT blob SIZE`, the content, and a line break.
fn blob(answers: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut header = String::new();
    answers.read_line(&mut header)?;
    let size: u64 = header.trim().rsplit(' ').next().unwrap_or_default().parse().map_err(io::Error::other)?;
    let mut content = Vec::new();
    answers.take(size + 1).read_to_end(&mut content)?;
    content.pop();
    Ok(content)
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn write_file(path: &Path, content: &[u8], is_program: bool) -> io::Result<()> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_program { 0o755 } else { 0o644 });
    options.write(true).create(true).truncate(true).open(path)?.write_all(content)
}

/// Links come last, so that no file is written through one. One that leads out of the folder goes again.
fn add_links(folder: &Path, links: &[(PathBuf, String)]) {
    for (path, destination) in links {
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink(destination, path);
        // Windows lets few users make links.
        #[cfg(not(unix))]
        if let Some(file) =
            dunce::canonicalize(path.with_file_name(destination)).ok().filter(|file| file.starts_with(folder))
        {
            let _ = fs::copy(file, path);
        }
    }
    for (path, _) in
        links.iter().filter(|(path, _)| !dunce::canonicalize(path).is_ok_and(|real| real.starts_with(folder)))
    {
        let _ = fs::remove_file(path);
    }
}
