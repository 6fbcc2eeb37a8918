//! Follows a value to everywhere that it is used, through collections, locals, variables and outputs.

use bitflags::bitflags;

use super::infer::with_stack;
use super::{Analysis, Demand, Era, Kinds, functions};
use crate::model::defaulted_variable;
use crate::model::{Address, Reference};
use crate::schema::{Shape, Type};
use crate::syntax::views::{BlockKind, Call, Place, Step, Traversal};
use crate::syntax::{Kind, Node};

/// Deeper than this, a value counts as used in every way.
const DEEPEST: usize = 8;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Uses: u16 {
        /// Its spelling matters if it is a true bool, as in `var.on == "true"`. A false one is unequal either way.
        const TEXT_IF_TRUE = 1;
        const TEXT_IF_FALSE = 1 << 10;
        /// Its spelling matters.
        const TEXT = Self::TEXT_IF_TRUE.bits() | Self::TEXT_IF_FALSE.bits();
        const NUMBER = 1 << 1;
        const CONDITION = 1 << 2;
        /// It is an operand of `==`, where a number and a string differ.
        const COMPARED = 1 << 3;
        /// It is encoded or searched for, where a number and a string differ too.
        const TYPED = 1 << 4;
        /// It leaves the tree, as an output or an argument of a remote module.
        const LEAVES = 1 << 5;
        /// It leaves the tree after being converted to a string.
        const LEAVES_AS_TEXT = 1 << 6;
        /// It is used as a number where `x ? 1 : 0` cannot be written, since `x` may also be 2 there.
        const NUMBER_AMONG_OTHERS = 1 << 7;
        const COLLECTION = 1 << 8;
        /// It is the content of a block.
        const BLOCK = 1 << 9;
        /// It has to be a list of strings, as the second argument of `join` does.
        const STRINGS = 1 << 11;
        /// It leaves the tree as an argument of a remote module.
        const TO_MODULE = 1 << 12;
        /// It is an entry of a map that is stored whole, as in `tags = "${local.tags}"`.
        const STORED_ENTRY = 1 << 13;
        const SCALAR = Self::TEXT.bits() | Self::NUMBER.bits() | Self::CONDITION.bits();
    }
}

/// One collection around the value being followed. A path lists them from the inside out: for the `1` of
/// `{ a = [1] }` it is `[Item, Key(Some("a"))]`. A key that is not known is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Within<'a> {
    Item,
    Key(Option<&'a str>),
}

/// A declaration, a path into its value, and whether types are being inferred.
pub(super) type UsesKey<'a> = (Node<'a>, Vec<Within<'a>>, bool);

struct Walk<'i, 'a> {
    analysis: &'i Analysis<'a>,
    /// Values depend on variables' types, so a walk that decides those must not ask for values.
    for_types: bool,
}

impl<'a> Analysis<'a> {
    /// Whether any module calls `jsonencode` or searches a list, where the types of elements show.
    pub fn has_typed_uses(&self) -> bool {
        let is_typed =
            |call: Call<'_>| matches!(call.name(), "jsonencode" | "contains" | "index" | "distinct" | "matchkeys");
        *self
            .has_typed_uses
            .get_or_init(|| self.model.modules.iter().any(|module| module.function_calls().any(is_typed)))
    }

    /// Whether any module calls one that is outside the tree.
    pub fn has_remote_calls(&self) -> bool {
        let calls = || self.model.modules.iter().flat_map(|module| module.blocks(BlockKind::Module));
        *self.has_remote_calls.get_or_init(|| calls().any(|call| self.model.callee(call).is_none()))
    }

    /// How the value of an expression, or the part of it at `path`, is used.
    pub fn uses(&self, node: Node<'a>, path: &[Within<'a>]) -> Uses {
        Walk { analysis: self, for_types: false }.follow(node, path)
    }

    /// The uses that demand a shape of an expression, without those that take any.
    pub fn demanding_uses(&self, node: Node<'a>) -> Uses {
        Walk { analysis: self, for_types: true }.follow(node, &[])
    }

    /// How a variable, a local or an output is used, or the part of it at `path`.
    pub fn declaration_uses(&self, declaration: Node<'a>, path: &[Within<'a>]) -> Uses {
        Walk { analysis: self, for_types: false }.declaration(declaration, path)
    }

    /// The uses that decide a variable's type, in every module that has its file.
    pub fn variable_uses(&self, variable: Node<'a>, path: &[Within<'a>]) -> Uses {
        let (walk, owners) = (Walk { analysis: self, for_types: true }, self.model.file_of(variable).owners);
        let in_all = || owners.iter().map(|&id| walk.declaration(variable.in_module(id), path)).collect();
        if owners.len() == 1 {
            return in_all();
        }
        // Each of a linked file's modules asks the same. The variable's body stands for it in all of them.
        let key = (variable.value().in_module(owners[0]), path.to_vec(), true);
        let known = self.uses.borrow().get(&key).copied();
        known.unwrap_or_else(|| {
            let uses = in_all();
            self.uses.borrow_mut().insert(key, uses);
            uses
        })
    }
}

impl<'a> Walk<'_, 'a> {
    fn follow(&self, node: Node<'a>, path: &[Within<'a>]) -> Uses {
        let node = node.wrapped();
        let Some(parent) = node.parent() else { return Uses::empty() };
        if path.len() > DEEPEST {
            return Uses::all();
        }
        if path.is_empty()
            && let Some(uses) = self.converted(node, parent)
        {
            return uses;
        }
        match node.place() {
            Place::Element(_) => {
                let is_spliced =
                    self.analysis.splices() && path.last() == Some(&Within::Item) && self.analysis.is_splicing(parent);
                let is_the_map = matches!(path.last(), Some(Within::Key(_)))
                    && self.analysis.expected(parent).is_some_and(Type::is_map);
                if is_spliced || is_the_map {
                    self.follow(parent, path)
                } else {
                    self.inside(parent, path, Within::Item)
                }
            }
            Place::Key(item) | Place::Value(item) => self.item(item, path),
            Place::Condition | Place::Branch(_) => self.branch(parent, path),
            Place::Base(traversal) => self.steps(traversal, traversal.first_step(), path),
            Place::Argument(call, position) => self.call(call, position, path),
            Place::Operand(comparison) if comparison.op().is_equality() => {
                let other = comparison.other_operand(node).unwrapped();
                match (other.is(Kind::Bool) || other.literal().is_some()).then(|| other.name()) {
                    _ if is_word(other) || other.is(Kind::Null) => Uses::empty(),
                    Some("true") => Uses::TEXT_IF_TRUE | Uses::COMPARED,
                    Some("false") => Uses::TEXT_IF_FALSE | Uses::COMPARED,
                    _ => Uses::TEXT | Uses::COMPARED,
                }
            }
            Place::Index(_) => Uses::TEXT,
            _ => Uses::LEAVES,
        }
    }

    /// The use of a conditional's branch. In `c ? var.on : "off"` a bool is converted to text.
    fn branch(&self, conditional: Node<'a>, path: &[Within<'a>]) -> Uses {
        let uses = self.follow(conditional, path);
        let is_converted = || self.analysis.value(conditional).seen.intersects(Kinds::STRING | Kinds::NUMBER);
        let leaves_as_text = uses.contains(Uses::LEAVES) && path.is_empty() && !self.for_types && is_converted();
        if leaves_as_text { uses | Uses::LEAVES_AS_TEXT } else { uses }
    }

    fn inside(&self, container: Node<'a>, path: &[Within<'a>], step: Within<'a>) -> Uses {
        self.follow(container, &[path, &[step]].concat())
    }

    /// The use of a scalar that is converted where it stands.
    fn converted(&self, node: Node<'a>, parent: Node<'a>) -> Option<Uses> {
        let asks_for_values = parent.is(Kind::Index);
        let demand = if self.for_types && asks_for_values { None } else { self.analysis.demand(node) };
        Some(match demand.or_else(|| self.analysis.old_demand(node))? {
            Demand::Text => Uses::TEXT,
            Demand::Bool => Uses::CONDITION,
            Demand::Whole | Demand::Number => {
                let bools = super::Traits::BARE_BOOL | super::Traits::BOOL_WORD;
                // A provider's `min_size` is meant for any number, where `count = "${var.on}"` is a common switch.
                let is_size = parent.is_item() && !parent.is_named("count");
                let is_mixed = !self.for_types && (is_size || !self.analysis.value(node).is_only(bools));
                if is_mixed { Uses::NUMBER | Uses::NUMBER_AMONG_OTHERS } else { Uses::NUMBER }
            }
        })
    }

    fn item(&self, item: Node<'a>, path: &[Within<'a>]) -> Uses {
        let analysis = self.analysis;
        if let Some(variable) = analysis.model.variable_set_by(item).or_else(|| defaulted_variable(item)) {
            let uses = self.declaration(variable, path);
            // A variable of `type = string` or `list(string)` makes text of a number, as 0.11 did, so the type of the
            // value that is passed to it no longer shows.
            let is_converted = match self.for_types {
                // `variable-types` will give the called module's variable that type if it needs it.
                true => {
                    path.is_empty() && analysis.era(variable) == Era::Old && !analysis.model.file_of(variable).is_locked
                }
                false => analysis.variable_value(variable).leaves().is(Kinds::STRING),
            };
            return if is_converted { uses - Uses::TYPED - Uses::COMPARED } else { uses };
        }
        if let Some(Address::Local(_)) = Address::declared_by(item) {
            return self.declaration(item, path);
        }
        let (Some(braces), owner) = (item.parent(), item.owner()) else { return Uses::empty() };
        match owner.map(|owner| (owner.block_kind(), owner.is_top_level())) {
            Some((BlockKind::Output, true)) if item.name() == "value" => {
                return self.declaration(item.top_level(), path);
            }
            Some((BlockKind::Module, true)) => return Uses::LEAVES | Uses::TO_MODULE,
            Some((BlockKind::Dynamic, false)) if item.name() == "for_each" => return iterated(item, path),
            _ => {}
        }
        if let Some(member) = analysis.member(item) {
            return self.typed(member.ty, member.takes_blocks(), path);
        }
        if owner.is_none_or(Node::is_top_level) && braces.is(Kind::Body) {
            // With no schema, these are assumed to be maps of strings (`Assumption::BoolsStayBools`).
            let is_label = matches!(item.name(), "tags" | "labels" | "annotations") && matches!(path, [Within::Key(_)]);
            return if is_label && analysis.may_assume { Uses::TEXT | Uses::STORED_ENTRY } else { Uses::LEAVES };
        }
        let key = item.key();
        let is_known = key.is(Kind::Name) || key.literal().is_some_and(|text| text == key.name());
        self.inside(braces, path, Within::Key(is_known.then(|| key.name())))
    }

    /// The use of the part at `path` of a value that is given to a type.
    fn typed(&self, ty: Type, is_block: bool, path: &[Within<'a>]) -> Uses {
        let Some((&step, rest)) = path.split_last() else {
            return match ty.shape() {
                Shape::String => Uses::TEXT,
                Shape::Number if self.for_types => Uses::NUMBER,
                // The value is part of a list or a map, as in `ports = "${var.ports}"`, so no `? 1 : 0` can follow it.
                Shape::Number => Uses::NUMBER | Uses::NUMBER_AMONG_OTHERS,
                Shape::Bool => Uses::CONDITION,
                Shape::Any => Uses::LEAVES,
                _ if is_block => Uses::BLOCK | Uses::COLLECTION,
                _ => Uses::COLLECTION,
            };
        };
        let blocks = if is_block && rest.is_empty() { Uses::BLOCK } else { Uses::empty() };
        match (ty.shape(), step) {
            (Shape::Map(element), Within::Key(_)) if rest.is_empty() && element.is_scalar() => {
                self.typed(element, is_block, rest) | Uses::STORED_ENTRY
            }
            (Shape::List(element) | Shape::Set(element), Within::Item) | (Shape::Map(element), Within::Key(_)) => {
                self.typed(element, is_block, rest)
            }
            // 0.11 took one map for a list of them, and the reverse.
            (Shape::List(element) | Shape::Set(element), Within::Key(_)) => self.typed(element, is_block, path),
            (Shape::Map(_) | Shape::Object(_), Within::Item) => self.typed(ty, is_block, rest),
            (Shape::Object(block), Within::Key(key)) => {
                let members = block.members.iter().filter(|member| key.is_none_or(|key| key == member.name));
                members.map(|member| self.typed(member.ty, member.takes_blocks(), rest)).collect::<Uses>() | blocks
            }
            _ => Uses::LEAVES,
        }
    }

    /// The uses of a variable, a local or an output.
    fn declaration(&self, declaration: Node<'a>, path: &[Within<'a>]) -> Uses {
        let key = (declaration, path.to_vec(), self.for_types);
        if let Some(&known) = self.analysis.uses.borrow().get(&key) {
            return known;
        }
        self.analysis.uses.borrow_mut().insert(key.clone(), Uses::empty());
        let readers = self.analysis.model.readers(declaration);
        let mut uses = with_stack(|| readers.iter().map(|reference| self.reference(*reference, path)).collect());
        if declaration.block_kind() == BlockKind::Output
            && declaration.is_top_level()
            && self.analysis.model.module_of(declaration).may_be_root()
        {
            uses |= self.leaving(declaration, path);
            for output in self.analysis.model.remote_reads(declaration) {
                let is_splat = Reference::new(output.traversal()).is_some_and(Reference::is_splat);
                let path = [path, is_splat.then_some(Within::Item).as_slice()].concat();
                uses |= with_stack(|| self.steps(output.traversal(), output.next(), &path));
            }
        }
        self.analysis.uses.borrow_mut().insert(key, uses);
        uses
    }

    fn leaving(&self, output: Node<'a>, path: &[Within<'a>]) -> Uses {
        let Some(value) = output.argument("value").filter(|_| !self.for_types) else { return Uses::LEAVES };
        let part = path.iter().rev().fold(self.analysis.value(value), |value, step| match step {
            Within::Item => value.item(),
            Within::Key(key) => value.entry(*key),
        });
        // Mixed with other scalars, a bool becomes a string. What reads a remote state may spell out any of it.
        let is_text =
            part.seen.intersects(Kinds::STRING | Kinds::NUMBER) || self.analysis.model.module_of(output).has_backend();
        if is_text { Uses::LEAVES | Uses::LEAVES_AS_TEXT } else { Uses::LEAVES }
    }

    fn reference(&self, reference: Reference<'a>, path: &[Within<'a>]) -> Uses {
        match (reference.address, reference.attribute()) {
            (Address::ModuleCall(_), Some(output)) if reference.is_splat() => {
                self.steps(reference.traversal, output.next(), &[path, &[Within::Item]].concat())
            }
            (Address::ModuleCall(_), Some(output)) => self.steps(reference.traversal, output.next(), path),
            _ => self.steps(reference.traversal, reference.name_step().next(), path),
        }
    }

    /// The uses of a value that `step`, and the steps after it, are applied to.
    fn steps(&self, traversal: Traversal<'a>, step: Option<Step<'a>>, path: &[Within<'a>]) -> Uses {
        let Some(step) = step else { return self.follow(traversal.node(), path) };
        if step.is_splat() {
            return if path.is_empty() { Uses::COLLECTION } else { Uses::LEAVES };
        }
        let key = step.dotted_name().or_else(|| literal_key(step.index()?));
        picked(path, key).map_or_else(|uses| uses, |rest| self.steps(traversal, step.next(), rest))
    }

    /// The uses of a call's argument at `position`.
    fn call(&self, call: Call<'a>, position: usize, path: &[Within<'a>]) -> Uses {
        let (result, argument) = (call.node(), |position| call.arguments().nth(position));
        let as_collection = if path.is_empty() { Uses::COLLECTION } else { Uses::empty() };
        let as_text = |uses: Uses| if path.len() == 1 { uses } else { as_collection };
        let rewrapped = |step| match path.split_last() {
            Some((_, rest)) => self.inside(result, rest, step),
            None => Uses::COLLECTION,
        };
        match (call.name(), position) {
            ("element" | "lookup", 0) => {
                let key = argument(1).and_then(literal_key).filter(|_| call.name() == "lookup");
                // In 0.11 `element` and `lookup` worked only on collections of strings.
                let flat =
                    if path.len() == 1 && call.in_template() && self.for_types { Uses::TEXT } else { Uses::empty() };
                picked(path, key).map_or_else(|uses| uses, |rest| self.follow(result, rest) | flat)
            }
            ("lookup" | "coalesce" | "try", _) => self.follow(result, path),
            ("concat" | "coalescelist" | "merge" | "slice" | "tolist" | "toset" | "tomap" | "reverse", _)
            | ("matchkeys", 0) => {
                if path.is_empty() {
                    Uses::COLLECTION
                } else {
                    self.follow(result, path)
                }
            }
            ("distinct", _) => self.follow(result, path) | as_text(Uses::TEXT | Uses::TYPED),
            ("flatten", _) => {
                let lists = path.iter().rev().take_while(|step| **step == Within::Item).count();
                let uses = self.inside(result, &path[..path.len() - lists], Within::Item);
                // `join(",", flatten(var.x))` takes lists of any depth, so it does not show that the elements are strings.
                if self.for_types && path.len() == lists { uses - Uses::SCALAR } else { uses }
            }
            ("list" | "chunklist", _) => self.inside(result, path, Within::Item),
            ("map", _) => {
                self.inside(result, path, Within::Key(position.checked_sub(1).and_then(argument).and_then(literal_key)))
            }
            ("values", _) => rewrapped(Within::Item),
            ("zipmap", 1) => rewrapped(Within::Key(None)),
            ("keys", _) => as_collection,
            ("length", _) if path.is_empty() && !self.for_types => Uses::TEXT,
            ("length", _) => Uses::empty(),
            ("contains" | "index", 0) if !self.for_types && argument(1).is_some_and(is_word) => Uses::empty(),
            ("contains" | "index", 1)
                if argument(0)
                    .and_then(|list| list.call_of("list"))
                    .is_some_and(|list| list.arguments().all(is_word)) =>
            {
                Uses::empty()
            }
            ("contains" | "index", 1) => Uses::TEXT | Uses::TYPED,
            ("contains" | "index" | "matchkeys", _) => as_text(Uses::TEXT | Uses::TYPED),
            // `jsonencode` takes any shape, so it does not show that a variable's elements are strings.
            ("jsonencode", _) if self.for_types => Uses::TYPED,
            ("jsonencode", _) => Uses::TEXT | Uses::TYPED,
            ("transpose", _) if self.for_types && path.len() == 1 => Uses::COLLECTION | Uses::STRINGS,
            ("format" | "formatlist" | "transpose", _) if self.for_types => as_text(Uses::TEXT) - Uses::COLLECTION,
            ("format" | "formatlist" | "transpose", _) => Uses::TEXT,
            (name, _) if functions::takes_strings(name, position) && path.is_empty() => {
                Uses::COLLECTION | Uses::STRINGS
            }
            (name, _) if functions::takes_strings(name, position) => as_text(Uses::TEXT),
            _ => Uses::LEAVES,
        }
    }
}

/// The path that is left after an index, or the use if the value is not what the index picks.
fn picked<'p, 'a>(path: &'p [Within<'a>], key: Option<&str>) -> Result<&'p [Within<'a>], Uses> {
    match (path.split_last(), key) {
        (None, _) => Err(Uses::COLLECTION),
        (Some((Within::Key(Some(held)), _)), Some(key)) if *held != key => Err(Uses::empty()),
        (Some((_, rest)), _) => Ok(rest),
    }
}

/// Text that no number or bool is spelled like, so that comparing with it never depends on types.
pub(crate) fn is_word(node: Node<'_>) -> bool {
    node.literal().is_some_and(|text| !matches!(&*text, "true" | "false") && text.parse::<f64>().is_err())
}

fn literal_key(key: Node<'_>) -> Option<&str> {
    key.literal().filter(|text| text == key.name()).map(|_| key.name())
}

/// The use of an element of a `dynamic` block's collection.
fn iterated<'a>(for_each: Node<'a>, path: &[Within<'a>]) -> Uses {
    let dynamic = for_each.owner().unwrap_or(for_each);
    let iterator = dynamic.argument("iterator").map(Node::text).or(dynamic.first_label());
    let is_element = |traversal: &Traversal<'a>| iterator.is_some_and(|name| traversal.starts_with(name, "value"));
    let elements = dynamic.descendants().filter_map(Node::as_traversal).filter(is_element);
    let use_of = |element: Traversal<'a>| match element.first_step().and_then(Step::next) {
        Some(step) if step.is_dot() && !step.is_numeric() => Uses::BLOCK | Uses::COLLECTION,
        Some(_) => Uses::COLLECTION,
        None if matches!(element.place(), Place::Argument(call, 0) if call.is_named("lookup")) => {
            Uses::BLOCK | Uses::COLLECTION
        }
        None => Uses::empty(),
    };
    let uses: Uses = elements.filter(|_| path.len() == 1).map(use_of).collect();
    if uses.is_empty() { Uses::LEAVES } else { uses }
}
