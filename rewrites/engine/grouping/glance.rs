//! What a search of one folder's text shows, without parsing it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::shared_templates;
use crate::Files;
use crate::api::files::FILE_LIMIT;
use crate::api::git_source::GitSource;
use crate::engine::document;
use crate::engine::sources::{local_source, strings_after};
use crate::model::version::Constraint;
use crate::pass::Wrapper;
use crate::scripts::Script;
use crate::syntax::Format;

#[derive(Default)]
pub(super) struct Glance {
    pub is_module: bool,
    /// It has a file of a program such as Terragrunt.
    pub has_wrapper_file: bool,
    pub calls_a_clone: bool,
    pub scripts: Vec<Arc<Script>>,
    /// It has a `required_version` that excludes 0.11, or only newer syntax.
    pub looks_newer: bool,
    /// The folders that it has linked files from.
    pub ties: Vec<PathBuf>,
    /// What each `source` in it leads to.
    pub calls: Vec<PathBuf>,
    /// The other files that it seems to read, such as templates.
    pub reads: Vec<PathBuf>,
    pub values: Vec<PathBuf>,
    pub reads_states: bool,
    /// Its files that may hold a `backend` block.
    pub with_backend: Vec<PathBuf>,
}

pub(super) fn glance(wrapper: &dyn Wrapper, files: &dyn Files, folder: &Path) -> Glance {
    let mut glance = Glance::default();
    let mut sources = FxHashSet::default();
    for (path, real) in files.list(folder).unwrap_or_default() {
        let Some(role) = document::role(&path) else {
            glance.has_wrapper_file |= wrapper.is_own_file(&path, files);
            // A script that several folders link to is read where it lies.
            glance.scripts.extend((real == path).then(|| Script::read(files, &path)).flatten().map(Into::into));
            continue;
        };
        if real != path {
            glance.ties.extend(real.parent().map(Path::to_owned));
        }
        if role.format() == Format::Values {
            glance.values.push(real);
            continue;
        }
        glance.is_module = true;
        let text = files.read(&real, FILE_LIMIT).unwrap_or_default();
        sources.extend(strings_after(&text, "source").map(str::to_owned));
        glance.reads.extend(shared_templates::named_in(&text).filter_map(|path| files.resolve(&folder.join(path))));
        let mentions = |word: &str| memmem::find(&text, word.as_bytes()).is_some();
        glance.reads_states |= mentions("terraform_remote_state");
        glance.with_backend.extend(mentions("backend").then_some(path));
        glance.looks_newer |= strings_after(&text, "required_version")
            .any(|text| Constraint::parse(text).excludes_0_11())
            || (!mentions("\"${var.") && has_bare_variable(&text));
    }
    glance.calls = sources.iter().filter_map(|source| local_source(files, folder, source)).collect();
    glance.calls_a_clone = sources.iter().any(|source| names_a_clone(files, source));
    glance.scripts.sort_by(|a, b| a.path.cmp(&b.path));
    // An upload's `source` looks like a module's.
    glance.reads.extend_from_slice(&glance.calls);
    glance
}

/// Whether a line is like `name = var.name`. A comment such as `# set size = var.size` is not.
fn has_bare_variable(text: &[u8]) -> bool {
    let finder = memmem::Finder::new("= var.");
    let mut starts = text.split(|byte| *byte == b'\n').filter_map(|line| Some(&line[..finder.find(line)?]));
    starts.any(|start| !start.contains(&b'#') && memmem::find(start, b"//").is_none())
}

pub(super) fn names_a_clone(files: &dyn Files, source: &str) -> bool {
    GitSource::parse(source).is_some_and(|source| files.clone_of(&source.repository).is_some())
}

#[cfg(test)]
mod tests {
    use super::has_bare_variable;

    #[test]
    fn a_bare_variable_in_a_comment_is_no_sign_of_newer_code() {
        assert!(!has_bare_variable(b"a = 1\n# size = var.size\nb = 2 // or = var.b\n"));
        assert!(has_bare_variable(b"# The size\nsize = var.size\n"));
    }
}
