//! `.terraform/modules/modules.json`, in which `terraform get` records where it put each module.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Files;
use crate::api::files::FILE_LIMIT;
use crate::legacy::sources::with_folder_before_query;
use crate::model::Source;
use crate::model::version::{Constraint, Version};

const PATH: &str = ".terraform/modules/modules.json";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct Manifest {
    modules: Vec<Record>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct Record {
    /// The calls that lead to it: `app.db`, or in 0.11 `1.app;./app|db;git::https://...`.
    key: String,
    source: String,
    /// Empty, unless it came from a registry.
    pub version: String,
    dir: String,
    /// In 0.11 `dir` is the whole download, and this the module's folder in it.
    root: String,
}

pub(super) fn exists(files: &dyn Files, root: &Path) -> bool {
    files.resolve(&root.join(PATH)).is_some()
}

impl Manifest {
    /// A manifest that is missing or damaged records nothing.
    pub fn read(files: &dyn Files, root: &Path) -> Self {
        let bytes = files.read(&root.join(PATH), FILE_LIMIT).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// The download that Terraform uses for a call. `names` are the calls on the way from the root, this one last.
    ///
    /// Records stay after a `source` or `version` is edited, so both have to fit. 0.11 made no record for a second
    /// call of a registry's module, and took the newest copy that fitted.
    pub fn find(&self, names: &[String], source: &str, constraint: &str) -> Option<&Record> {
        let (allowed, wanted) = (Constraint::parse(constraint), comparable(source));
        let version = |record: &Record| Version::parse(&record.version).map(|(version, _)| version);
        let fits = |record: &&Record| {
            comparable(&record.source) == wanted
                && version(record).is_none_or(|version| version >= allowed.lowest && allowed.reaches(version))
        };
        self.modules.iter().filter(fits).max_by_key(|record| {
            let is_own = record.names().eq(names.iter().map(String::as_str));
            (is_own && !record.is_from_0_11(), version(record), is_own)
        })
    }
}

impl Record {
    pub fn is_from_0_11(&self) -> bool {
        self.key.starts_with("1.") && self.key.contains(';')
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let (key, separator) = if self.is_from_0_11() { (&self.key[2..], '|') } else { (&self.key[..], '.') };
        key.split(separator).filter_map(|call| call.split([';', '#']).next())
    }

    pub fn folder(&self, root: &Path) -> PathBuf {
        root.join(self.dir.replace('\\', "/")).join(self.root.replace('\\', "/"))
    }
}

/// From 1.1 on a source is recorded in full, as `git::ssh://git@github.com/a/b.git` for `git@github.com:a/b`.
fn comparable(source: &str) -> String {
    let shown = Source::new(with_folder_before_query(source).as_deref().unwrap_or(source)).to_string();
    let mut rest = shown.split_once("::").map_or(&shown[..], |(_, rest)| rest);
    for prefix in ["https://", "ssh://", "git@", "registry.terraform.io/", "registry.opentofu.org/"] {
        rest = rest.strip_prefix(prefix).unwrap_or(rest);
    }
    rest.replace(".git", "").replace("//", "/").replace(':', "/").replace("%2F", "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The folder for the call `app.db`, among records of a key, a source and a version.
    fn found(records: &[[&str; 3]], source: &str, constraint: &str) -> Option<usize> {
        let record = |(at, [key, source, version]): (usize, &[&str; 3])| Record {
            key: (*key).into(),
            source: (*source).into(),
            version: (*version).into(),
            dir: at.to_string(),
            root: String::new(),
        };
        let manifest = Manifest { modules: records.iter().enumerate().map(record).collect() };
        manifest.find(&["app".into(), "db".into()], source, constraint).and_then(|record| record.dir.parse().ok())
    }

    #[test]
    fn a_record_of_another_revision_or_version_is_stale() {
        assert_eq!(found(&[["app.db", "github.com/a/b?ref=v1", ""]], "github.com/a/b?ref=v2", ""), None);
        assert_eq!(found(&[["app.db", "a/b/c", "1.4.0"]], "a/b/c", "~> 2.0"), None);
    }

    #[test]
    fn a_source_fits_its_long_form() {
        let record = ["app.db", "git::ssh://git@github.com/a/b.git//c?ref=v1", ""];
        assert_eq!(found(&[record], "git@github.com:a/b//c?ref=v1", ""), Some(0));
        assert_eq!(found(&[["app.db", "registry.terraform.io/a/b/c", "1.0.0"]], "a/b/c", "1.0.0"), Some(0));
    }

    #[test]
    fn a_call_has_its_own_copy_but_in_0_11_the_newest_of_a_registry() {
        assert_eq!(found(&[["app.db", "a/b/c", "1.0.0"], ["db", "a/b/c", "1.1.0"]], "a/b/c", ""), Some(0));
        let old = [["1.db;a/b/c.1.1.0", "a/b/c", "1.1.0"], ["1.app;./app|db;a/b/c.1.0.0", "a/b/c", "1.0.0"]];
        assert_eq!(found(&old, "a/b/c", ""), Some(0));
        let old = [["1.app#1.0;x/y/z|db;git::h/r", "git::h/r", ""], ["1.db;git::h/r", "git::h/r", ""]];
        assert_eq!(found(&old, "git::h/r", ""), Some(0));
    }
}
