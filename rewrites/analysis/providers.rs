//! Which schema fits a block, given the releases of its provider that the module allows.

use super::Analysis;
use crate::model::provider_name;
use crate::schema::{self, BlockSchema, Member};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

/// A local name such as `google-beta` still has the resources of its type's prefix.
fn family(label: &str) -> &str {
    label.split(['_', '-', '.']).next().unwrap_or(label)
}

impl<'a> Analysis<'a> {
    /// The schema of a `resource`, `data` or `provider` block.
    pub fn provider_schema(&self, block: impl Into<Node<'a>>) -> Option<&'static BlockSchema> {
        self.schema(block.into().value())
    }

    pub(super) fn find_provider_schema(&self, block: Node<'a>) -> Option<&'static BlockSchema> {
        let (provider, label) = (provider_name(block)?, block.first_label()?);
        let key = if block.block_kind() == BlockKind::Provider {
            "provider".to_owned()
        } else {
            [block.name(), label].join(".")
        };
        let family = family(label);
        let constraint = self.model.provider_constraint(self.model.module_of(block), provider);
        let embedded = || {
            let mut fitting = schema::releases(family).enumerate().filter(|(position, release)| {
                // A pin older than every schema has to rise to the oldest, which is the first that 0.12 runs.
                constraint.lowest.0[0] <= release.major && (*position == 0 || constraint.reaches_major(release.major))
            });
            fitting.find_map(|(_, release)| release.get(&key))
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

    /// Whether the module may be written for a release in which this member has another shape.
    pub(super) fn may_be_reshaped(&self, item: Node<'a>, member: &Member) -> bool {
        let module = self.model.module_of(item);
        let Some(major) = member.reshaped_in.filter(|_| !self.dialect(module).is_old()) else { return false };
        provider_name(item.top_level())
            .is_some_and(|name| self.model.provider_constraint(module, name).reaches_major(major))
    }
}
