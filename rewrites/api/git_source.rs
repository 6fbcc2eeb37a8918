//! A module's `source` that names a git repository, and `--module-ref`, which points such sources at another ref.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use percent_encoding::percent_decode_str;

/// A git repository, which is the same for each usual spelling of its address.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Repository(String);

impl Repository {
    /// `github.com/acme/net` for `git@github.com:acme/net.git` and for `https://token@github.com/acme/net/`.
    pub fn new(address: &str) -> Self {
        let address = percent_decode_str(address.trim()).decode_utf8_lossy().replace('\\', "/").to_lowercase();
        let (has_scheme, rest) = address.split_once("://").map_or((false, &*address), |(_, rest)| (true, rest));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let host = host.rsplit('@').next().unwrap_or(host);
        // After the colon comes a port, or in `git@host:acme/net` the start of the path.
        let (host, start) = host.split_once(':').unwrap_or((host, ""));
        let is_port = has_scheme && start.bytes().all(|byte| byte.is_ascii_digit());
        let mut parts = Vec::from_iter(
            [if is_port { "" } else { start }]
                .into_iter()
                .chain(path.split('/'))
                .map(|part| part.trim_end_matches(':')),
        );
        // Azure DevOps and Bitbucket Server add these to the path of one protocol, and not of the other.
        parts.retain(|part| !matches!(*part, "" | "_git"));
        let is_prefix = |part: &&str| *part == "scm" || (*part == "v3" && host.ends_with("dev.azure.com"));
        let path = parts[usize::from(parts.len() > 2 && parts.first().is_some_and(is_prefix))..].join("/");
        let host = host.trim_start_matches("ssh.").trim_start_matches("www.");
        Self(format!("{host}/{}", path.trim_end_matches(".git")).trim_start_matches('/').to_owned())
    }
}

/// `git::https://host/team/library.git//network?ref=v1`, taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GitSource {
    pub repository: Repository,
    /// The module's folder in the repository, without slashes at its ends.
    pub subfolder: String,
    pub revision: Option<String>,
}

impl GitSource {
    /// `None` for a local path, a registry's address, or a source for another protocol.
    pub fn parse(source: &str) -> Option<Self> {
        let (address, query) = source.split_once('?').unwrap_or((source, ""));
        let (getter, address) = address.split_once("::").unwrap_or(("", address));
        let is_shorthand =
            ["github.com/", "bitbucket.org/", "gitlab.com/"].iter().any(|host| address.starts_with(host));
        let is_git = getter == "git" || (getter.is_empty() && (is_shorthand || address.contains(':')));
        is_git.then_some(())?;
        let after_scheme = address.find("://").map_or(0, |at| at + 3);
        let doubled = address[after_scheme..].find("//").map(|at| after_scheme + at);
        // In `github.com/acme/library/network`, one slash is enough before the folder.
        let third = address.match_indices('/').nth(2).map(|(at, _)| at).filter(|_| address.starts_with("github.com/"));
        let (repository, subfolder) = address.split_at(third.or(doubled).unwrap_or(address.len()));
        // 0.11 also took the folder after the query.
        let revision = query.split('&').find_map(|pair| pair.strip_prefix("ref=")).unwrap_or_default();
        let (revision, subfolder) = revision.split_once("//").unwrap_or((revision, subfolder));
        let parts = subfolder.split('/').filter(|part| !matches!(*part, "" | "."));
        Some(Self {
            repository: Repository::new(repository),
            subfolder: Vec::from_iter(parts).join("/"),
            revision: (!revision.is_empty()).then(|| percent_decode_str(revision).decode_utf8_lossy().into_owned()),
        })
    }
}

/// One `--module-ref SOURCE=REF`. A SOURCE with a `//folder` or a `?ref=` stands only for the calls that have it.
#[derive(Clone, Debug)]
pub struct ModuleRef {
    source: GitSource,
    revision: String,
    is_used: Arc<AtomicBool>,
}

impl FromStr for ModuleRef {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pair = text.rsplit_once('=').filter(|(source, _)| !source.ends_with("?ref") && !source.ends_with("&ref"));
        let (source, revision) = pair.ok_or("write SOURCE=REF, as in github.com/acme/library=v2.0.0")?;
        let is_plain = |c: char| c.is_alphanumeric() || "._-/+@".contains(c);
        if revision.is_empty()
            || revision.starts_with('-')
            || revision.contains("//")
            || !revision.chars().all(is_plain)
        {
            return Err("REF has to be a tag, a branch or a commit, of letters, digits and . _ - / + @".into());
        }
        let source = GitSource::parse(source).or_else(|| GitSource::parse(&format!("git::{source}")));
        Ok(Self {
            source: source.ok_or("SOURCE has to be a git source")?,
            revision: revision.into(),
            is_used: Arc::default(),
        })
    }
}

impl fmt::Display for ModuleRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slashes = if self.source.subfolder.is_empty() { "" } else { "//" };
        write!(f, "{}{slashes}{}={}", self.source.repository.0, self.source.subfolder, self.revision)
    }
}

impl ModuleRef {
    /// Whether any migration so far has met a call of its repository.
    pub fn is_used(&self) -> bool {
        self.is_used.load(Ordering::Relaxed)
    }

    /// The ref that the narrowest of `all` gives a call.
    pub(crate) fn revision_for<'r>(all: &'r [Self], call: &GitSource) -> Option<&'r str> {
        let of_folder = all.iter().filter(|each| {
            let GitSource { repository, subfolder, .. } = &each.source;
            *repository == call.repository && std::path::Path::new(&call.subfolder).starts_with(subfolder)
        });
        let fitting = of_folder.inspect(|each| each.is_used.store(true, Ordering::Relaxed)).filter(|each| {
            each.source.revision.is_none()
                || each.source.revision == call.revision
                || call.revision.as_ref() == Some(&each.revision)
        });
        fitting
            .max_by_key(|each| (each.source.subfolder.len(), each.source.revision.is_some()))
            .map(|each| &*each.revision)
    }

    /// A source with the ref that `all` give it. `None` if they give it none, or the one that it has.
    pub(crate) fn apply(all: &[Self], source: &str) -> Option<String> {
        let call = GitSource::parse(source)?;
        let revision = Self::revision_for(all, &call).filter(|revision| Some(*revision) != call.revision.as_deref())?;
        Some(with_revision(source, revision))
    }
}

/// Keeps every other parameter, and a folder that follows the ref.
pub(crate) fn with_revision(source: &str, revision: &str) -> String {
    let (address, query) = source.split_once('?').unwrap_or((source, ""));
    let new = format!("ref={}", revision.replace('+', "%2B"));
    let mut pairs = Vec::from_iter(query.split('&').filter(|pair| !pair.is_empty()).map(str::to_owned));
    match pairs.iter_mut().find(|pair| pair.starts_with("ref=")) {
        Some(pair) => pair.replace_range(..pair.find("//").unwrap_or(pair.len()), &new),
        None => pairs.push(new),
    }
    format!("{address}?{}", pairs.join("&"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pointed(options: &[&str], source: &str) -> Option<String> {
        ModuleRef::apply(&Vec::from_iter(options.iter().map(|option| option.parse().unwrap())), source)
    }

    #[test]
    fn a_path_a_registry_address_and_an_archive_are_no_git_sources() {
        for source in
            ["./a", "../a//b", "acme/net/aws", "app.terraform.io/a/b/c", "s3::https://host/a.zip", "hg::http://h/a"]
        {
            assert_eq!(GitSource::parse(source), None, "{source}");
        }
    }

    #[test]
    fn a_repository_with_a_longer_name_or_another_host_is_another() {
        for other in ["github.com/acme/net-old", "gitlab.com/acme/net", "git@github.com:acme2/net.git"] {
            assert_eq!(pointed(&["github.com/acme/net=v2"], other), None, "{other}");
        }
    }

    #[test]
    fn each_usual_spelling_names_the_same_module() {
        let repository = Repository::new("https://github.com/Acme/net.git");
        for source in [
            "github.com/acme/net//vpc?ref=v1",
            "github.com/acme/net/vpc?ref=v1",
            "git@github.com:acme/net.git//vpc/?ref=v1",
            "git::git@github.com:acme/net.git?ref=v1//vpc",
            "git::ssh://git@ssh.github.com:443/acme/net//./vpc?depth=1&ref=v1",
            "git::ssh://git@github.com:acme/net.git//vpc?ref=v1",
            "git::https://me:token@github.com/acme/net.git//vpc?ref=v1",
        ] {
            let expected =
                GitSource { repository: repository.clone(), subfolder: "vpc".into(), revision: Some("v1".into()) };
            assert_eq!(GitSource::parse(source), Some(expected), "{source}");
        }
        for [one, other] in [
            ["git@ssh.dev.azure.com:v3/acme/ops/net", "https://acme@dev.azure.com/acme/ops/_git/net"],
            ["ssh://git@code.test:7999/ops/net.git", "https://code.test/scm/ops/net.git"],
            ["file:///srv/net.git", "/srv/net"],
            ["file:///C:/srv/net", "C:\\srv\\net"],
        ] {
            assert_eq!(Repository::new(one), Repository::new(other));
        }
    }

    #[test]
    fn only_the_ref_changes() {
        let new = |source| pointed(&["git@host:a/b.git=v2+1"], source);
        assert_eq!(new("git::https://host/a/b//c?ref=v2%2B1"), None);
        assert_eq!(new("git::https://host/a/b//c").unwrap(), "git::https://host/a/b//c?ref=v2%2B1");
        assert_eq!(new("git::ssh://host/a/b?ref=v1&depth=1").unwrap(), "git::ssh://host/a/b?ref=v2%2B1&depth=1");
    }

    #[test]
    fn the_narrowest_option_wins_and_a_second_run_keeps_its_result() {
        let options = ["github.com/a/b?ref=v1=v1.1", "github.com/a/b=v3", "github.com/a/b//db=v4"];
        assert_eq!(pointed(&options, "github.com/a/b//dbx?ref=v1").unwrap(), "github.com/a/b//dbx?ref=v1.1");
        assert_eq!(pointed(&options, "github.com/a/b//dbx?ref=v1.1"), None);
        assert_eq!(pointed(&options, "github.com/a/b//db?ref=v2").unwrap(), "github.com/a/b//db?ref=v4");
    }

    #[test]
    fn a_ref_that_would_be_code_or_is_missing_is_refused() {
        for option in
            ["github.com/a/b", "github.com/a/b?ref=v1", "github.com/a/b=", "github.com/a/b=${x}", "github.com/a/b=\""]
        {
            assert!(option.parse::<ModuleRef>().is_err(), "{option}");
        }
    }
}
