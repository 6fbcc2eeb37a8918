//! Asks git whether it ignores, filters or converts a file. Only git knows all that decides it: nested lists,
//! `.git/info`, worktrees, the index, and the user's own settings.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use tempfile::TempDir;
use tflift::Protection;

use super::{Memo, with_slashes};

/// Groups are migrated in the order of their PATHs, so only the last few repositories are asked again.
const MOST_OPEN: usize = 8;

/// An empty repository, through which git reads the lists of a tree that is in none, such as an unpacked archive.
static STAND_IN: LazyLock<Mutex<Option<TempDir>>> = LazyLock::new(Mutex::default);

#[derive(Default)]
pub struct Git {
    open: Mutex<Vec<Repository>>,
    /// Whether each path that was asked about, such as `/code/.gitignore`, exists.
    existing: Memo<OsString, bool>,
}

/// Each question has one process, which answers it for every file.
struct Repository {
    top: PathBuf,
    ignore: Option<Conversation>,
    attributes: Option<Conversation>,
    /// `core.autocrlf` and `core.eol`.
    line_ends: Option<[String; 2]>,
}

struct Conversation(Child, BufReader<ChildStdout>);

impl Git {
    /// Whether `git add` passes over a file. `None` if git cannot be run, or refuses the repository.
    pub fn ignores(&self, file: &Path) -> Option<bool> {
        self.ask(file, ".gitignore", false, |repository, name| {
            let question = || {
                repository_command(&repository.top, &["check-ignore", "--stdin", "-z", "--verbose", "--non-matching"])
            };
            let [_, _, pattern, _] = Conversation::ask(&mut repository.ignore, question, name)?;
            Some(!pattern.is_empty() && !pattern.starts_with('!'))
        })
    }

    pub fn protection(&self, file: &Path) -> Option<Protection> {
        let filter = self.ask(file, ".gitattributes", None, |repository, name| {
            let [filter, ..] = repository.attributes(name)?;
            Some(Some(filter).filter(|filter| !matches!(filter.as_str(), "unspecified" | "unset")))
        })?;
        // `git update-index --skip-worktree` and `--assume-unchanged` keep a tracked file's own edits out of commits.
        let is_left_out = self.ask(file, ".git", false, |repository, name| {
            let listed = output_of(&repository.top, &["--literal-pathspecs", "ls-files", "-v", "--", name])?;
            Some(listed.first().is_some_and(|tag| *tag == b'S' || tag.is_ascii_lowercase()))
        })?;
        Some(Protection { is_ignored: is_left_out || self.ignores(file)?, filter })
    }

    /// Whether a checkout writes CRLF for each LF, by the rules of `gitattributes(5)`.
    pub fn checks_out_crlf(&self, file: &Path) -> Option<bool> {
        self.ask(file, ".gitattributes", false, |repository, name| {
            let [_, text, eol] = repository.attributes(name)?;
            let top = &repository.top;
            let [autocrlf, core_eol] = repository.line_ends.get_or_insert_with(|| {
                [["--type=bool-or-str", "core.autocrlf"], ["--get", "core.eol"]].map(|[option, name]| {
                    let value = output_of(top, &["config", option, name]).unwrap_or_default();
                    String::from_utf8_lossy(&value).trim().to_owned()
                })
            });
            Some(match (text.as_str(), eol.as_str(), autocrlf.as_str()) {
                ("unset", ..) | (_, "lf", _) => false,
                (_, "crlf", _) | (.., "true") => true,
                (.., "input") | ("unspecified", ..) => false,
                _ => core_eol == "crlf" || (cfg!(windows) && core_eol != "lf"),
            })
        })
    }

    /// The top of the working tree that holds a file.
    pub fn repository_of<'f>(&self, file: &'f Path) -> Option<&'f Path> {
        self.folders_with(".git", file).next()
    }

    /// The folders above a file that hold something of this name, nearest first.
    fn folders_with<'f>(&self, name: &str, file: &'f Path) -> impl Iterator<Item = &'f Path> {
        file.ancestors().skip(1).filter(move |folder| {
            let path = folder.join(name);
            self.existing.get(path.as_os_str(), || path.exists())
        })
    }

    /// Outside a repository, git is asked only if a folder above the file has the `list` that could answer.
    fn ask<T>(
        &self,
        file: &Path,
        list: &str,
        otherwise: T,
        question: impl FnOnce(&mut Repository, &str) -> Option<T>,
    ) -> Option<T> {
        let Some(top) = self.repository_of(file).or_else(|| self.folders_with(list, file).last()) else {
            return Some(otherwise);
        };
        let mut open = self.open.lock().ok()?;
        let known = open.iter().position(|repository| repository.top == top).map(|at| open.remove(at));
        let new = || Repository { top: top.to_owned(), ignore: None, attributes: None, line_ends: None };
        open.truncate(MOST_OPEN);
        open.insert(0, known.unwrap_or_else(new));
        question(&mut open[0], &with_slashes(file.strip_prefix(top).ok()?))
    }
}

impl Drop for Git {
    fn drop(&mut self) {
        self.open.get_mut().map(Vec::clear).ok();
        STAND_IN.lock().map(|mut folder| folder.take()).ok();
    }
}

impl Repository {
    /// The attributes `filter`, `text` and `eol`.
    fn attributes(&mut self, name: &str) -> Option<[String; 3]> {
        let question = || repository_command(&self.top, &["check-attr", "--stdin", "-z", "filter", "text", "eol"]);
        let [_, _, filter, _, _, text, _, _, eol] = Conversation::ask(&mut self.attributes, question, name)?;
        Some([filter, text, eol])
    }
}

pub(super) fn repository_command(top: &Path, arguments: &[&str]) -> Option<Command> {
    let own = top.join(".git");
    let folder = if own.is_file() || own.join("objects").is_dir() { own } else { stand_in()? };
    let mut git = Command::new("git");
    // A repository's settings must not make git start a program, and a hook's variables are about another repository.
    git.args(["-c", "core.fsmonitor=false", "--work-tree=.", "--git-dir"]).arg(folder).args(arguments);
    git.current_dir(top).env("GIT_FLUSH", "1").env_remove("GIT_INDEX_FILE").env_remove("GIT_COMMON_DIR");
    // A partial clone would otherwise fetch what it lacks.
    git.env("GIT_NO_LAZY_FETCH", "1").stdin(Stdio::null()).stderr(Stdio::null());
    Some(git)
}

/// What git prints, if it succeeds.
pub(super) fn output_of(top: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
    let output = repository_command(top, arguments)?.output().ok()?;
    output.status.success().then_some(output.stdout)
}

fn stand_in() -> Option<PathBuf> {
    let mut folder = STAND_IN.lock().ok()?;
    if folder.is_none() {
        let new = tempfile::tempdir().ok()?;
        ["objects", "refs"].iter().try_for_each(|name| std::fs::create_dir(new.path().join(name))).ok()?;
        std::fs::write(new.path().join("HEAD"), "ref: refs/heads/main\n").ok()?;
        *folder = Some(new);
    }
    folder.as_ref().map(|folder| folder.path().to_owned())
}

impl Conversation {
    /// Sends a file's name, and reads the fields of the answer. A process that fails is started again next time.
    fn ask<const N: usize>(
        open: &mut Option<Self>,
        command: impl FnOnce() -> Option<Command>,
        name: &str,
    ) -> Option<[String; N]> {
        let mut conversation = open.take().or_else(|| {
            let mut child = command()?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
            let answers = BufReader::new(child.stdout.take()?);
            Some(Self(child, answers))
        })?;
        // The `./` keeps a name that starts with a colon from being read as a pattern.
        conversation.0.stdin.as_mut()?.write_all(format!("./{name}\0").as_bytes()).ok()?;
        let fields = (&mut conversation.1)
            .split(0)
            .take(N)
            .map(|field| Some(String::from_utf8_lossy(&field.ok()?).into_owned()));
        let fields = fields.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        *open = Some(conversation);
        Some(fields)
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        // Waiting closes git's input, which ends it.
        let _ = self.0.wait();
    }
}
