//! What gives a name its value: a default, a tfvars file, a caller, an override file, an output or a remote state.

use crate::model::graph::is_call_setting;
use crate::model::{Address, Model, Module, Reference};
use crate::syntax::Node;
use crate::syntax::views::{BlockKind, Step};

/// The expressions that a reference stands for.
pub(super) struct Definitions<'a> {
    /// Only a variable can have none.
    pub values: Vec<Definition<'a>>,
    /// The last step of the name. The steps after it pick from the value.
    pub named_by: Step<'a>,
    /// A value from outside the tree can take their place, as one from `-var` does.
    pub is_settable: bool,
}

pub(super) struct Definition<'a> {
    pub value: Node<'a>,
    /// The `module` blocks through which the value's module was entered, outermost first.
    pub calls: Vec<Node<'a>>,
}

/// The variable whose `default` this item is.
pub(crate) fn defaulted_variable(item: Node<'_>) -> Option<Node<'_>> {
    item.owner().filter(|_| item.is_named("default") && item.owner_kind() == Some(BlockKind::Variable))
}

impl<'a> Module<'a> {
    /// The value of a local or an output, or the default of a variable, after overrides.
    pub fn definition(&self, address: Address<'a>) -> Option<Node<'a>> {
        match address {
            Address::Local(_) => self.declarations(address).last().map(|local| local.value()),
            Address::Output(_) => self.argument(address, "value"),
            Address::Variable(_) => self.argument(address, "default"),
            _ => None,
        }
    }
}

impl<'a> Model<'a> {
    /// The variable that an item of a `module` block or of a tfvars file sets.
    pub fn variable_set_by(&self, item: Node<'a>) -> Option<Node<'a>> {
        let module = match item.owner() {
            None if self.is_in_values_file(item) => self.module_of(item),
            Some(call) if item.owner_kind() == Some(BlockKind::Module) && !is_call_setting(item) => {
                self.callee(call)?
            }
            _ => return None,
        };
        module.declaration(Address::Variable(item.name()))
    }

    /// The variable, local or output that an item gives its value.
    pub fn declaration_set_by(&self, item: Node<'a>) -> Option<Node<'a>> {
        match item.owner_kind() {
            Some(BlockKind::Locals) => Some(item),
            Some(BlockKind::Output) => item.owner().filter(|_| item.is_named("value")),
            Some(BlockKind::Variable) => defaulted_variable(item),
            _ => self.variable_set_by(item),
        }
    }

    /// The references that name a variable, a local or an output.
    pub fn readers(&self, declaration: impl Into<Node<'a>>) -> Vec<Reference<'a>> {
        let declaration = declaration.into();
        let module = self.module_of(declaration);
        match Address::declared_by(declaration) {
            Some(Address::Output(name)) => {
                let reads = self.calls_of(module).flat_map(|(caller, call)| caller.references_to_attribute(call, name));
                reads.copied().collect()
            }
            Some(address) => module.references(address).to_vec(),
            None => Vec::new(),
        }
    }

    /// Each call of a module, as the calling module and the call's address there. A call with an override counts once.
    pub(super) fn calls_of<'m>(
        &'m self,
        module: &'m Module<'a>,
    ) -> impl Iterator<Item = (&'m Module<'a>, Address<'a>)> {
        module.callers.iter().filter_map(move |&call| {
            let (caller, address) = (self.module_of(call), Address::declared_by(call)?);
            let first =
                caller.declarations(address).iter().find(|own| self.callee(**own).is_some_and(|it| it.id == module.id));
            (first == Some(&call.node())).then_some((caller, address))
        })
    }

    /// The value of the local that an expression is a plain reference to, such as `local.path`.
    pub fn local_behind(&self, node: Node<'a>) -> Option<Node<'a>> {
        let reference = Reference::new(node).filter(|it| matches!(it.address, Address::Local(_)) && it.is_whole())?;
        self.module_of(node).definition(reference.address)
    }

    /// What a reference to a variable, a local, a called module's output or a remote state's output stands for.
    /// `calls` are the `module` blocks through which the reference's module was entered, as far as that is known.
    pub(super) fn definitions(&self, reference: Reference<'a>, calls: &[Node<'a>]) -> Option<Definitions<'a>> {
        let (module, address) = (self.module_of(reference.traversal), reference.address);
        let within = |calls: &[Node<'a>], value| Definition { value, calls: calls.to_vec() };
        let (values, named_by, is_settable) = match (address, calls.split_last()) {
            (Address::Local(_), _) => (vec![within(calls, module.definition(address)?)], reference.name_step(), false),
            (Address::Variable(name), Some((call, outer))) => {
                let passed = self.module_of(*call).argument(Address::declared_by(*call)?, name);
                let default = module.definition(address).filter(|_| passed.is_none() || !is_nullable(module, address));
                let values = passed.map(|value| within(outer, value)).into_iter();
                (values.chain(default.map(|value| within(calls, value))).collect(), reference.name_step(), false)
            }
            (Address::Variable(name), None) => {
                let values = self.given_values(module, name)?.into_iter();
                (values.map(|value| within(&[], value)).collect(), reference.name_step(), module.is_run_from_outside())
            }
            (Address::ModuleCall(_), _) => {
                let (call, output) = (module.declaration(address)?, reference.attribute()?);
                let value = self.callee(call)?.definition(Address::Output(output.name()))?;
                (vec![within(&[calls, &[call]].concat(), value)], output, false)
            }
            // A state holds what its root gave when it was last applied, which need not be what the code gives now.
            _ => {
                let (data, output) = (module.declaration(address)?, reference.remote_output()?);
                let values = self.roots_read_by(data).map(|root| root.definition(Address::Output(output.name())));
                (values.map(|value| Some(within(&[], value?))).collect::<Option<_>>()?, output, true)
            }
        };
        (!values.is_empty() || matches!(address, Address::Variable(_))).then_some(Definitions {
            values,
            named_by,
            is_settable,
        })
    }

    /// What a module's callers and tfvars files give a variable, then its default if that can apply.
    fn given_values(&self, module: &Module<'a>, name: &'a str) -> Option<Vec<Node<'a>>> {
        let address = Address::Variable(name);
        module.declaration(address)?;
        let is_overridden = |item: Node<'a>| {
            let call = item.owner().and_then(Address::declared_by);
            call.is_some_and(|call| self.module_of(item).argument(call, name) != Some(item.value()))
        };
        let given =
            module.supplies(name).iter().filter(|item| !is_overridden(**item)).take(super::back::MOST_VISITS + 1);
        let mut values = Vec::from_iter(given.map(|item| item.value()));
        let passed = values.iter().filter(|value| !self.is_in_values_file(**value)).count();
        let calls = *module.call_count.get_or_init(|| self.calls_of(module).count());
        if module.is_run_from_outside() || passed < calls || !is_nullable(module, address) {
            values.extend(module.definition(address));
        }
        Some(values)
    }
}

/// With `nullable = false`, a variable that is given `null` takes its default.
pub(super) fn is_nullable<'a>(module: &Module<'a>, variable: Address<'a>) -> bool {
    module.argument(variable, "nullable").is_none_or(|flag| flag.text() != "false")
}
