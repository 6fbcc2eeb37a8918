//! The instances of a module: each way in which a root module reaches it through calls.

use super::{Address, Model, Module};
use crate::syntax::views::Block;

/// Modules that each call the next twice double the instances at every level, so the list has to end somewhere.
const MOST_INSTANCES: usize = 1000;

pub(crate) struct Instance<'a> {
    /// The module that Terraform is run in, and whose state holds this instance.
    pub root: usize,
    /// The `module` blocks on the way, from the root down.
    pub calls: Vec<Block<'a>>,
}

impl Instance<'_> {
    /// What the state calls a declaration of this instance, such as `module.network.aws_vpc.main`.
    pub fn state_address(&self, address: Address<'_>) -> String {
        let calls = self.calls.iter().filter_map(|call| Address::declared_by(*call));
        calls.map(|call| format!("{call}.")).chain([address.to_string()]).collect()
    }
}

impl<'a> Model<'a> {
    /// A module that nothing calls has one instance, with no calls.
    pub fn instances<'m>(&'m self, module: &'m Module<'a>) -> &'m [Instance<'a>] {
        module.instances.get_or_init(|| {
            let (mut instances, mut pending) = (Vec::new(), vec![Instance { root: module.id, calls: Vec::new() }]);
            // Terraform rejects modules that call each other, but the walk must still end.
            for _ in 0..MOST_INSTANCES * self.modules.len() {
                let Some(partial) = pending.pop().filter(|_| instances.len() < MOST_INSTANCES) else { break };
                let callers = &self.modules[partial.root].callers;
                let new_callers = callers.iter().rev().filter(|call| !partial.calls.contains(call));
                pending.extend(
                    new_callers
                        .map(|&call| Instance { root: call.module(), calls: [&[call], &partial.calls[..]].concat() }),
                );
                if callers.is_empty() {
                    instances.push(partial);
                }
            }
            instances
        })
    }
}
