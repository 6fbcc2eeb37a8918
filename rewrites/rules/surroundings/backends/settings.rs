//! Works out what has to change in one set of a backend's settings, wherever they are written.

use super::facts::{self, Change, Fate};
use super::{others, s3};
use crate::model::version::{Constraint, Version};
use crate::rules::prelude::*;
use crate::rules::shared::settings;

/// Where settings are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules::surroundings) enum Form {
    /// `backend "s3" { ... }`
    Block,
    /// The `config` of a `terraform_remote_state`, which only reads a state and may compute its values.
    RemoteState,
    /// A file for `terraform init -backend-config=FILE`.
    File,
    /// The `config` of Terragrunt's `remote_state`.
    Terragrunt,
}

pub(in crate::rules::surroundings) struct Settings<'s, 'a> {
    pub backend: &'s str,
    /// The braces, or the root of a file.
    pub body: Node<'a>,
    pub form: Form,
    pub releases: Releases,
    /// Terraform merges these settings with others, from a block or a file.
    pub is_partial: bool,
    /// Whether a computed value can be `""`.
    pub may_be_empty: &'s dyn Fn(Node<'a>) -> bool,
}

/// The releases that have run a module, and those that are to run it.
#[derive(Clone, Copy)]
pub(in crate::rules::surroundings) struct Releases {
    allowed: Constraint,
    /// 0.11 was the last to run it.
    pub is_old: bool,
    /// This run takes it to 1.x.
    pub is_moving_to_1: bool,
}

/// One thing to do about the settings.
pub(in crate::rules::surroundings) struct Advice<'a> {
    pub origin: Node<'a>,
    /// For the user, if there are no edits or they cannot be made.
    pub message: String,
    pub edits: Vec<Edit>,
}

impl Releases {
    pub fn of(cx: &Context<'_, '_>) -> Self {
        const V1: Version = Version([1, 0, 0]);
        let is_for_later = cx.module.outline.has_lock_file || settings::requires(cx, Version([0, 14, 0]));
        let limit = match cx.target {
            // Code for 1.x may use what came back later, such as `skip_requesting_account_id`.
            Target::V0_13 if is_for_later => Some(Version::V0_13),
            Target::V0_12 => Some(Version::V0_13),
            Target::V0_13 => Some(Version([0, 14, 0])),
            // A module that is held to `~> 1.5.0` must not be given what only 1.6 reads.
            Target::V1 => [cx.module, cx.model.root_of(cx.module)]
                .iter()
                .filter_map(|module| module.required_version()?.limit.filter(|limit| *limit > V1))
                .min(),
        };
        let is_old = matches!(cx.dialect(), Dialect::Old | Dialect::HalfMigrated);
        let is_declared_older = cx.module.required_version().is_some() && !settings::requires(cx, V1);
        let is_moving_to_1 = cx.target == Target::V1 && (is_old || is_declared_older);
        Self { allowed: Constraint { limit, ..Constraint::default() }, is_old, is_moving_to_1 }
    }

    /// The same, for settings that are known to be written for 0.11 whatever their module's dialect is.
    pub fn after_0_11(self, target: Target) -> Self {
        Self { is_old: true, is_moving_to_1: target == Target::V1, ..self }
    }

    /// Whether this release or a later one is to run the module.
    pub fn reach(self, release: Version) -> bool {
        self.allowed.reaches(release)
    }
}

impl<'a> Advice<'a> {
    pub fn change(origin: Node<'a>, message: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { origin, message: message.into(), edits: edits.into_iter().collect() }
    }

    pub fn ask(origin: Node<'a>, message: impl Into<String>) -> Self {
        Self::change(origin, message, [])
    }
}

impl<'a> Settings<'_, 'a> {
    pub fn advice(&self) -> Vec<Advice<'a>> {
        let mut advice = Vec::new();
        // The items that move into one map, by that map's name.
        let mut maps: Vec<(&str, Vec<(&str, Node<'a>)>)> = Vec::new();
        for item in self.body.items() {
            for change in facts::changes(self.name(), item.name()).filter(|change| self.heeds(change, item)) {
                match change.successor.and_then(|successor| successor.split_once('.')) {
                    Some((map, entry)) => match maps.iter_mut().find(|(name, _)| *name == map) {
                        Some((_, entries)) => entries.push((entry, item)),
                        None => maps.push((map, vec![(entry, item)])),
                    },
                    None if change.fate == Fate::OnlyBool => advice.extend(self.as_bool(item)),
                    None => advice.push(self.replaced(item, change)),
                }
            }
        }
        advice.extend(maps.iter().map(|(map, entries)| s3::gathered(self, map, entries)));
        advice.extend(if self.name() == "s3" { s3::advice(self) } else { others::advice(self) });
        advice
    }

    pub(super) fn name(&self) -> &str {
        facts::current_name(self.backend)
    }

    /// The text of an argument that is a plain string.
    pub(super) fn text_of(&self, argument: &str) -> Option<String> {
        self.body.argument(argument)?.literal().map(Into::into)
    }

    /// Whether a value is `""`, which 0.11 took for a setting that was left out.
    pub(super) fn is_empty(value: Node<'_>) -> bool {
        value.literal().is_some_and(|text| text.is_empty())
    }

    fn heeds(&self, change: &Change, item: Node<'a>) -> bool {
        // A deprecated spelling still works. It conflicts with its successor in the settings that these are merged
        // with, Terragrunt reads only the old one for itself, and only the old one may be empty.
        let may_modernise = || {
            self.releases.is_moving_to_1
                && !self.is_partial
                && !Self::is_empty(item.value())
                && !(self.may_be_empty)(item.value())
        };
        // Terragrunt keeps `project` from Terraform, and creates a missing bucket there.
        let is_terragrunts = self.form == Form::Terragrunt && item.is_named("project");
        self.releases.reach(change.release) && !is_terragrunts && (change.fate != Fate::Deprecated || may_modernise())
    }

    fn as_bool(&self, item: Node<'a>) -> Option<Advice<'a>> {
        let value = item.value();
        let truth = match value.number() {
            Some(number) => number != 0.0,
            None if matches!(&*value.literal()?, "true" | "false" | "1" | "0") => return None,
            None => bool_of(value)?,
        };
        let message = format!("`{}` now takes only a bool; write `{truth}`", item.name());
        Some(Advice::change(item, message, [Edit::replace(value, truth.to_string())]))
    }

    /// Renames an argument, or removes it.
    fn replaced(&self, item: Node<'a>, change: &Change) -> Advice<'a> {
        let gone = format!("the {} backend has no `{}` from {} on", self.name(), item.name(), change.release_name);
        let Some(successor) = change.successor else {
            return Advice::change(item, format!("{gone}; remove it"), [Edit::remove(item)]);
        };
        let name = successor.trim_end_matches("[]");
        let mut edits = vec![Edit::replace(item.key(), name).laid_out()];
        edits.extend((name != successor).then(|| Edit::replace(item.value(), code!["[", item.value(), "]"])));
        // Where both are set, the newer name won unless its value was empty.
        match self.body.item(name) {
            Some(newer) if Self::is_empty(newer.value()) => edits.push(Edit::remove(newer)),
            Some(newer) if (self.may_be_empty)(newer.value()) => {
                return Advice::ask(item, format!("{gone}; give its value to `{name}` for when that is empty"));
            }
            Some(_) => edits = vec![Edit::remove(item)],
            None => {}
        }
        Advice::change(item, format!("{gone}; write `{name}`"), edits)
    }
}

/// What 0.11 took a literal for, where it wanted a bool.
pub(super) fn bool_of(value: Node<'_>) -> Option<bool> {
    match value.literal().as_deref().unwrap_or(value.text()) {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// What to do about a backend that the releases no longer have. `name` is the string that names it.
pub(in crate::rules::surroundings) fn type_advice<'a>(
    name: Node<'a>,
    backend: &str,
    form: Form,
    releases: Releases,
) -> Option<Advice<'a>> {
    let removal = facts::removal(backend).filter(|removal| releases.reach(removal.release))?;
    let gone = format!("Terraform {} removed the {backend} backend", removal.release_name);
    Some(match removal.successor {
        Some(successor) => Advice::change(
            name,
            format!("{gone}; write `{successor}`"),
            [Edit::replace(name, strings::quote(successor))],
        ),
        None if form == Form::RemoteState => Advice::ask(
            name,
            format!("{gone}; move the state that this reads to another backend first, and name that here"),
        ),
        None => Advice::ask(
            name,
            format!(
                "{gone}; move the state first: with the release that runs it now, name another backend here and \
                 run `terraform init`, which offers to copy the state"
            ),
        ),
    })
}
