//! A trial of the special rules alone, with no recipes.

use super::super::UPGRADE;
use crate::Target;
use crate::recipes::Recipes;
use crate::rules::testing::{Trial, newer};

/// Code that is pinned to one major release of a provider, on its way to the newest.
pub(super) struct Upgrading {
    trial: Trial,
    new_pin: String,
}

impl Upgrading {
    pub fn new(provider: &str, from: u32, newest: u32, text: &str) -> Self {
        let pin = |major| {
            format!(
                "--- versions.tf\nterraform {{\n  required_version = \">= 1.5\"\n  required_providers {{\n    {provider} = {{\n      \
                 source  = \"hashicorp/{provider}\"\n      version = \"~> {major}.0\"\n    }}\n  }}\n}}\n"
            )
        };
        let trial = newer(UPGRADE, &format!("{text}{}", pin(from)))
            .target(Target::V1)
            .options(|options| options.providers = "latest".parse().unwrap())
            .options(|options| options.recipes = Recipes::load(&[]).unwrap())
            .noting(&format!("{provider} from {from} to {newest}"));
        Self { trial, new_pin: pin(newest) }
    }

    /// Another value of `--providers` than `latest`.
    pub fn choosing(self, providers: &str) -> Self {
        Self { trial: self.trial.options(|options| options.providers = providers.parse().unwrap()), ..self }
    }

    pub fn reporting(self, message: &str) -> Self {
        Self { trial: self.trial.reporting(message), ..self }
    }

    #[track_caller]
    pub fn gives(self, expected: &str) {
        self.trial.gives(&format!("{expected}{}", self.new_pin));
    }
}
