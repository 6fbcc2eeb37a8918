//! Which providers a module uses, which releases it allows, and so which schema fits a block.

use rustc_hash::{FxHashMap, FxHashSet};

use super::version::Constraint;
use super::{Index, Module};
use crate::schema::{self, BlockSchema, Member};
use crate::syntax::Node;

pub(super) type Providers<'a> = FxHashMap<&'a str, Constraint>;

/// The local name of the provider that a `resource`, `data` or `provider` block belongs to.
pub(crate) fn provider_name(block: Node<'_>) -> Option<&str> {
    let chosen = block.argument("provider").filter(|_| block.name() != "provider").map(Node::unwrapped);
    match (chosen, block.name()) {
        (Some(chosen), _) => chosen.name().split('.').next(),
        (None, "provider") => block.label(0)?.split('.').next(),
        (None, _) => block.label(0)?.split('_').next(),
    }
}

/// A local name such as `google-beta` still has the resources of its type's prefix.
fn family(label: &str) -> &str {
    label.split(['_', '-', '.']).next().unwrap_or(label)
}

impl<'a> Module<'a> {
    pub fn required_providers(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks("terraform").flat_map(Node::items).filter(|item| item.name() == "required_providers")
    }

    /// Each string that constrains a provider's version, with the provider's name.
    pub fn provider_pins(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        let in_blocks =
            self.blocks("provider").filter_map(|block| Some((provider_name(block)?, block.argument("version")?)));
        let required = self.required_providers().flat_map(Node::items).filter_map(|entry| {
            let version = if entry.value().is_braces() { entry.argument("version")? } else { entry.value() };
            Some((entry.name(), version))
        });
        in_blocks.chain(required)
    }

    pub fn required_versions(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks("terraform").filter_map(|settings| settings.argument("required_version"))
    }

    /// The Terraform releases that it allows, if it says.
    pub fn required_version(&self) -> Option<Constraint> {
        self.required_versions().filter_map(Node::literal).map(|text| Constraint::parse(&text)).reduce(Constraint::and)
    }
}

impl<'a> Index<'a> {
    /// The releases of a provider that a module allows, or else that the nearest caller with a pin does.
    pub fn provider_constraint(&self, module: &Module<'a>, provider: &str) -> Constraint {
        let pins = module.providers.get_or_init(|| {
            let mut pins = Providers::default();
            let (mut queue, mut seen) = (std::collections::VecDeque::from([module]), FxHashSet::default());
            while let Some(module) = queue.pop_front() {
                let mut own = Providers::default();
                for (name, version) in module.provider_pins() {
                    let constraint = own.entry(name).or_default();
                    *constraint = constraint.and(Constraint::parse(&version.literal().unwrap_or_default()));
                }
                for (name, constraint) in own {
                    pins.entry(name).or_insert(constraint);
                }
                queue.extend(
                    module.callers.iter().map(|call| self.module(*call)).filter(|caller| seen.insert(caller.id)),
                );
            }
            pins
        });
        pins.get(provider).copied().unwrap_or_default()
    }

    /// The schema of a `resource`, `data` or `provider` block.
    pub fn provider_schema(&self, block: Node<'a>) -> Option<&'static BlockSchema> {
        self.schema(block.value())
    }

    pub(super) fn find_provider_schema(&self, block: Node<'a>) -> Option<&'static BlockSchema> {
        let (provider, label) = (provider_name(block)?, block.label(0)?);
        let key = if block.name() == "provider" { "provider".to_owned() } else { [block.name(), label].join(".") };
        let family = family(label);
        let constraint = self.provider_constraint(self.module(block), provider);
        let embedded = || {
            let mut fitting = schema::releases(family).enumerate().filter(|(position, release)| {
                // A pin older than every schema has to rise to the oldest, which is the first that 0.12 runs.
                constraint.lowest.0[0] <= release.major && (*position == 0 || constraint.reaches_major(release.major))
            });
            fitting.find_map(|(_, release)| release.get(&key))
        };
        let supplied = self.supplied.get(provider, &key).or_else(|| self.supplied.get(family, &key));
        supplied.or_else(embedded).or_else(|| schema::built_in(&key))
    }

    /// Whether a resource has this attribute in any embedded release that its module allows.
    pub fn is_in_some_release(&self, resource: Node<'a>, attribute: &str) -> bool {
        let (Some(provider), Some(label)) = (provider_name(resource), resource.label(0)) else { return false };
        let constraint = self.provider_constraint(self.module(resource), provider);
        let allowed = schema::releases(family(label)).filter(|release| constraint.reaches_major(release.major));
        let key = [resource.name(), label].join(".");
        allowed.filter_map(|release| release.get(&key)).any(|schema| schema.get(attribute).is_some())
    }

    /// Whether the module may be written for a release in which this member has another shape.
    pub(super) fn may_be_reshaped(&self, item: Node<'a>, member: &Member) -> bool {
        let module = self.module(item);
        let Some(major) = member.reshaped_in.filter(|_| !module.outline.dialect.is_old()) else { return false };
        provider_name(item.top_level()).is_some_and(|name| self.provider_constraint(module, name).reaches_major(major))
    }
}
