//! Matches what the states of the root modules hold with what the code declares.

use std::collections::BTreeSet;

use super::{Address, Model, Module, provider_name};
use crate::schema;
use crate::state::{self, Resource, State, Writer};
use crate::syntax::Node;
use crate::syntax::views::{Block, BlockKind, Step};
use crate::{StateAction, StateStep};

/// One resource of the code, in one state.
pub(crate) struct Stored<'a> {
    pub state: &'a State,
    pub resource: &'a Resource,
}

/// Where the code has a resource of the state.
pub(crate) enum Whereabouts<'a> {
    /// In this block. The moves are for names that the code has changed and the state has not, outermost first.
    Declared(Node<'a>, Vec<StateAction>),
    /// Below this call, whose module is not in the tree.
    InRemoteModule(Node<'a>, Vec<StateAction>),
    /// Today's provider lacks its type, and these blocks of other types have its name and are not in the state.
    Retyped(Vec<Node<'a>>),
    /// A `moved` or `removed` block says what becomes of it.
    Accounted,
    Missing,
}

impl<'a> Module<'a> {
    /// The states that the user gave for this root module, one for each workspace.
    pub fn states(&self) -> impl Iterator<Item = &'a State> + Clone + use<'a> {
        self.outline.states.iter().map(|state| &**state)
    }

    /// Whether it has states, and no workspace is known whose state is missing.
    fn has_every_state(&self) -> bool {
        self.has_states() && self.states().all(|state| state.is_known)
    }

    pub fn has_states(&self) -> bool {
        !self.outline.states.is_empty()
    }
}

impl<'a> Model<'a> {
    /// Whether every root module that reaches this module has a state.
    pub fn has_all_states(&self, module: &Module<'a>) -> bool {
        self.has_any_states
            && !self.instances(module).is_empty()
            && self.instances(module).iter().all(|instance| self.modules[instance.root].has_every_state())
    }

    /// Whether `--carry` has planned every state that holds this module, and found no change.
    pub fn is_carried(&self, module: &Module<'a>) -> bool {
        let mut states = self.instances(module).iter().flat_map(|instance| self.modules[instance.root].states());
        self.has_all_states(module) && states.all(|state| state.is_carried)
    }

    /// The release that last ran a module, if the states of all its roots agree.
    pub fn last_writer(&self, module: &Module<'a>) -> Option<Writer> {
        let instances = self.has_all_states(module).then(|| self.instances(module))?;
        let states = instances.iter().flat_map(|instance| self.modules[instance.root].states());
        // A workspace with no resources may never have been applied, so it counts only if they are all like that.
        let has_resources = |state: &&State| state.resources().next().is_some();
        let are_all_empty = !states.clone().any(|state| has_resources(&state));
        let mut writers = states.filter(|state| are_all_empty || has_resources(state)).map(|state| state.writer);
        let first = writers.next()??;
        writers.all(|writer| writer == Some(first)).then_some(first)
    }

    /// A resource in every state, for each call of its module. `None` unless every root that reaches it has a state.
    pub fn stored(&self, module: &Module<'a>, address: Address<'_>) -> Option<Vec<Stored<'a>>> {
        let instances = self.has_all_states(module).then(|| self.instances(module))?;
        let found = instances.iter().flat_map(|instance| {
            let address = instance.state_address(address);
            let states = self.modules[instance.root].states();
            states.filter_map(move |state| Some(Stored { state, resource: state.resource(&address)? }))
        });
        Some(found.collect())
    }

    /// Whether some state has other resources of this module, and not this one.
    pub fn is_missing_from_a_state(&self, module: &Module<'a>, address: Address<'_>) -> bool {
        self.instances(module).iter().any(|instance| {
            let whole = instance.state_address(address);
            let call = whole.strip_suffix(&format!(".{address}"));
            let has_module = |state: &State| call.map_or(state.resources().next().is_some(), |call| state.holds(call));
            self.modules[instance.root].states().any(|state| has_module(state) && state.resource(&whole).is_none())
        })
    }

    pub fn whereabouts(&self, root: &Module<'a>, state: &State, resource: &Resource) -> Whereabouts<'a> {
        let (mut module, mut moves) = (root, Vec::new());
        let own = match resource.is_data {
            true => Address::Data(&resource.kind, &resource.name),
            false => Address::Resource(&resource.kind, &resource.name),
        };
        let calls = resource.calls.iter().map(|name| (Address::ModuleCall(name), name));
        for (depth, (address, name)) in calls.chain([(own, &resource.name)]).enumerate() {
            if is_moved_or_removed(module, &(state::module_prefix(&resource.calls[depth..]) + &resource.own_address()))
            {
                return Whereabouts::Accounted;
            }
            let prefix = state::module_prefix(&resource.calls[..depth]);
            // The rule `invalid-names` makes `_2nd` of `2nd`, and adds underscores while that name is taken.
            let new_names =
                (0..3).map(|extra| format!("_{name}{}", "_".repeat(extra))).filter(|_| state::is_invalid(name));
            let mut renamed = new_names.filter_map(|name| {
                let to = format!("{prefix}{}", address.renamed(&name));
                module.declaration(address.renamed(&name)).filter(|_| !state.holds(&to)).map(|block| (block, Some(to)))
            });
            let Some((block, to)) = module.declaration(address).map(|block| (block, None)).or_else(|| renamed.next())
            else {
                let successors = namesakes(module, state, resource).filter(|_| depth == resource.calls.len());
                return successors.map_or(Whereabouts::Missing, Whereabouts::Retyped);
            };
            moves.extend(to.map(|to| StateAction::Move { from: format!("{prefix}{address}"), to }));
            match self.callee(block) {
                _ if depth == resource.calls.len() => return Whereabouts::Declared(block, moves),
                Some(callee) => module = callee,
                None => return Whereabouts::InRemoteModule(block, moves),
            }
        }
        Whereabouts::Missing
    }

    /// Why a state cannot be this module's, if it cannot.
    pub fn state_mismatch(&self, root: &Module<'a>, state: &State) -> Option<String> {
        if !root.may_be_root() {
            return Some(format!(
                "{} is given for this module, but another one calls it; name the root module",
                state.label
            ));
        }
        // The rules take the template provider's resources out of the code, and data sources are cheap to drop.
        let telling = state.resources().filter(|resource| resource.provider.name != "template");
        let has_managed = telling.clone().any(|resource| !resource.is_data);
        let (missing, found): (Vec<_>, Vec<_>) = telling
            .filter(|resource| resource.is_data != has_managed)
            .partition(|resource| matches!(self.whereabouts(root, state, resource), Whereabouts::Missing));
        (missing.len() > found.len()).then(|| {
            format!(
                "{} is the state of another root module: this one lacks {} of its {} resources, such as {}",
                state.label,
                missing.len(),
                missing.len() + found.len(),
                missing[0].address().escape_debug()
            )
        })
    }

    /// What is left of a step, given what the states of its root hold. A root with no state needs every step.
    pub fn needed_part(&self, mut step: StateStep) -> Option<StateStep> {
        let is_its_root = |module: &&Module<'a>| module.has_every_state() && module.outline.folder == step.root;
        let Some(root) = self.has_any_states.then(|| self.modules.iter().find(is_its_root)).flatten() else {
            return Some(step);
        };
        let is_held =
            |address: &str| root.states().any(|state| state.holds(address) || state.resource(address).is_some());
        let is_needed = match &mut step.action {
            StateAction::Move { from, .. } | StateAction::Reimport { from, .. } => is_held(from),
            StateAction::Remove { addresses } => {
                *addresses = addresses.iter().flat_map(|address| in_each_module_instance(root, address)).collect();
                !addresses.is_empty()
            }
            _ => true,
        };
        is_needed.then_some(step)
    }
}

/// `module.site.aws_vpc.main` stands for `module.site["eu"].aws_vpc.main` and its like. None if no state has it.
fn in_each_module_instance(root: &Module<'_>, address: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for state in root.states() {
        match state.resource(address).filter(|resource| resource.instances.iter().any(|each| each.module.contains('[')))
        {
            Some(resource) => {
                found.extend(resource.instances.iter().map(|each| each.module.clone() + &resource.own_address()))
            }
            None => found.extend((state.holds(address) || state.resource(address).is_some()).then(|| address.into())),
        }
    }
    found
}

/// Whether a module has a `moved` or `removed` block for this address in it, or for a module on the way there. A move
/// between instances, such as `from = aws_vpc.main` and `to = aws_vpc.main[0]`, does not count.
fn is_moved_or_removed(module: &Module<'_>, address: &str) -> bool {
    let names = |block: Block<'_>, side| {
        let traversal = block.argument(side)?.as_traversal()?;
        let steps = traversal.steps().filter_map(Step::dotted_name);
        Some(traversal.root_name().into_iter().chain(steps).map(|name| format!("{name}.")).collect::<String>())
    };
    let blocks = module.blocks(BlockKind::Moved).chain(module.blocks(BlockKind::Removed));
    let mut sources =
        blocks.filter_map(|block| names(block, "from").filter(|from| names(block, "to").as_ref() != Some(from)));
    sources.any(|from| format!("{address}.").starts_with(&from))
}

/// The blocks that a resource may have become, if today's release of its provider has dropped or deprecated its type.
fn namesakes<'a>(module: &Module<'a>, state: &State, resource: &Resource) -> Option<Vec<Node<'a>>> {
    let newest = schema::releases(&resource.provider.name).next_back()?;
    if resource.is_data || newest.get(&format!("resource.{}", resource.kind)).is_some_and(|own| !own.deprecated) {
        return None;
    }
    let prefix = state::module_prefix(&resource.calls);
    let is_namesake = |block: &Block<'a>| {
        let is_new = |kind, name| name == resource.name && !state.holds(&format!("{prefix}{kind}.{name}"));
        provider_name(*block) == Some(&resource.provider.name)
            && block.type_and_name().is_some_and(|(kind, name)| is_new(kind, name))
    };
    let found: Vec<Node<'a>> = module.blocks(BlockKind::Resource).filter(is_namesake).map(Node::from).collect();
    (!found.is_empty()).then_some(found)
}
