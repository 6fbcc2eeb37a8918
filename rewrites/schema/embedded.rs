//! The schemas that ship inside tflift. `tools/schemas/generate.py` writes the providers' tables.

use super::compact::{Release, Table};
use super::{BlockSchema, History};

macro_rules! tables {
    ($($provider:literal),* $(,)?) => {
        [$(Table::new($provider, include_str!(concat!("data/", $provider, ".txt")))),*]
    };
}

pub(super) static TABLES: [Table; 33] = tables![
    "archive",
    "aws",
    "azuread",
    "azurerm",
    "cloudflare",
    "cloudinit",
    "consul",
    "datadog",
    "digitalocean",
    "dns",
    "docker",
    "external",
    "github",
    "gitlab",
    "google",
    "grafana",
    "helm",
    "heroku",
    "http",
    "keycloak",
    "kubernetes",
    "local",
    "null",
    "oci",
    "openstack",
    "pagerduty",
    "postgresql",
    "rancher2",
    "random",
    "template",
    "time",
    "tls",
    "vault",
];

/// The blocks that Terraform itself defines, in the same format.
pub(super) static LANGUAGE: Table = Table::new("terraform", include_str!("language.txt"));

/// google's table also serves google-beta.
fn table(provider: &str) -> Option<&'static Table> {
    let provider = provider.strip_suffix("-beta").unwrap_or(provider);
    TABLES.iter().find(|table| table.provider == provider)
}

/// The embedded releases of a provider, oldest first.
pub(crate) fn releases(provider: &str) -> std::slice::Iter<'static, Release> {
    table(provider).map_or(&[][..], Table::releases).iter()
}

/// The block with a key such as `resource.aws_eip`, if any embedded release has it.
pub(crate) fn history(provider: &str, key: &str) -> Option<History> {
    History::of(table(provider)?, key)
}

pub(crate) fn built_in(key: &str) -> Option<&'static BlockSchema> {
    LANGUAGE.releases()[0].get(key)
}
