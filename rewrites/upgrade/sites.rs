//! Where a recipe works in a module, and whether it applies there.

use std::sync::Arc;

use super::configurations;
use super::misfit::misfit;
use super::route::{Crossing, Leg, Upgrade};
use super::terms::{Bindings, Term};
use crate::analysis::{member_name, schema_key};
use crate::model::version::Version;
use crate::model::{Role, has_provider_settings, provider_name};
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe, Subject};
use crate::schema::Release;
use crate::syntax::Piece;

/// A `resource`, `data` or `provider` block whose provider is being upgraded.
pub(super) struct Upgraded<'a> {
    pub block: Node<'a>,
    /// As a schema names its type: `resource.aws_eip`.
    pub key: String,
    pub upgrade: Upgrade,
    /// The recipes for its type, whatever the target.
    all_recipes: Arc<[Recipe]>,
    /// With `--modernize`, the first release that a pin which this run keeps rules out.
    held_below: Option<Version>,
}

/// One block that a recipe works in: the resource itself, or a block nested in it.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    /// Where a finding about the whole block goes.
    pub owner: Node<'a>,
    /// For a `dynamic` block, those of its `content`.
    pub braces: Node<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Applies,
    /// Its `when` depends on a value that the tree does not show.
    Undecided,
    /// It is right only for code from before its major release, and the release that the code ran with is unknown.
    Unsure,
    Void,
}

pub(super) fn upgraded_blocks<'a>(cx: &Context<'_, 'a>) -> impl Iterator<Item = Upgraded<'a>> {
    let modules = cx.upgrades_providers().then_some(cx.module).into_iter();
    modules.flat_map(|module| module.top_level()).filter_map(|block| {
        let key = schema_key(block).filter(|_| block.value().is_braces())?;
        Some(Upgraded::new(cx, block, key, Upgrade::of(cx, provider_name(block)?)?))
    })
}

/// The arguments or blocks of one name between these braces, `dynamic` ones too.
pub(super) fn items_named<'a>(braces: Node<'a>, name: &str) -> impl Iterator<Item = Node<'a>> {
    braces.items().filter(move |item| member_name(*item) == name)
}

impl<'a> Site<'a> {
    /// The blocks that an item makes. Some can also be given as an argument: `ingress = [{ ... }]`.
    pub fn inside(item: Node<'a>) -> Vec<Self> {
        let value = if item.block_kind() == BlockKind::Dynamic { item.argument("content") } else { Some(item.value()) };
        let all = value
            .into_iter()
            .flat_map(|value| if value.is(Kind::Tuple) { value.children().collect() } else { vec![value] });
        all.filter(|braces| braces.is_braces()).map(|braces| Self { owner: item, braces }).collect()
    }

    /// Whether it is a top-level block in an override file. Without an argument there, the other file's counts again.
    pub fn overrides(self, cx: &Context<'_, 'a>) -> bool {
        self.owner.is_top_level() && cx.model.file_of(self.owner).role != Role::Primary
    }

    /// The items that a path such as `["cluster_mode", "num_node_groups"]` leads to.
    pub fn items_at(self, path: &[String]) -> Vec<Node<'a>> {
        let Some((last, blocks)) = path.split_last() else { return Vec::new() };
        self.descend(blocks).into_iter().flat_map(|site| items_named(site.braces, last)).collect()
    }

    fn descend(self, path: &[String]) -> Vec<Self> {
        path.iter().fold(vec![self], |sites, name| {
            sites.into_iter().flat_map(|site| items_named(site.braces, name)).flat_map(Self::inside).collect()
        })
    }
}

impl<'a> Upgraded<'a> {
    pub fn new(cx: &Context<'_, 'a>, block: Node<'a>, key: String, upgrade: Upgrade) -> Self {
        let keeps_pins = cx.options.modernize && upgrade.lowest == upgrade.target.major;
        let pins = cx.model.modules.iter().take(if keeps_pins { usize::MAX } else { 0 });
        let held_below = pins.filter_map(|module| module.own_provider_constraints().get(upgrade.provider)?.limit).min();
        Self { block, all_recipes: cx.options.recipes.of_type(upgrade.family(), &key), key, upgrade, held_below }
    }

    pub fn top(&self) -> Site<'a> {
        Site { owner: self.block, braces: self.block.value() }
    }

    /// The type as users write it: `aws_eip`, `data.aws_ami` or `the aws provider`.
    pub fn type_name(&self) -> String {
        match self.key.as_str() {
            "provider" => format!("the {} provider", self.upgrade.provider),
            key => key.trim_start_matches("resource.").into(),
        }
    }

    /// False for a block that only adds to another: one in an override file, or a `provider` block with no
    /// settings in a called module, which stands for the caller's.
    pub fn is_declaration(&self, cx: &Context<'_, 'a>) -> bool {
        let is_proxy = self.key == "provider" && !cx.module.may_be_root() && !has_provider_settings(self.block);
        !is_proxy && cx.model.file_of(self.block).role == Role::Primary
    }

    /// The recipes for its type on the way to the target.
    pub fn recipes(&self) -> impl Iterator<Item = &Recipe> + Clone {
        self.for_the_target().filter(|recipe| !recipe.is_deprecation)
    }

    pub fn recipes_of(&self, leg: Leg) -> impl Iterator<Item = &Recipe> + Clone {
        self.for_the_target().filter(move |recipe| match leg {
            Leg::To(major) => recipe.major == major && !recipe.is_deprecation,
            Leg::Deprecations => recipe.is_deprecation && !self.is_too_new(recipe),
        })
    }

    /// Whether a pin such as `~> 5.40.0` rules out the release that has what a deprecation's recipe writes.
    pub fn is_too_new(&self, recipe: &Recipe) -> bool {
        recipe.since.zip(self.held_below).is_some_and(|(since, limit)| limit <= Version(since))
    }

    pub fn for_the_target(&self) -> impl Iterator<Item = &Recipe> + Clone {
        let target = self.upgrade.target.major;
        self.all_recipes
            .iter()
            .filter(move |recipe| recipe.major <= target && recipe.until.is_none_or(|until| target < until))
    }

    pub fn sites(&self, recipe: &Recipe) -> Vec<Site<'a>> {
        self.top().descend(&recipe.inside)
    }

    /// The braces of a site, then those that override files have for the same block.
    pub fn bodies(&self, cx: &Context<'_, 'a>, site: Site<'a>) -> Vec<Node<'a>> {
        let address = Address::declared_by(site.owner).filter(|_| site.owner.is_top_level());
        let others = address
            .into_iter()
            .flat_map(|address| cx.module.declarations(address))
            .filter(|other| **other != site.owner);
        std::iter::once(site.braces).chain(others.map(|other| other.value())).collect()
    }

    /// What `old`, `top`, `old_major` and `beta` stand for at a site.
    pub fn bindings<'b, 'c>(&self, cx: &'b Context<'c, 'a>, site: Site<'a>) -> Bindings<'b, 'c, 'a> {
        let Upgrade { lowest, highest, .. } = self.upgrade;
        Bindings::new(cx, self.block)
            .with("old", Term::Body(self.bodies(cx, site)))
            .with("top", Term::Body(self.bodies(cx, self.top())))
            .with("old_major", if highest == Some(lowest) { Term::Number(lowest.into()) } else { Term::Unwritable })
            .with("beta", Term::Bool(self.upgrade.is_beta()))
    }

    /// `is_refused` says whether a release rejects what stands at the site. If every release from the recipe's to the
    /// target does, the code shows its own age, and the recipe applies whatever the pins say.
    pub fn standing(
        &self,
        cx: &Context<'_, 'a>,
        recipe: &Recipe,
        site: Site<'a>,
        is_refused: impl Fn(&'static Release) -> bool,
    ) -> Standing {
        let standing = match self.upgrade.crossing_of(recipe) {
            Crossing::Yes => Standing::Applies,
            _ if self.judges(recipe).all(|release| release.get(&self.key).is_none() || is_refused(release)) => {
                Standing::Applies
            }
            Crossing::Unknown => Standing::Unsure,
            Crossing::No => return Standing::Void,
        };
        let decide = |condition| self.decide(cx, recipe, site, condition);
        match recipe.when.as_ref().map_or(Some(true), decide) {
            Some(false) => Standing::Void,
            _ if recipe.unless.as_ref().and_then(decide) == Some(true) => Standing::Void,
            Some(true) => standing,
            None => Standing::Undecided,
        }
    }

    /// The standing of a recipe that is about these arguments or blocks, which `path` leads to from the site.
    pub fn standing_for(
        &self,
        cx: &Context<'_, 'a>,
        recipe: &Recipe,
        site: Site<'a>,
        items: &[(&[String], Node<'a>)],
    ) -> Standing {
        self.standing(cx, recipe, site, |release| {
            items.iter().any(|&(path, item)| {
                release
                    .member_at(&self.key, &recipe.path_to(path))
                    .is_none_or(|member| misfit(cx, item, member).is_some())
            })
        })
    }

    /// The releases whose schemas tell whether a recipe's old form is gone. Up to the plugin SDK of 2020, a provider's
    /// schema kept an argument that it refused, until the next major release.
    fn judges(&self, recipe: &Recipe) -> impl Iterator<Item = &'static Release> {
        let is_removal = matches!(
            recipe.operation,
            Operation::Rename { .. }
                | Operation::Drop { .. }
                | Operation::Reshape(_)
                | Operation::Report { subject: Subject::Argument(_), .. }
        );
        let lags = is_removal && recipe.major <= 3 && recipe.major < self.upgrade.target.major;
        self.upgrade.releases_from(recipe.major + u32::from(lags))
    }

    fn decide(&self, cx: &Context<'_, 'a>, recipe: &Recipe, site: Site<'a>, condition: &Term<'a>) -> Option<bool> {
        let decide = |bindings: Bindings<'_, '_, 'a>| match recipe.operation {
            // A report is about the values that the tree shows. A rewrite has to be right for any that `-var` can give.
            Operation::Report { .. } => bindings.decide(condition, |origins| origins.is_complete),
            _ => bindings.decide(condition, |origins| origins.is_complete && !origins.is_settable),
        };
        if condition.all().iter().all(|term| term.path_from("provider").is_none()) {
            return decide(self.bindings(cx, site));
        }
        // A setting that a `provider` block leaves out stays unknown, as the environment may give it.
        let settings =
            |block: Block<'a>| Term::map(block.items().map(|item| (item.name(), Term::Source(item.value()))));
        let all = configurations::of(cx, self.block)
            .map_or(vec![Term::map([])], |blocks| blocks.into_iter().map(settings).collect());
        let mut answers = all.into_iter().map(|settings| decide(self.bindings(cx, site).with("provider", settings)));
        let first = answers.next()?;
        first.filter(|_| answers.all(|answer| answer == first))
    }

    /// A finding in the recipe's own words, if it has any.
    pub fn explain(&self, cx: &Context<'_, 'a>, recipe: &Recipe, origin: Node<'a>) {
        // What `--modernize` could not rewrite is still deprecated, so the rule `deprecated` gives these words.
        let is_said_later = recipe.is_deprecation && !matches!(recipe.operation, Operation::Report { .. });
        if let Some(message) = recipe.message.as_ref().filter(|_| !is_said_later) {
            cx.propose(recipe.finding(origin, format!("{} {}: {message}", self.upgrade.provider, recipe.release())));
        }
    }

    /// The finding for a rewrite that is `Unsure`. `advice` completes "if it was an earlier one, ...".
    pub fn report_unsure(&self, cx: &Context<'_, 'a>, recipe: &Recipe, origin: Node<'a>, what: &str, advice: &str) {
        let (provider, release) = (self.upgrade.provider, recipe.release());
        let message = format!(
            "{provider} {release} changed {what}, and no pin or lock file shows which release this code ran with; if it was an earlier one, {advice}"
        );
        cx.propose(recipe.finding(origin, message));
    }
}

/// Code as text, for a message. `near` is any node of the file that the code's spans are in.
pub(super) fn spelled(code: &Code, near: Node<'_>) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Source { span, binds, required, .. } if binds < required => format!("({})", near.tree.slice(*span)),
        Piece::Source { span, .. } => near.tree.slice(*span).into(),
        Piece::EndOfHeredoc => String::new(),
    };
    code.pieces.iter().map(piece).collect()
}
