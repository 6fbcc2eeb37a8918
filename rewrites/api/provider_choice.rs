//! Which providers a run upgrades, and how far.

use std::fmt;
use std::str::FromStr;

use crate::schema;

/// The providers that tflift has recipes for. google's also serve google-beta.
pub(crate) const UPGRADABLE: [&str; 16] = [
    "archive",
    "aws",
    "azuread",
    "azurerm",
    "cloudinit",
    "dns",
    "docker",
    "external",
    "google",
    "helm",
    "http",
    "kubernetes",
    "local",
    "null",
    "random",
    "tls",
];

/// The major release that each provider is taken to. The default keeps them all.
///
/// It is read from `keep`, `latest`, or a list such as `aws=5,google=latest`.
///
/// ```
/// let providers: tflift::Providers = "aws=5".parse().unwrap();
/// assert!(providers.upgrades_any() && "aws=99".parse::<tflift::Providers>().is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Providers {
    /// Where a name is given twice, the later counts.
    majors: Vec<(String, u32)>,
    is_all: bool,
}

impl Providers {
    /// False for `keep`.
    pub fn upgrades_any(&self) -> bool {
        !self.majors.is_empty()
    }

    /// Whether every provider was asked for, as by `latest`.
    pub(crate) fn is_all(&self) -> bool {
        self.is_all
    }

    /// The major release that was asked for. google-beta follows google, unless it is named itself.
    pub(crate) fn major(&self, provider: &str) -> Option<u32> {
        let named = |name: &str| self.majors.iter().rfind(|(other, _)| other == name).map(|&(_, major)| major);
        named(provider).or_else(|| named("google").filter(|_| provider == "google-beta"))
    }
}

impl FromStr for Providers {
    type Err = InvalidProviders;

    fn from_str(text: &str) -> Result<Self, InvalidProviders> {
        let mut providers = Self::default();
        for choice in text.split(',').map(str::trim).filter(|_| text != "keep") {
            match choice.split_once('=') {
                Some((name, major)) => providers.majors.push(chosen(name.trim(), major.trim())?),
                None if choice == "latest" => {
                    let all = UPGRADABLE.iter().map(|name| chosen(name, "latest")).collect::<Result<Vec<_>, _>>()?;
                    providers = Self { majors: [all, providers.majors].concat(), is_all: true };
                }
                None => return Err(InvalidProviders("write keep, latest, or a list such as aws=5,google=7".into())),
            }
        }
        Ok(providers)
    }
}

fn chosen(name: &str, major: &str) -> Result<(String, u32), InvalidProviders> {
    if !UPGRADABLE.contains(&name) && name != "google-beta" {
        return Err(InvalidProviders(format!("tflift can upgrade only {} and google-beta", UPGRADABLE.join(", "))));
    }
    let mut known: Vec<u32> = schema::releases(name).map(|release| release.major).collect();
    known.dedup();
    let wanted = if major == "latest" { known.last().copied() } else { major.parse().ok() };
    wanted.filter(|major| known.contains(major)).map(|major| (name.to_owned(), major)).ok_or_else(|| {
        let known: Vec<String> = known.iter().map(u32::to_string).collect();
        InvalidProviders(format!("the major releases of {name} that tflift knows are {}", known.join(", ")))
    })
}

/// Text that names no choice of providers. It prints what to write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidProviders(String);

impl fmt::Display for InvalidProviders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidProviders {}

#[cfg(test)]
mod tests {
    use super::*;

    fn majors(text: &str) -> [Option<u32>; 3] {
        let providers: Providers = text.parse().unwrap();
        ["aws", "google-beta", "vault"].map(|name| providers.major(name))
    }

    #[test]
    fn only_the_providers_that_are_named_move() {
        assert_eq!(majors("keep"), [None, None, None]);
        assert_eq!(majors("aws=4"), [Some(4), None, None]);
        assert_eq!(majors("latest"), [Some(6), Some(7), None]);
    }

    #[test]
    fn a_name_wins_over_latest_and_google_beta_follows_google() {
        assert_eq!(majors("aws=5, latest, google=4"), [Some(5), Some(4), None]);
        assert_eq!(majors("google=4,google-beta=latest"), [None, Some(7), None]);
    }

    #[test]
    fn a_mistake_says_what_can_be_written() {
        let error = |text: &str| text.parse::<Providers>().unwrap_err().to_string();
        assert!(error("aws=7").ends_with("2, 3, 4, 5, 6"));
        assert!(error("vault=5").contains("only archive, aws"));
        for text in ["", "aws", "keep,aws=5", "aws=5,"] {
            assert!(error(text).starts_with("write keep"), "{text}");
        }
    }
}
