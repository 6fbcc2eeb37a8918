//! The schemas that ship inside tflift. `tools/schemas/generate.py` writes the providers' files.

use super::BlockSchema;
use super::compact::Release;

macro_rules! releases {
    ($($provider:literal $major:literal),* $(,)?) => {
        [$(Release::new($provider, $major, include_str!(concat!("data/", $provider, "-", $major, ".txt")))),*]
    };
}

/// The oldest release of each provider comes first.
pub(super) static RELEASES: [Release; 27] = releases![
    "archive" 1,
    "aws" 2,
    "aws" 3,
    "aws" 4,
    "azuread" 0,
    "azurerm" 1,
    "cloudflare" 1,
    "cloudinit" 2,
    "datadog" 2,
    "digitalocean" 1,
    "dns" 2,
    "docker" 2,
    "external" 1,
    "google" 2,
    "helm" 1,
    "helm" 2,
    "helm" 3,
    "heroku" 2,
    "http" 1,
    "kubernetes" 1,
    "local" 1,
    "null" 2,
    "openstack" 1,
    "pagerduty" 1,
    "random" 2,
    "template" 2,
    "tls" 2,
];

/// The blocks that Terraform itself defines, in the same format.
pub(super) static LANGUAGE: Release = Release::new("terraform", 0, include_str!("language.txt"));

pub(crate) fn releases(provider: &str) -> impl Iterator<Item = &'static Release> {
    RELEASES.iter().filter(move |release| release.provider == provider)
}

pub(crate) fn built_in(key: &str) -> Option<&'static BlockSchema> {
    LANGUAGE.get(key)
}
