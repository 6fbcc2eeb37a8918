//! Which schema fits a block, given the releases of its provider that the module allows.

use super::{Analysis, Dialect};
use crate::api::provider_choice::UPGRADABLE;
use crate::model::provider_name;
use crate::model::version::{Constraint, Version};
use crate::schema::{self, BlockSchema, Member, Release, Shape, facts};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

/// A local name such as `google-beta` still has the resources of its type's prefix.
fn family(label: &str) -> &str {
    label.split(['_', '-', '.']).next().unwrap_or(label)
}

/// What a schema calls a top-level block: `provider`, `resource.aws_vpc` or `data.aws_ami`.
pub(crate) fn schema_key(block: Node<'_>) -> Option<String> {
    match block.block_kind() {
        BlockKind::Provider => Some("provider".into()),
        BlockKind::Resource | BlockKind::Data => Some([block.name(), block.first_label()?].join(".")),
        _ => None,
    }
}

/// The name that a schema knows an item by. A `dynamic "tag"` block stands for `tag`.
pub(crate) fn member_name(item: Node<'_>) -> &str {
    item.first_label().filter(|_| item.block_kind() == BlockKind::Dynamic).unwrap_or(item.name())
}

/// The names that lead from a top-level block to an item in it, such as `["ingress", "from_port"]`.
pub(crate) fn member_path(item: Node<'_>) -> Vec<&str> {
    let is_content = |item: Node<'_>| {
        item.block_kind() == BlockKind::Content
            && item.owner().is_some_and(|owner| owner.block_kind() == BlockKind::Dynamic)
    };
    let items = item.ancestors().filter(|node| node.is_item() && !node.is_top_level() && !is_content(*node));
    let mut path: Vec<_> = items.map(member_name).collect();
    path.reverse();
    path
}

/// The embedded releases that a constraint allows, oldest first.
fn allowed_releases(provider: &str, constraint: Constraint) -> impl Iterator<Item = &'static Release> {
    schema::releases(provider).filter(move |release| {
        let versions = release.versions();
        constraint.lowest < Version(versions.end) && constraint.reaches(Version(versions.start))
    })
}

/// Whether a constraint allows a major release, up to the newest embedded, whose schema tflift lacks.
fn has_gaps(provider: &str, constraint: Constraint) -> bool {
    let first = facts::first_release_for_0_12(provider).and_then(Version::parse).map(|(first, _)| first);
    let lowest = first.unwrap_or_default().max(constraint.lowest).0[0];
    let is_missing =
        |major| constraint.reaches_major(major) && schema::releases(provider).all(|release| release.major != major);
    (lowest..=newest_major(provider).max(lowest)).any(is_missing)
}

fn newest_major(provider: &str) -> u32 {
    schema::releases(provider).next_back().map_or(0, |release| release.major)
}

/// How many major releases after the last one for Terraform 0.11 the provider first had this block's type, or else
/// this argument of it: 1 for what came with aws 3. It is 0 for what was there before, and for what no schema has.
pub(super) fn majors_past_0_11(block: Node<'_>, argument: Option<&str>) -> u32 {
    let first = || {
        // google-beta has types years before the google provider, whose schemas stand in for it.
        let provider = provider_name(block).filter(|name| block.first_label().map(family) == Some(*name))?;
        let having = schema::history(provider, &schema_key(block)?)?.releases_with(argument.as_slice(), false);
        let first = schema::releases(provider).nth(having.trailing_zeros() as usize)?;
        let last = facts::last_major_for_0_11(provider)?;
        schema::releases(provider).find(|release| release.major == last)?;
        first.major.checked_sub(last)
    };
    first().unwrap_or(0)
}

/// Whether a provider's newest embedded schema is of its newest major release. Any other may have a later one.
fn is_up_to_date(provider: &str) -> bool {
    provider == "template" || UPGRADABLE.contains(&provider)
}

/// How the releases of a provider that a module allows let a member be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forms {
    /// One of them takes `labels { ... }`.
    pub block: bool,
    /// One of them takes `labels = ...`.
    pub argument: bool,
    /// The module also allows a major release, up to the newest embedded, whose schema tflift lacks.
    pub has_gaps: bool,
}

impl<'a> Analysis<'a> {
    /// The forms that the allowed releases accept for an item at any depth of a `resource`, `data` or `provider` block.
    /// If none has such a member, neither form is set. A schema from `--schema` is the only one asked.
    pub fn accepted_forms(&self, item: Node<'a>) -> Forms {
        let top = item.top_level();
        let (Some(provider), Some(label), Some(key)) = (provider_name(top), top.first_label(), schema_key(top)) else {
            return Forms::default();
        };
        let (family, constraint) = (family(label), self.model.provider_constraint(self.model.module_of(top), provider));
        let with = |forms: Forms, member: &Member| Forms {
            block: forms.block || member.takes_blocks(),
            argument: forms.argument || !member.is_block,
            ..forms
        };
        if [provider, family].iter().any(|name| self.supplied_schemas.get(name, &key).is_some()) {
            return self.member(item).into_iter().fold(Forms::default(), with);
        }
        let forms = Forms { has_gaps: has_gaps(family, constraint), ..Forms::default() };
        let path = member_path(item);
        allowed_releases(family, constraint).filter_map(|release| release.member_at(&key, &path)).fold(forms, with)
    }

    /// The schema of a `resource`, `data` or `provider` block.
    pub fn provider_schema(&self, block: impl Into<Node<'a>>) -> Option<&'static BlockSchema> {
        self.schema(block.into().value())
    }

    pub(super) fn find_provider_schema(&self, block: Node<'a>) -> Option<&'static BlockSchema> {
        let (provider, label) = (provider_name(block)?, block.first_label()?);
        let (key, family, module) = (schema_key(block)?, family(label), self.model.module_of(block));
        let constraint = self.model.provider_constraint(module, provider);
        let embedded = || {
            // 0.11's code needs an answer, and its pin may be older than every schema: the oldest is then the nearest.
            let is_before = |oldest: &&Release| !constraint.reaches(Version(oldest.versions().start));
            let nearest =
                schema::releases(family).next().filter(|_| self.dialect(module) != Dialect::New).filter(is_before);
            allowed_releases(family, constraint).chain(nearest).find_map(|release| release.get(&key))
        };
        let supplied = self.supplied_schemas.get(provider, &key).or_else(|| self.supplied_schemas.get(family, &key));
        supplied.or_else(embedded).or_else(|| schema::built_in(&key))
    }

    /// Whether a resource has this attribute in any embedded release that its module allows.
    pub fn is_in_some_release(&self, resource: Node<'a>, attribute: &str) -> bool {
        let (Some(provider), Some(label)) = (provider_name(resource), resource.first_label()) else { return false };
        let constraint = self.model.provider_constraint(self.model.module_of(resource), provider);
        let allowed = schema::releases(family(label)).filter(|release| constraint.reaches_major(release.major));
        let key = [resource.name(), label].join(".");
        allowed.filter_map(|release| release.get(&key)).any(|schema| schema.get(attribute).is_some())
    }

    /// A resource's schema in each embedded release, whichever its module allows.
    pub fn all_schemas(&self, resource: Node<'a>) -> impl Iterator<Item = &'static BlockSchema> {
        let key = schema_key(resource).unwrap_or_default();
        schema::releases(family(resource.first_label().unwrap_or_default()))
            .filter_map(move |release| release.get(&key))
    }

    /// Whether each major release that a resource's module allows is embedded, and so is the one after them. What such a
    /// release gained after its embedded schema was taken then shows in the next.
    pub fn knows_each_allowed_release(&self, resource: Node<'a>) -> bool {
        provider_name(resource).is_some_and(|provider| {
            let constraint = self.model.provider_constraint(self.model.module_of(resource), provider);
            !constraint.reaches_major(newest_major(provider)) && !has_gaps(provider, constraint)
        })
    }

    /// Whether the embedded schemas reach the newest major release of a resource's own provider. google's stand in
    /// for google-beta, which has more.
    pub fn knows_newest_release(&self, resource: Node<'a>) -> bool {
        provider_name(resource).is_some_and(is_up_to_date)
    }

    /// Whether a resource's attribute is a list in any embedded release that its module allows.
    pub fn is_list_in_some_release(&self, resource: Node<'a>, path: &[&str]) -> bool {
        let (Some(provider), Some(label), Some(key)) =
            (provider_name(resource), resource.first_label(), schema_key(resource))
        else {
            return false;
        };
        let constraint = self.model.provider_constraint(self.model.module_of(resource), provider);
        let mut members =
            allowed_releases(family(label), constraint).filter_map(|release| release.member_at(&key, path));
        members.any(|member| matches!(member.ty.shape(), Shape::List(_)))
    }

    /// Whether a top-level block may be written for a release of its provider that tflift has no schema for.
    /// Code that has run on Terraform 0.13 or later shows it by a lock file, or by naming the provider's `source`.
    pub(super) fn may_be_for_unknown_release(&self, block: Node<'a>) -> bool {
        let module = self.model.module_of(block);
        if !matches!(self.dialect(module), Dialect::New | Dialect::Unclear) {
            return false;
        }
        let (Some(provider), Some(label), Some(key)) = (provider_name(block), block.first_label(), schema_key(block))
        else {
            return false;
        };
        let (family, constraint) = (family(label), self.model.provider_constraint(module, provider));
        let allows_later = !is_up_to_date(family) && constraint.reaches_major(newest_major(family) + 1);
        let has_source = || {
            let mut entries = module.required_providers().filter_map(|required| required.item(provider));
            module.outline.has_lock_file || entries.any(|entry| entry.item("source").is_some())
        };
        (allows_later || has_gaps(family, constraint))
            && schema::releases(family).next().is_some()
            && [provider, family].iter().all(|name| self.supplied_schemas.get(name, &key).is_none())
            && has_source()
    }

    /// Whether the module may be written for a release in which this member has another shape.
    pub(super) fn may_be_reshaped(&self, item: Node<'a>, member: &Member) -> bool {
        let module = self.model.module_of(item);
        let Some(major) = member.reshaped_in.filter(|_| !self.dialect(module).is_old()) else { return false };
        provider_name(item.top_level())
            .is_some_and(|name| self.model.provider_constraint(module, name).reaches_major(major))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(provider: &str, constraint: &str) -> Vec<[u32; 2]> {
        let releases = allowed_releases(provider, Constraint::parse(constraint));
        releases.map(|release| [release.version[0], release.version[1]]).collect()
    }

    #[test]
    fn a_schema_stands_for_its_whole_major_release() {
        assert_eq!(allowed("aws", "3.1.0"), [[3, 74]]);
        assert_eq!(allowed("aws", ">= 3.76, < 5"), [[3, 74], [4, 67]]);
        assert!(allowed("aws", "~> 7.0").is_empty());
    }

    #[test]
    fn between_two_schemas_of_one_major_either_may_fit() {
        assert_eq!(allowed("docker", "2.5.0"), [[2, 5]]);
        assert_eq!(allowed("docker", "~> 2.11.0"), [[2, 5], [2, 23]]);
        assert_eq!(allowed("docker", "~> 2.23"), [[2, 23]]);
    }
}
