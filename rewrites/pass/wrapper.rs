//! What the engine has to ask about a program that runs Terraform and keeps its own settings in tfvars files.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::syntax::Node;
use crate::{Files, Options};

/// The pipeline supplies the answers, so the engine knows no such program. `values` is the root of a tfvars file.
pub(crate) trait Wrapper: Sync {
    /// Whether the file has settings in the form that the program took for Terraform 0.11, which dates its values.
    fn has_old_settings(&self, _values: Node<'_>) -> bool {
        false
    }

    /// Whether the file has settings that stay in it. No pass may then change it.
    fn keeps_its_settings(&self, _values: Node<'_>, _path: &Path, _files: &dyn Files, _options: &Options) -> bool {
        false
    }

    /// Whether an earlier run moved the settings out of the file, and respelled its strings as it did.
    fn has_lost_its_settings(&self, _path: &Path, _files: &dyn Files) -> bool {
        false
    }

    /// Pairs tfvars files that lie in no module's folder with the modules that the settings give them to.
    fn pair_with_modules(&self, _strays: &[&Path], _files: &dyn Files) -> Pairs {
        Pairs::default()
    }

    /// Whether a file holds the program's settings in today's form. Its folder is then migrated, with no module in it too.
    fn is_own_file(&self, _path: &Path, _files: &dyn Files) -> bool {
        false
    }

    /// What the program runs, if it is run in this folder.
    fn run_in(&self, _folder: &Path, _files: &dyn Files) -> Option<Run> {
        None
    }

    /// The code that the text of such a file adds, at the same lines and columns.
    fn generated_code(&self, _text: &str) -> Option<String> {
        None
    }
}

/// Where the code that the program runs comes from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CodeSource {
    Folder(PathBuf),
    /// A `source` such as `git::https://host/library.git//app?ref=v1`.
    Elsewhere(String),
}

impl CodeSource {
    pub fn elsewhere(&self) -> Option<&str> {
        if let Self::Elsewhere(source) = self { Some(source) } else { None }
    }
}

pub(crate) struct Run {
    pub code: CodeSource,
    /// The program's files that add code to that module.
    pub generating_files: Vec<PathBuf>,
}

/// Stray tfvars files, each by its position in the list that was asked about.
#[derive(Default)]
pub(crate) struct Pairs {
    /// A file, and a module that it is for.
    pub known: Vec<(usize, CodeSource)>,
    /// The files that have settings or are named in some. They are for no other module.
    pub settled: FxHashSet<usize>,
}

/// Takes every tfvars file for plain values.
pub(crate) struct NoWrapper;

impl Wrapper for NoWrapper {}
