//! What a module from elsewhere has to support, as in "1.x and aws 6".

use std::collections::BTreeSet;
use std::fmt;

use crate::model::Module;
use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::rules::shared::settings;
use crate::rules::surroundings::release_name;
use crate::upgrade;

pub(super) struct Needs {
    terraform: Option<Target>,
    providers: BTreeSet<(String, u32)>,
}

impl Needs {
    /// All that this run has tried these modules against.
    pub fn asked_of(cx: &Context<'_, '_>, modules: &[&Module<'_>]) -> Self {
        let used = modules.iter().flat_map(|module| module.used_providers().into_keys());
        let providers = used.filter_map(|name| Some((name.to_owned(), cx.upgrade_target(name)?)));
        Self { terraform: Some(cx.target), providers: providers.collect() }
    }

    /// The releases that are new to the module at hand. `None` if there is none.
    pub fn changed_by_this_run(cx: &Context<'_, '_>) -> Option<Self> {
        let release = Version::oldest_of(cx.target).min(Version::V0_15);
        let is_older =
            settings::is_behind(cx, release) && settings::may_have_run_before(cx, release.min(Version::V0_14));
        let terraform = (cx.dialect().is_old() || is_older).then_some(cx.target);
        let providers =
            BTreeSet::from_iter(upgrade::moved_providers(cx).into_iter().map(|(name, major)| (name.into(), major)));
        (terraform.is_some() || !providers.is_empty()).then_some(Self { terraform, providers })
    }

    /// `1.x+aws-6`, for a TODO.
    pub fn id(&self) -> String {
        let providers = self.providers.iter().map(|(name, major)| format!("{name}-{major}"));
        Vec::from_iter(self.terraform.map(|target| release_name(target).into()).into_iter().chain(providers)).join("+")
    }

    /// Whether an id asks for all of these and more, so that its TODO says enough.
    pub fn are_part_of(&self, id: &str) -> bool {
        let own = self.id();
        own != id && own.split('+').all(|need| id.split('+').any(|other| other == need))
    }

    /// Whether an id asks only for an earlier release of Terraform, so that its TODO gives way to the one for these.
    pub fn go_beyond(&self, id: &str) -> bool {
        let is_earlier = |other: &Target| self.terraform.is_some_and(|own| *other < own) && release_name(*other) == id;
        [Target::V0_12, Target::V0_13].iter().any(is_earlier)
    }

    /// Whether this run tries a module against all that an id names. The TODOs of tflift 0.1 have none.
    pub fn are_checked(cx: &Context<'_, '_>, id: &str) -> bool {
        id.split('+').all(|need| match need.rsplit_once('-') {
            Some((name, major)) => {
                cx.upgrade_target(name).is_some_and(|own| major.parse().is_ok_and(|major| own >= major))
            }
            None => cx.target == Target::V1 || need == release_name(cx.target) || need == release_name(Target::V0_12),
        })
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terraform = self.terraform.map(|target| format!("Terraform {}", release_name(target)));
        let providers = self.providers.iter().map(|(name, major)| format!("{name} {major}"));
        f.write_str(&Vec::from_iter(terraform.into_iter().chain(providers)).join(" and "))
    }
}
