//! From which release to which a module's provider goes.

use std::collections::BTreeMap;

use super::evidence;
use crate::analysis::Dialect;
use crate::api::provider_choice::UPGRADABLE;
use crate::model::version::{Constraint, Version};
use crate::model::{Module, UsedProvider};
use crate::pass::prelude::*;
use crate::recipes::Recipe;
use crate::schema::{self, Release, facts};
use crate::syntax::{self, Format, Grammar};

/// One provider's way in one module.
#[derive(Clone, Copy)]
pub(super) struct Upgrade {
    /// Its name in the registry, such as `aws` or `google-beta`, whatever the module calls it.
    pub provider: &'static str,
    /// The oldest major release that the code may have run with.
    pub lowest: u32,
    /// The newest, if anything bounds it.
    pub highest: Option<u32>,
    pub target: &'static Release,
    ran_with: Constraint,
}

/// The recipes that run together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leg {
    /// Those on the way to one major release.
    To(u32),
    /// Those of `--modernize`, once the code is on the target.
    Deprecations,
}

/// Whether the upgrade passes the changes of one major release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossing {
    Yes,
    No,
    /// The code may have run with that release already.
    Unknown,
}

impl Upgrade {
    /// The upgrade of the provider that the module knows by this name. There is none if the user did not ask for
    /// it, or if the code is for a later release than the one asked for.
    pub fn of(cx: &Context<'_, '_>, local_name: &str) -> Option<Self> {
        Self::asked_for(cx, used_providers(cx).iter().find(|used| used.local_name == local_name)?)
            .filter(|upgrade| upgrade.lowest <= upgrade.target.major)
    }

    pub fn asked_for(cx: &Context<'_, '_>, used: &UsedProvider) -> Option<Self> {
        let provider = used.known_as?;
        let major = cx.upgrade_target(provider)?;
        let last_before = |limit: Version| limit.0[0].saturating_sub(u32::from(limit.0[1..] == [0, 0]));
        Some(Self {
            provider,
            lowest: used.ran_with.lowest.0[0],
            highest: used.ran_with.limit.map(last_before),
            target: schema::releases(provider).rfind(|release| release.major == major)?,
            ran_with: used.ran_with,
        })
    }

    /// The provider whose recipes and schemas apply.
    pub fn family(self) -> &'static str {
        self.provider.trim_end_matches("-beta")
    }

    pub fn is_beta(self) -> bool {
        self.provider != self.family()
    }

    /// Whether the code is known to have run with an earlier major release than the target.
    pub fn is_sure_to_move(self) -> bool {
        self.crossing(self.target.major) == Crossing::Yes
    }

    pub fn crossing(self, major: u32) -> Crossing {
        match self.highest {
            _ if major <= self.lowest || major > self.target.major => Crossing::No,
            Some(highest) if highest < major => Crossing::Yes,
            _ => Crossing::Unknown,
        }
    }

    /// Whether the code is known to have run only with releases before this one, and goes past it.
    pub fn surely_passes(self, release: Version) -> bool {
        self.ran_with.limit.is_some_and(|limit| limit <= release) && release.0[0] < self.target.major
    }

    /// Code that ran with aws 5.10 still passes a change of 5.25 on its way to 6.
    pub fn crossing_of(self, recipe: &Recipe) -> Crossing {
        if recipe.is_deprecation {
            return Crossing::Yes;
        }
        let Some(since) = recipe.since.map(Version) else { return self.crossing(recipe.major) };
        match self.ran_with.limit {
            _ if since <= self.ran_with.lowest || self.lowest >= self.target.major => Crossing::No,
            _ if recipe.major > self.target.major => Crossing::No,
            Some(limit) if limit <= since => Crossing::Yes,
            _ => Crossing::Unknown,
        }
    }

    /// The release whose schema has what a recipe writes.
    pub fn release_of(self, recipe: &Recipe) -> Option<&'static Release> {
        if recipe.is_deprecation { Some(self.target) } else { self.releases_from(recipe.major).next() }
    }

    /// The last embedded release of each major from this one up to the target.
    pub fn releases_from(self, major: u32) -> impl Iterator<Item = &'static Release> + Clone {
        let is_last = |release: &Release| release.versions().end[0] > release.major;
        schema::releases(self.provider)
            .filter(move |release| (major..=self.target.major).contains(&release.major) && is_last(release))
    }

    /// The embedded releases before the target.
    pub fn earlier_releases(self) -> impl DoubleEndedIterator<Item = &'static Release> + Clone {
        schema::releases(self.provider).filter(move |release| release.version < self.target.version)
    }

    /// Those of them that the code may have run with.
    pub fn old_releases(self) -> impl Iterator<Item = &'static Release> + Clone {
        let oldest = schema::releases(self.provider).next().map_or(0, |release| release.major);
        let majors = self.lowest..=self.highest.unwrap_or(u32::MAX).max(oldest);
        self.earlier_releases()
            .filter(move |release| majors.contains(&release.major) && release.major < self.target.major)
    }
}

/// The providers that a module names, and for a root also those of the modules that it calls. They are worked out
/// once, before the upgrade rewrites the pins that they rest on.
pub(super) fn used_providers<'a>(cx: &Context<'_, 'a>) -> &'a [UsedProvider] {
    let outline = cx.module.outline;
    if outline.providers_before_upgrade.get().is_none() {
        survey(cx);
    }
    outline.providers_before_upgrade.get().map_or(&[], Vec::as_slice)
}

/// A root and everything that it calls share one release of a provider, so each module learns from its roots.
fn survey(cx: &Context<'_, '_>) {
    let modules = &cx.model.modules;
    let own: Vec<Vec<UsedProvider>> = modules.iter().map(declared).collect();
    let mut from_roots: Vec<BTreeMap<&'static str, Constraint>> = vec![BTreeMap::new(); modules.len()];
    for root in modules.iter().filter(|module| module.may_be_root()) {
        let tree = cx.model.reachable([root]);
        let mut releases = releases_of_tree(cx, root, tree.iter().flat_map(|module| &own[module.id]));
        for (module, used) in tree.iter().flat_map(|module| own[module.id].iter().map(move |used| (module, used))) {
            let Some((provider, range)) = used.known_as.and_then(|name| Some((name, releases.get_mut(name)?))) else {
                continue;
            };
            *range = narrowed(*range, evidence::releases_that_accept(module, &used.local_name, provider));
        }
        for (module, (&provider, &range)) in
            tree.iter().flat_map(|module| releases.iter().map(move |entry| (module, entry)))
        {
            from_roots[module.id].entry(provider).and_modify(|known| *known = either(*known, range)).or_insert(range);
        }
    }
    for ((module, mut used), mut from_roots) in modules.iter().zip(own).zip(from_roots) {
        for used in &mut used {
            let of_roots = used.known_as.and_then(|provider| from_roots.remove(provider));
            used.ran_with = narrowed(used.ran_with, of_roots.unwrap_or_default());
        }
        let only_called = from_roots.into_iter().filter(|_| module.may_be_root());
        used.extend(only_called.map(|(provider, ran_with)| UsedProvider {
            local_name: provider.into(),
            known_as: Some(provider),
            ran_with,
        }));
        module.outline.providers_before_upgrade.get_or_init(|| used);
    }
}

/// `used` starts with the root's own. Each piece of evidence narrows what the stronger ones left: the root's pin,
/// its lock file, the pins of its modules, and its dialect; `survey` adds the types and arguments in use. So a new pin
/// wins over the lock file that `init -upgrade` has yet to replace, which makes a second run safe.
fn releases_of_tree<'u>(
    cx: &Context<'_, '_>,
    root: &Module<'_>,
    used: impl Iterator<Item = &'u UsedProvider>,
) -> BTreeMap<&'static str, Constraint> {
    let (locked, of_root) = (locked_versions(cx, root), declared(root));
    let mut releases = BTreeMap::new();
    for (provider, pin) in used.filter_map(|used| Some((used.known_as?, used.ran_with))) {
        let first = || {
            let own = of_root.iter().find(|used| used.known_as == Some(provider)).map(|used| used.ran_with);
            narrowed(own.unwrap_or_default(), locked.get(provider).copied().unwrap_or_default())
        };
        let range: &mut Constraint = releases.entry(provider).or_insert_with(first);
        *range = narrowed(*range, pin);
    }
    for (provider, range) in &mut releases {
        *range = narrowed(*range, releases_for(cx.analysis.dialect(root), provider));
    }
    releases
}

/// The releases of a provider that can have run code of this dialect.
fn releases_for(dialect: Dialect, provider: &str) -> Constraint {
    match dialect {
        // The oldest embedded release is the last that 0.11 can run, which is the one that its `init` chose.
        Dialect::Old | Dialect::HalfMigrated => {
            let major = schema::releases(provider).next().map_or(0, |release| release.major);
            Constraint { lowest: Version([major, 0, 0]), limit: Some(Version([major + 1, 0, 0])) }
        }
        Dialect::New => {
            let first = facts::first_release_for_0_12(provider).and_then(Version::parse);
            Constraint { lowest: first.map_or_else(Version::default, |(first, _)| first), limit: None }
        }
        Dialect::Unclear => Constraint::default(),
    }
}

/// What both allow, or `range` alone if they contradict each other.
fn narrowed(range: Constraint, evidence: Constraint) -> Constraint {
    Some(range.and(evidence)).filter(|both| !both.is_empty()).unwrap_or(range)
}

fn either(a: Constraint, b: Constraint) -> Constraint {
    Constraint { lowest: a.lowest.min(b.lowest), limit: a.limit.zip(b.limit).map(|(a, b)| a.max(b)) }
}

/// The providers that the module itself names, each with its own pins.
fn declared(module: &Module<'_>) -> Vec<UsedProvider> {
    let pins = module.own_provider_constraints();
    let used = |name: &str| UsedProvider {
        local_name: name.into(),
        known_as: known_as(module.provider_source(name).as_deref().unwrap_or(name)),
        ran_with: pins.get(name).copied().unwrap_or_default(),
    };
    module.used_providers().into_keys().map(used).collect()
}

/// The provider that a source such as `hashicorp/aws` stands for. A fork numbers its releases as it likes.
fn known_as(source: &str) -> Option<&'static str> {
    let source = source.to_lowercase();
    let mut parts = source.rsplit('/');
    let provider =
        parts.next().and_then(|name| UPGRADABLE.into_iter().chain(["google-beta"]).find(|known| *known == name))?;
    let home = facts::provider_source(provider).and_then(|source| source.split('/').next());
    let is_official = |namespace| {
        Some(namespace) == home || ["hashicorp", "opentofu", "terraform-providers", "-"].contains(&namespace)
    };
    parts.next().is_none_or(is_official).then_some(provider)
}

/// The releases in the lock file, or else in `.terraform/plugins`.
fn locked_versions(cx: &Context<'_, '_>, root: &Module<'_>) -> BTreeMap<&'static str, Constraint> {
    let bytes = cx.read_file(&root.outline.folder.join(".terraform.lock.hcl")).map(|(_, bytes)| bytes);
    let text = String::from_utf8_lossy(&bytes.unwrap_or_default()).trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let Ok(tree) = syntax::read(text, Format::Configuration, Grammar::Modern) else { return BTreeMap::new() };
    let exactly = |release: &Version| Constraint::parse(&format!("= {release}"));
    let installed =
        root.outline.installed_providers.iter().filter_map(|(name, release)| Some((known_as(name)?, exactly(release))));
    let locked =
        |block: Node<'_>| Some((known_as(block.first_label()?)?, Constraint::parse(block.argument("version")?.name())));
    installed.chain(tree.root(root.id).children().filter_map(locked)).collect()
}
