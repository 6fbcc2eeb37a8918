//! Which provider a block belongs to, and which releases of Terraform and of each provider a module allows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::version::Constraint;
use super::{Model, Module};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

pub(super) type Pins<'a> = FxHashMap<&'a str, Constraint>;

/// The local name of the provider that a `resource`, `data` or `provider` block belongs to.
pub(crate) fn provider_name<'a>(block: impl Into<Node<'a>>) -> Option<&'a str> {
    let block = block.into();
    match (block.block_kind(), block.argument("provider")) {
        (BlockKind::Provider, _) => block.first_label()?.split('.').next(),
        (_, Some(chosen)) => chosen.unwrapped().name().split('.').next(),
        (_, None) => block.first_label()?.split('_').next(),
    }
}

impl<'a> Module<'a> {
    pub fn required_providers(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks(BlockKind::Terraform).flat_map(|settings| settings.items_of(BlockKind::RequiredProviders))
    }

    /// Each string that constrains a provider's version, with the provider's name.
    pub fn provider_pins(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        let in_blocks = self
            .blocks(BlockKind::Provider)
            .filter_map(|block| Some((provider_name(block)?, block.argument("version")?)));
        let required = self.required_providers().flat_map(Node::items).filter_map(|entry| {
            let version = if entry.value().is_braces() { entry.argument("version")? } else { entry.value() };
            Some((entry.name(), version))
        });
        in_blocks.chain(required)
    }

    pub fn required_versions(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks(BlockKind::Terraform).filter_map(|settings| settings.argument("required_version"))
    }

    /// The Terraform releases that it allows, if it says.
    pub fn required_version(&self) -> Option<Constraint> {
        self.required_versions().filter_map(Node::literal).map(|text| Constraint::parse(&text)).reduce(Constraint::and)
    }
}

impl<'a> Model<'a> {
    /// The releases of a provider that a module allows, or else that the nearest caller with a pin does.
    pub fn provider_constraint(&self, module: &Module<'a>, provider: &str) -> Constraint {
        let pins = module.pins.get_or_init(|| {
            let mut pins = Pins::default();
            let (mut queue, mut seen) = (std::collections::VecDeque::from([module]), FxHashSet::default());
            while let Some(module) = queue.pop_front() {
                let mut own = Pins::default();
                for (name, version) in module.provider_pins() {
                    let constraint = own.entry(name).or_default();
                    *constraint = constraint.and(Constraint::parse(&version.literal().unwrap_or_default()));
                }
                for (name, constraint) in own {
                    pins.entry(name).or_insert(constraint);
                }
                queue.extend(
                    module.callers.iter().map(|call| self.module_of(*call)).filter(|caller| seen.insert(caller.id)),
                );
            }
            pins
        });
        pins.get(provider).copied().unwrap_or_default()
    }
}
