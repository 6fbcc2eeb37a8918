//! Which provider a block belongs to, and which releases of Terraform and of each provider a module allows.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::version::Constraint;
use super::{Model, Module};
use crate::syntax::views::BlockKind;
use crate::syntax::{Node, strings};

/// What has been worked out about a module's providers, by their local names.
#[derive(Default)]
pub(super) struct Pins<'a> {
    own_constraints: OnceCell<FxHashMap<&'a str, Constraint>>,
    /// Those of the module and its callers together.
    constraints: OnceCell<FxHashMap<&'a str, Constraint>>,
    /// The ids of the modules that use each provider, among this module and all that it calls.
    users: OnceCell<BTreeMap<&'a str, Vec<usize>>>,
}

/// A provider that a module uses.
#[derive(Debug)]
pub(crate) struct UsedProvider {
    /// What the module calls it.
    pub local_name: String,
    /// Its name in the registry, if tflift can upgrade it.
    pub known_as: Option<&'static str>,
    /// The releases that the code may have run with.
    pub ran_with: Constraint,
}

/// The local name of the provider that a `resource`, `data` or `provider` block belongs to.
pub(crate) fn provider_name<'a>(block: impl Into<Node<'a>>) -> Option<&'a str> {
    let block = block.into();
    match (block.block_kind(), block.argument("provider")) {
        (BlockKind::Provider, _) => block.first_label()?.split('.').next(),
        (_, Some(chosen)) => chosen.unwrapped().name().split('.').next(),
        (_, None) => block.first_label()?.split('_').next(),
    }
}

/// Whether a `provider` block sets something, such as `region`. One that does not only stands for its caller's.
pub(crate) fn has_provider_settings<'a>(block: impl Into<Node<'a>>) -> bool {
    block.into().items().any(|item| !matches!(item.name(), "alias" | "version"))
}

/// Each string in some top-level blocks that constrains a provider's version, with the provider's name.
pub(crate) fn provider_pins<'a, Blocks: Iterator<Item = Node<'a>>>(
    top_level: impl Fn() -> Blocks,
) -> impl Iterator<Item = (&'a str, Node<'a>)> {
    let of_kind = |kind| top_level().filter(move |block| block.block_kind() == kind);
    let in_blocks =
        of_kind(BlockKind::Provider).filter_map(|block| provider_name(block).zip(block.argument("version")));
    let required = of_kind(BlockKind::Terraform).flat_map(|settings| settings.items_of(BlockKind::RequiredProviders));
    in_blocks.chain(required.flat_map(Node::items).filter_map(|entry| {
        let version = if entry.value().is_braces() { entry.argument("version")? } else { entry.value() };
        Some((entry.name(), version))
    }))
}

impl<'a> Module<'a> {
    pub fn required_providers(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks(BlockKind::Terraform).flat_map(|settings| settings.items_of(BlockKind::RequiredProviders))
    }

    /// The entry for one provider in `required_providers`.
    pub fn provider_requirement(&self, name: &str) -> Option<Node<'a>> {
        self.required_providers().find_map(|required| required.item(name))
    }

    /// The `source` that the module declares for a provider.
    pub fn provider_source(&self, name: &str) -> Option<Cow<'a, str>> {
        self.provider_requirement(name)?.argument("source")?.literal()
    }

    /// The local name of each provider that the module itself uses, with the first block or entry that does.
    pub fn used_providers(&self) -> BTreeMap<&'a str, Node<'a>> {
        let blocks = self.blocks(BlockKind::Provider).chain(self.resources_and_data());
        let blocks = blocks.filter_map(|block| Some((provider_name(block)?, block.node())));
        let passed = self.blocks(BlockKind::Module).filter_map(|call| call.item("providers")).flat_map(Node::items);
        let passed = passed.filter_map(|entry| Some((entry.value().name().split('.').next()?, entry)));
        let required = self.required_providers().flat_map(Node::items).map(|entry| (entry.name(), entry));
        let mut used = BTreeMap::new();
        for (name, user) in blocks.chain(passed).chain(required) {
            if name != "terraform" && strings::is_identifier(name) {
                used.entry(name).or_insert(user);
            }
        }
        used
    }

    /// The releases of each provider that the module's own text allows.
    pub fn own_provider_constraints(&self) -> &FxHashMap<&'a str, Constraint> {
        self.pins.get_or_init(Pins::default).own_constraints.get_or_init(|| {
            let mut own = FxHashMap::<_, Constraint>::default();
            for (name, version) in self.provider_pins() {
                let constraint = own.entry(name).or_default();
                *constraint = constraint.and(Constraint::parse(&version.literal().unwrap_or_default()));
            }
            own
        })
    }

    /// Each string that constrains a provider's version, with the provider's name.
    pub fn provider_pins(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        provider_pins(|| self.top_level())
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
    /// The releases of a provider that a module and its callers allow. Where they contradict each other, as two roots
    /// on different major releases do, the module itself and then the nearer caller count.
    pub fn provider_constraint(&self, module: &Module<'a>, provider: &str) -> Constraint {
        let constraints = module.pins.get_or_init(Pins::default).constraints.get_or_init(|| {
            let mut all = FxHashMap::<_, Constraint>::default();
            let (mut queue, mut seen) = (VecDeque::from([module]), FxHashSet::default());
            while let Some(module) = queue.pop_front() {
                for (&name, &constraint) in module.own_provider_constraints() {
                    let known = all.entry(name).or_insert(constraint);
                    *known = Some(known.and(constraint)).filter(|both| !both.is_empty()).unwrap_or(*known);
                }
                queue.extend(
                    module.callers.iter().map(|call| self.module_of(*call)).filter(|caller| seen.insert(caller.id)),
                );
            }
            all
        });
        constraints.get(provider).copied().unwrap_or_default()
    }

    /// The local names of the providers that a module uses, or any module that it calls, in order.
    pub fn providers_of_tree<'m>(&'m self, top: &'m Module<'a>) -> impl Iterator<Item = &'a str> {
        self.users_by_provider(top).keys().copied()
    }

    /// The modules that use a provider, among `top` and all that it calls.
    pub fn provider_users<'m>(
        &'m self,
        top: &'m Module<'a>,
        provider: &str,
    ) -> impl Iterator<Item = &'m Module<'a>> + use<'m, 'a> {
        self.users_by_provider(top).get(provider).into_iter().flatten().map(|&id| &self.modules[id])
    }

    fn users_by_provider<'m>(&'m self, top: &'m Module<'a>) -> &'m BTreeMap<&'a str, Vec<usize>> {
        top.pins.get_or_init(Pins::default).users.get_or_init(|| {
            let mut users = BTreeMap::<_, Vec<_>>::new();
            for module in self.reachable([top]) {
                module.used_providers().into_keys().for_each(|name| users.entry(name).or_default().push(module.id));
            }
            users
        })
    }
}
