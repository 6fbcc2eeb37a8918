//! Reads the two tables of facts about backends.

use std::sync::LazyLock;

use crate::model::version::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Removed,
    Deprecated,
    OnlyBool,
}

/// One row of `changes.tsv`.
pub(super) struct Change {
    backend: &'static str,
    argument: &'static str,
    pub release: Version,
    /// The release as people write it, such as `1.10`.
    pub release_name: &'static str,
    pub fate: Fate,
    pub successor: Option<&'static str>,
}

static CHANGES: LazyLock<Vec<Change>> = LazyLock::new(|| {
    let change = |[backend, argument, release_name, fate, successor]: [&'static str; 5]| Change {
        backend,
        argument,
        release: Version::parse(release_name).expect("each row names a release").0,
        release_name,
        fate: match fate {
            "removed" => Fate::Removed,
            "deprecated" => Fate::Deprecated,
            "bool" => Fate::OnlyBool,
            other => unreachable!("changes.tsv has the unknown fate {other}"),
        },
        successor: Some(successor).filter(|successor| *successor != "-"),
    };
    rows(include_str!("changes.tsv")).map(change).collect()
});

static ARGUMENTS: LazyLock<Vec<[&'static str; 3]>> = LazyLock::new(|| rows(include_str!("arguments.tsv")).collect());

fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Vec::from_iter(line.split('\t')).try_into().expect("each row has every column"))
}

/// The change that took a whole backend away.
pub(super) fn removal(backend: &str) -> Option<&'static Change> {
    CHANGES.iter().find(|change| change.backend == backend && change.argument == "*")
}

/// `azurerm` for `azure`, which was a second name for it. Every other backend has one name.
pub(super) fn current_name(backend: &str) -> &str {
    removal(backend).and_then(|removal| removal.successor).unwrap_or(backend)
}

pub(super) fn changes(backend: &str, argument: &str) -> impl Iterator<Item = &'static Change> {
    CHANGES.iter().filter(move |change| change.backend == backend && change.argument == argument)
}

/// Each argument that another has replaced, with that successor.
pub(super) fn successors(backend: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let of_arguments = CHANGES.iter().filter(move |change| change.backend == backend && change.argument != "*");
    of_arguments.filter_map(|change| Some((change.argument, change.successor?)))
}

/// The arguments that say where a state is: `bucket` and `key` for s3.
pub(super) fn locators(backend: &str) -> impl Iterator<Item = &'static str> {
    ARGUMENTS.iter().filter(move |[name, ..]| *name == backend).flat_map(|[_, locators, _]| locators.split(' '))
}

/// Whether some release of the backend has this argument.
pub(super) fn is_argument(backend: &str, argument: &str) -> bool {
    let lists = ARGUMENTS.iter().filter(|[name, ..]| *name == backend).flat_map(|[_, lists @ ..]| lists);
    lists.flat_map(|list| list.split(' ')).any(|name| name == argument) || changes(backend, argument).next().is_some()
}
