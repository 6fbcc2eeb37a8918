//! The recipes that add, remove or move the items of a block: `rename`, `drop`, `default`, `reshape` and `split`.

mod draft;
mod followers;
mod null_defaults;
mod parts;
mod repetition;
mod split;
mod written;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use self::draft::{Change, Draft};
pub(super) use self::draft::{substituted, with_edits_inside};
use self::followers::Followers;
pub(super) use self::repetition::{Repetition, varies};
use self::written::NewItem;
use super::route::{Leg, Upgrade};
use super::sites::{Site, Standing, Upgraded, items_named, spelled};
use super::terms::Term;
use super::values;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe, Reshape};
use crate::schema::Release;

const RUN_AGAIN: &str = "undo this run, pin that release in `required_providers`, and run tflift again";

/// Applies the recipes of one leg to the blocks of a module.
pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, blocks: &[Upgraded<'a>], leg: Leg) {
    let (mut followers, mut drafts, mut data_sources) = (Followers::default(), Vec::new(), BTreeMap::new());
    for upgraded in blocks {
        let (draft, failures, needed) = Default::default();
        let mut work = Work { cx, upgraded, followers: &mut followers, draft, failures, data_sources: needed };
        for recipe in upgraded.recipes_of(leg) {
            if matches!(
                recipe.operation,
                Operation::Rename { .. } | Operation::Drop { .. } | Operation::Default { .. } | Operation::Reshape(_)
            ) {
                upgraded.sites(recipe).into_iter().for_each(|site| work.attempt(recipe, site));
            }
        }
        // A later recipe may have managed what an earlier one could not.
        let mut explained = FxHashSet::default();
        for (recipe, origin) in work.failures {
            if !work.draft.has_touched(origin) && explained.insert((origin, &recipe.message)) {
                upgraded.explain(cx, recipe, origin);
            }
        }
        for data_source in work.data_sources {
            data_sources.entry(data_source).or_insert(upgraded.block);
        }
        drafts.push(work.draft);
    }
    drafts.into_iter().flat_map(|draft| draft.into_fixes(&followers.reads)).for_each(|fix| cx.propose(fix));
    followers.propose(cx);
    for (data_source, user) in data_sources {
        cx.propose(Fix::new(AnyDialect, user, [Edit::insert(user.tree, user.end(), format!("\n\n{data_source}"))]));
    }
}

struct Work<'w, 'c, 'a> {
    cx: &'w Context<'c, 'a>,
    upgraded: &'w Upgraded<'a>,
    followers: &'w mut Followers<'a>,
    draft: Draft<'a>,
    failures: Vec<(&'w Recipe, Node<'a>)>,
    /// The `data` blocks that the new code needs.
    data_sources: Vec<String>,
}

impl<'w, 'a> Work<'w, '_, 'a> {
    fn attempt(&mut self, recipe: &'w Recipe, site: Site<'a>) {
        let (cx, upgraded, subjects) = (self.cx, self.upgraded, recipe.subjects());
        let at_path = |path: &'w [String]| site.items_at(path).into_iter().map(move |item| (path, item));
        let mut taken: Vec<_> = subjects.iter().copied().flat_map(at_path).collect();
        taken.sort_by_key(|(_, item)| item.start());
        let standing = match &recipe.operation {
            _ if taken.iter().any(|(_, item)| self.draft.has_touched(*item)) => return,
            Operation::Default { name, value } => {
                if let (Some(item), Some(default)) = (items_named(site.braces, name).next(), value) {
                    return self.fill_null(recipe, site, item, default);
                }
                let is_set = upgraded.bodies(cx, site).into_iter().any(|body| items_named(body, name).next().is_some());
                // A nested block in an override file takes the place of the other file's, and inherits nothing.
                if is_set || (recipe.inside.is_empty() && !upgraded.is_declaration(cx)) {
                    return;
                }
                upgraded.standing(cx, recipe, site, |release| is_required(upgraded.upgrade, recipe, release))
            }
            _ if taken.is_empty() && !(subjects.is_empty() && upgraded.is_declaration(cx)) => return,
            _ => upgraded.standing_for(cx, recipe, site, &taken),
        };
        let items: Vec<Node<'a>> = taken.into_iter().map(|(_, item)| item).collect();
        let origin = items.first().copied().unwrap_or(site.owner);
        // With a `when`, the recipe describes code that the new release refuses, so any such code is old.
        let is_sure = standing == Standing::Applies || (recipe.when.is_some() && !items.is_empty());
        match standing {
            Standing::Void => {}
            Standing::Undecided => self.failures.push((recipe, origin)),
            Standing::Unsure if is_split(recipe) && !is_sure => {}
            _ if is_split(recipe) && self.followers.is_ignored(cx, origin) => {}
            Standing::Applies | Standing::Unsure => match self.change(recipe, site, origin, items) {
                Some(change) if is_sure => {
                    if let Some(message) = recipe.afterwards.as_ref().filter(|_| !is_split(recipe)) {
                        let message = format!("{} {}: {message}", upgraded.upgrade.provider, recipe.major);
                        cx.propose(recipe.finding(site.owner, message));
                    }
                    self.draft.add(change)
                }
                Some(change) => self.report_unsure(recipe, &change),
                None => self.failures.push((recipe, origin)),
            },
        }
    }

    fn fill_null(&mut self, recipe: &'w Recipe, site: Site<'a>, item: Node<'a>, default: &Term<'a>) {
        let (cx, upgraded) = (self.cx, self.upgraded);
        if self.draft.has_touched(item) || !null_defaults::needs_default(cx, upgraded, recipe, item) {
            return;
        }
        let bindings = upgraded.bindings(cx, site);
        let default = Some(bindings.fold(default)).filter(|default| !default.is_null());
        let Some(value) = default.and_then(|default| null_defaults::filled(item.value(), default).code()) else {
            return;
        };
        match upgraded.standing(cx, recipe, site, |_| false) {
            Standing::Void => {}
            Standing::Undecided => self.failures.push((recipe, item)),
            Standing::Unsure => {
                let what = format!("the default of `{}`, which applies where this is null", item.name());
                upgraded.report_unsure(cx, recipe, item, &what, &format!("write `{}`", spelled(&value, item)));
            }
            Standing::Applies => {
                let mut change = Change::new(item, site);
                change.edit(item, [Edit::replace(item.value(), value)]);
                self.draft.add(change);
                self.data_sources.append(&mut bindings.missing_data_sources.take());
            }
        }
    }

    /// `None` if the code has a form that the recipe cannot rewrite.
    fn change(
        &mut self,
        recipe: &'w Recipe,
        site: Site<'a>,
        origin: Node<'a>,
        items: Vec<Node<'a>>,
    ) -> Option<Change<'a>> {
        let (cx, bindings) = (self.cx, self.upgraded.bindings(self.cx, site));
        let mut change = Change::new(origin, site);
        let new = match &recipe.operation {
            Operation::Rename { to, value, .. } => {
                // Blocks may join others of their new name. An argument can be given only once.
                if items_named(site.braces, to).any(|other| other.is(Kind::Attribute) && !self.draft.has_touched(other))
                {
                    return None;
                }
                for item in items {
                    let template = value.as_ref().filter(|_| item.is(Kind::Attribute));
                    match template
                        .map(|template| values::converted(cx, self.upgraded.bindings(cx, site), item.value(), template))
                    {
                        Some(value) if value.is_null() && !site.overrides(cx) => change.removed.push(item),
                        Some(value) => change.edit(
                            item,
                            [
                                Edit::replace(item.key(), to.as_str()).laid_out(),
                                Edit::replace(item.value(), value.code()?),
                            ],
                        ),
                        None => change.edit(item, written::renaming(item, to)),
                    }
                }
                return Some(change);
            }
            Operation::Default { name, value: None } => {
                vec![NewItem::Block { name: name.clone(), items: Vec::new(), is_wrapper: false }]
            }
            Operation::Default { name, value: Some(value) } => {
                written::argument(&bindings, name, &bindings.fold(value))?
            }
            Operation::Reshape(Reshape { split: Some(to), write, .. }) => {
                let left = written::items(&bindings, write, false)?;
                let is_free = |item: &NewItem| items_named(site.braces, item.name()).next().is_none();
                let made = split::write(cx, self.upgraded, recipe, to, &items, self.followers)?;
                change.edit(origin, made.edits);
                self.data_sources.extend(made.data_sources);
                left.into_iter().filter(is_free).collect()
            }
            Operation::Reshape(Reshape { write, .. }) => written::items(&bindings, write, recipe.when.is_none())?,
            _ => Vec::new(),
        };
        change.removed = items;
        let release = self.upgraded.upgrade.release_of(recipe)?;
        let schema = match &recipe.inside[..] {
            [] => release.get(&self.upgraded.key),
            inside => release.member_at(&self.upgraded.key, inside).and_then(|member| member.ty.object()),
        };
        self.draft.place(&mut change, site, new, schema)?;
        self.data_sources.append(&mut bindings.missing_data_sources.take());
        Some(change)
    }

    fn report_unsure(&self, recipe: &Recipe, change: &Change<'a>) {
        let (what, advice) = match (&recipe.operation, change.written()) {
            (Operation::Default { name, .. }, Some(code)) => {
                (format!("the default of `{name}`"), format!("write `{}`", spelled(&code, change.origin)))
            }
            (Operation::Drop { name }, _) => (format!("what `{name}` does"), "remove it".into()),
            (Operation::Reshape(_), Some(code)) => {
                ("this block".into(), format!("write `{}`", spelled(&code, change.origin)))
            }
            _ => return,
        };
        // Later recipes would go on from what this one writes, as they rename `allow_blob_public_access`.
        let Upgraded { upgrade, key, .. } = self.upgraded;
        let is_kept = |name: &str| upgrade.target.member_at(key, &recipe.path_to(&[name.into()])).is_some();
        let advice = if change.added_names().all(is_kept) { &advice } else { RUN_AGAIN };
        self.upgraded.report_unsure(self.cx, recipe, change.origin, &what, advice);
    }
}

fn is_split(recipe: &Recipe) -> bool {
    matches!(recipe.operation, Operation::Reshape(Reshape { split: Some(_), .. }))
}

/// Whether a release requires what a `default` recipe writes. azurerm 4 still needs its `features` block, but checks
/// that itself and has it as optional in its schema. So a provider's block stays required once it has been.
fn is_required(upgrade: Upgrade, recipe: &Recipe, release: &'static Release) -> bool {
    let Operation::Default { name, value } = &recipe.operation else { return false };
    let path = recipe.path_to(std::slice::from_ref(name));
    let requires =
        |release: &'static Release| release.member_at(&recipe.key, &path).is_some_and(|member| member.required);
    requires(release)
        || (recipe.key == "provider" && value.is_none() && upgrade.releases_from(recipe.major).any(requires))
}

/// The `provider` block that a root has to gain if the target requires a setting, as azurerm does `features {}`.
pub(super) fn required_provider_block(cx: &Context<'_, '_>, upgrade: Upgrade, local_name: &str) -> Option<String> {
    let all = cx.options.recipes.of_type(upgrade.family(), "provider");
    let recipes = all.iter().filter(|recipe| recipe.inside.is_empty());
    let setting = |recipe: &Recipe| match &recipe.operation {
        Operation::Default { name, value } if is_required(upgrade, recipe, upgrade.target) => match value {
            None => Some(format!("{name} {{}}\n")),
            Some(value) => Some(format!("{name} = {}\n", strings::quote(&Term::as_text(value)?))),
        },
        _ => None,
    };
    let settings: String = recipes.filter_map(setting).collect();
    (!settings.is_empty()).then(|| format!("provider {} {{\n{settings}}}", strings::quote(local_name)))
}
