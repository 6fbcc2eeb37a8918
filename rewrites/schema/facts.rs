//! What no schema says: where providers live, which host they implied, and what a parent has one of.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

type Table = LazyLock<FxHashMap<&'static str, Vec<&'static str>>>;

static PROVIDERS: Table = LazyLock::new(|| table(include_str!("data/providers.tsv")));
static BOOL_STRINGS: Table = LazyLock::new(|| table(include_str!("data/bool_strings.tsv")));
static HOSTS: Table = LazyLock::new(|| table(include_str!("data/hosts.tsv")));
static SINGLETONS: Table = LazyLock::new(|| table(include_str!("data/singletons.tsv")));

fn table(text: &'static str) -> FxHashMap<&'static str, Vec<&'static str>> {
    let rows = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'));
    rows.map(|(key, rest)| (key, rest.split('\t').collect())).collect()
}

fn cell(table: &Table, key: &str, column: usize) -> Option<&'static str> {
    table.get(key)?.get(column).copied().filter(|&cell| cell != "-")
}

pub(crate) fn provider_source(provider: &str) -> Option<&'static str> {
    cell(&PROVIDERS, provider, 0)
}

/// The first release of a provider that Terraform 0.12 can run.
pub(crate) fn first_release_for_0_12(provider: &str) -> Option<&'static str> {
    cell(&PROVIDERS, provider, 1)
}

/// The newest major release of a provider that Terraform 0.11 can run.
pub(crate) fn last_major_for_0_11(provider: &str) -> Option<u32> {
    cell(&PROVIDERS, provider, 2)?.parse().ok()
}

/// The paths of the arguments that are strings in the schema and bools to the provider, such as `ebs_optimized`.
pub(crate) fn bool_strings(resource_type: &str) -> impl Iterator<Item = &'static str> {
    cell(&BOOL_STRINGS, resource_type, 0).into_iter().flat_map(|paths| paths.split(','))
}

/// An expression over `self` for the address that provisioners connected to in 0.11.
pub(crate) fn implied_host(resource_type: &str) -> Option<&'static str> {
    cell(&HOSTS, resource_type, 0)
}

/// The arguments that name the parent, if a parent can have only one such resource.
pub(crate) fn parent_arguments(resource_type: &str) -> Option<Vec<&'static str>> {
    cell(&SINGLETONS, resource_type, 0).map(|names| names.split(',').collect())
}

/// The block to repeat inside the one resource that a parent can have.
pub(crate) fn repeatable_block(resource_type: &str) -> Option<&'static str> {
    cell(&SINGLETONS, resource_type, 1)
}
