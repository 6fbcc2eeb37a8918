//! Finds out whether a list inside brackets ends up where Terraform wants a flat list.
//!
//! ```text
//! output "names" { value = [random_pet.rack.*.id] }   # in the module "racks"
//! rack_names = [module.racks.names]                    # for a variable of type list(string)
//! ```
//!
//! The second pair of brackets is wrong by its type. The first is wrong because its value is what the second holds.

use rustc_hash::FxHashMap;

use crate::rules::prelude::*;

/// A long chain of locals is followed by as many nested calls.
const STACK_RESERVE: usize = 256 << 10;

pub(super) struct Nesting<'c, 'a> {
    cx: &'c Context<'c, 'a>,
    /// For each variable, local or output that has been followed, whether its list must be flat.
    known: FxHashMap<Node<'a>, bool>,
}

/// Whether the type that is expected of this expression, such as `list(string)`, rules out a list inside it.
pub(super) fn takes_flat_list<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> bool {
    let element = cx.analysis.expected(node).and_then(|ty| ty.element());
    element.is_some_and(|element| element.is_scalar() || element.is_map())
}

/// The local, output or variable that an item gives its value.
pub(super) fn declaration_set_by<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> Option<Node<'a>> {
    match item.owner_kind()? {
        BlockKind::Locals => Some(item),
        BlockKind::Output if item.is_named("value") => item.owner(),
        _ => cx.model.variable_set_by(item),
    }
}

/// Whether a reference gives the whole value of its local, variable or output.
pub(super) fn reads_whole(reader: Reference<'_>) -> bool {
    match reader.address {
        Address::ModuleCall(_) => !reader.is_splat() && reader.attribute().is_some_and(|step| step.next().is_none()),
        _ => reader.is_whole(),
    }
}

impl<'c, 'a> Nesting<'c, 'a> {
    pub fn new(cx: &'c Context<'c, 'a>) -> Self {
        Self { cx, known: FxHashMap::default() }
    }

    /// Whether this element of a pair of brackets cannot be a list.
    pub fn is_rejected(&mut self, element: Node<'a>) -> bool {
        let uses = self.cx.analysis.demanding_uses(element);
        uses.contains(Uses::BLOCK)
            || (uses.contains(Uses::TEXT) && !uses.intersects(Uses::COLLECTION | Uses::COMPARED | Uses::TYPED))
            || element.wrapped().parent().is_some_and(|brackets| self.must_be_flat(brackets))
    }

    /// Whether this list is given to a flat type, or to further brackets that have to go.
    fn must_be_flat(&mut self, list: Node<'a>) -> bool {
        takes_flat_list(self.cx, list)
            || match list.wrapped().place() {
                Place::Element(_) => !list.is(Kind::Tuple) && self.is_rejected(list),
                Place::Branch(conditional) => self.must_be_flat(conditional.node()),
                Place::Argument(call, _) if matches!(call.name(), "concat" | "coalescelist" | "distinct") => {
                    !call.expands_arguments() && self.must_be_flat(call.node())
                }
                Place::Value(item) => {
                    declaration_set_by(self.cx, item).is_some_and(|target| self.is_read_as_flat(target))
                }
                _ => false,
            }
    }

    fn is_read_as_flat(&mut self, declaration: Node<'a>) -> bool {
        if let Some(&known) = self.known.get(&declaration) {
            return known;
        }
        self.known.insert(declaration, false);
        let mut readers = self.cx.model.readers(declaration).into_iter().filter(|reader| reads_whole(*reader));
        let is_flat = stacker::maybe_grow(STACK_RESERVE, 16 * STACK_RESERVE, || {
            readers.any(|reader| self.must_be_flat(reader.traversal.node()))
        });
        self.known.insert(declaration, is_flat);
        is_flat
    }
}
