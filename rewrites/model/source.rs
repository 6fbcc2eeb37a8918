//! The `source` of a module from elsewhere, taken apart: `PACKAGE//SUBFOLDER?QUERY`.

use std::fmt;
use std::path::PathBuf;

/// What this run does with a module that `terraform get` downloaded, or that was read from a clone at a ref.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Download {
    /// It is only read.
    Cached,
    /// It is copied into the tree, and its calls are to name the copy.
    Vendored,
}

/// Something in a module from elsewhere that a migration would change or report.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    /// `None` for a file that cannot be read.
    pub rule: Option<String>,
    pub file: PathBuf,
    pub line: usize,
    pub what: String,
}

/// The clone, among the trees of this run, of the repository that a call names.
#[derive(Clone, Debug)]
pub(crate) struct CalledClone {
    pub top: PathBuf,
    /// The ref that the call is to name, if the clone does not have it.
    pub missing_revision: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source<'t> {
    /// What is downloaded: a repository, an archive or a registry's module.
    package: &'t str,
    /// The module's folder in the package.
    pub subfolder: &'t str,
    query: &'t str,
}

impl<'t> Source<'t> {
    pub fn new(text: &'t str) -> Self {
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let after_scheme = path.find("://").map_or(0, |at| at + 3);
        match path[after_scheme..].find("//").map(|at| after_scheme + at) {
            Some(at) => Self { package: &path[..at], subfolder: path[at + 2..].trim_matches('/'), query },
            None => Self { package: path, subfolder: "", query },
        }
    }

    /// Whether it is `NAMESPACE/NAME/PROVIDER`, with or without a host before it. Only such a source takes a `version`.
    pub fn is_registry(self) -> bool {
        let is_name =
            |part: &&str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        match Vec::from_iter(self.package.split('/')).as_slice() {
            _ if !self.query.is_empty() || self.package.contains("::") => false,
            names @ [_, _, _] => names.iter().all(is_name),
            [host, names @ ..] if names.len() == 3 => {
                let is_host = !host.starts_with('.') && !host.is_empty() && !host.contains('@');
                is_host && !matches!(*host, "github.com" | "bitbucket.org") && names.iter().all(is_name)
            }
            _ => false,
        }
    }

    /// The source of all that is downloaded with this module.
    pub fn whole_package(self) -> Self {
        Self { subfolder: "", ..self }
    }

    /// The same with no ref, which is how `--module-ref` names it.
    pub fn repository(self) -> Self {
        Self { subfolder: "", query: "", ..self }
    }

    /// The branch, tag or commit that it asks for.
    pub fn revision(self) -> Option<&'t str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix("ref=").or(pair.strip_prefix("rev=")))
    }
}

/// The source for a message or a record. It leaves out a URL's user and password, and a query's `sshkey` or signature.
impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let credentials = self.package.split_once("://").and_then(|(scheme, rest)| {
            let (user, _) = rest.split('/').next()?.rsplit_once('@').filter(|(user, _)| *user != "git")?;
            Some((scheme, &rest[user.len() + 1..]))
        });
        match credentials {
            Some((scheme, rest)) => write!(f, "{scheme}://{rest}")?,
            None => write!(f, "{}", self.package)?,
        }
        if !self.subfolder.is_empty() {
            write!(f, "//{}", self.subfolder)?;
        }
        self.revision().map_or(Ok(()), |revision| write!(f, "?ref={revision}"))
    }
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn only_three_plain_names_make_a_registry_address() {
        for other in ["github.com/a/b", "github.com/a/b/c", "./a/b/c", "git::a/b/c", "git@host:a/b/c/d", "https://a/b"]
        {
            assert!(!Source::new(other).is_registry(), "{other}");
        }
        for registry in ["a/b/c", "a/b/c//modules/d", "app.terraform.io/a/b/c", "localhost:8443/a/b/c"] {
            assert!(Source::new(registry).is_registry(), "{registry}");
        }
    }

    #[test]
    fn a_shown_source_has_no_secrets() {
        let shown = |text| Source::new(text).to_string();
        assert_eq!(shown("git::https://token@host/a.git//b?sshkey=c&ref=v1"), "git::https://host/a.git//b?ref=v1");
        assert_eq!(shown("git::ssh://git@host/a.git"), "git::ssh://git@host/a.git");
    }
}
