//! Follows a value to everywhere that it is used, through collections, locals, variables and outputs.

use bitflags::bitflags;

use super::infer::with_stack;
use super::slots::defaulted_variable;
use super::{Address, Demand, Era, Index, Kinds, Reference, functions};
use crate::schema::{Shape, Type};
use crate::syntax::{Kind, Node, Op};

/// Deeper than this, a value counts as used in every way.
const DEEPEST: usize = 8;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Uses: u16 {
        /// Its spelling matters.
        const TEXT = 1;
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
        /// It is a number there, but is mixed with values that are not bools.
        const NUMBER_AMONG_OTHERS = 1 << 7;
        const COLLECTION = 1 << 8;
        /// It is the content of a block.
        const BLOCK = 1 << 9;
        const SCALAR = Self::TEXT.bits() | Self::NUMBER.bits() | Self::CONDITION.bits();
    }
}

/// One collection around the value being followed. A path lists them from the inside out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step<'a> {
    Item,
    Key(Option<&'a str>),
}

/// A declaration, a path into its value, and whether types are being inferred.
pub(super) type UsesKey<'a> = (Node<'a>, Vec<Step<'a>>, bool);

struct Walk<'i, 'a> {
    index: &'i Index<'a>,
    /// Values depend on variables' types, so a walk that decides those must not ask for values.
    for_types: bool,
}

impl<'a> Index<'a> {
    /// How the value of an expression, or the part of it at `path`, is used.
    pub fn uses(&self, node: Node<'a>, path: &[Step<'a>]) -> Uses {
        Walk { index: self, for_types: false }.follow(node, path)
    }

    /// The uses that demand a shape of an expression, without those that take any.
    pub fn demanding_uses(&self, node: Node<'a>) -> Uses {
        Walk { index: self, for_types: true }.follow(node, &[])
    }

    /// How a variable is used, in every module that has its file.
    pub fn variable_uses(&self, variable: Node<'a>, path: &[Step<'a>]) -> Uses {
        let walk = Walk { index: self, for_types: true };
        self.file(variable).owners.iter().map(|&id| walk.declaration(variable.in_module(id), path)).collect()
    }
}

impl<'a> Walk<'_, 'a> {
    fn follow(&self, node: Node<'a>, path: &[Step<'a>]) -> Uses {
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
        match parent.kind() {
            Kind::Tuple => {
                let is_spliced =
                    self.index.splices && path.last() == Some(&Step::Item) && self.index.is_splicing(parent);
                let is_the_map =
                    matches!(path.last(), Some(Step::Key(_))) && self.index.expected(parent).is_some_and(Type::is_map);
                if is_spliced || is_the_map { self.follow(parent, path) } else { self.inside(parent, path, Step::Item) }
            }
            Kind::Attribute | Kind::Block => self.item(parent, path),
            Kind::Conditional => self.branch(parent, path),
            Kind::Traversal => self.steps(parent, 1, path),
            Kind::Call => self.call(parent, node.position() - 1, path),
            Kind::Binary(Op::Equality) => {
                let other = parent.child(1 - node.position()).unwrapped();
                if is_word(other) || other.is(Kind::Null) { Uses::empty() } else { Uses::TEXT | Uses::COMPARED }
            }
            Kind::Index => Uses::TEXT,
            _ => Uses::LEAVES,
        }
    }

    /// A branch becomes a string beside a string, and a bool does beside a number.
    fn branch(&self, conditional: Node<'a>, path: &[Step<'a>]) -> Uses {
        let uses = self.follow(conditional, path);
        let is_converted = || self.index.value(conditional).seen.intersects(Kinds::STRING | Kinds::NUMBER);
        let leaves_as_text = uses.contains(Uses::LEAVES) && path.is_empty() && !self.for_types && is_converted();
        if leaves_as_text { uses | Uses::LEAVES_AS_TEXT } else { uses }
    }

    fn inside(&self, container: Node<'a>, path: &[Step<'a>], step: Step<'a>) -> Uses {
        self.follow(container, &[path, &[step]].concat())
    }

    /// The use of a scalar that is converted where it stands.
    fn converted(&self, node: Node<'a>, parent: Node<'a>) -> Option<Uses> {
        let asks_for_values = parent.is(Kind::Index);
        let demand = if self.for_types && asks_for_values { None } else { self.index.demand(node) };
        Some(match demand.or_else(|| self.index.old_demand(node))? {
            Demand::Text => Uses::TEXT,
            Demand::Bool => Uses::CONDITION,
            Demand::Whole | Demand::Number => {
                let bools = super::Traits::BARE_BOOL | super::Traits::BOOL_WORD;
                let is_mixed = !self.for_types && !self.index.value(node).is_only(bools);
                if is_mixed { Uses::NUMBER | Uses::NUMBER_AMONG_OTHERS } else { Uses::NUMBER }
            }
        })
    }

    fn item(&self, item: Node<'a>, path: &[Step<'a>]) -> Uses {
        let index = self.index;
        if let Some(variable) = index.variable_set_by(item).or_else(|| defaulted_variable(item)) {
            let uses = self.declaration(variable, path);
            // A type of strings does what 0.11 did.
            let is_converted = match self.for_types {
                // A called module's scalar gets that type itself.
                true => path.is_empty() && index.era(variable) == Era::Old && !index.file(variable).is_locked,
                false => index.variable_value(variable).leaves().is(Kinds::STRING),
            };
            return if is_converted { uses - Uses::TYPED - Uses::COMPARED } else { uses };
        }
        if let Some(Address::Local(_)) = Address::declared_by(item) {
            return self.declaration(item, path);
        }
        let (Some(braces), owner) = (item.parent(), item.owner()) else { return Uses::empty() };
        match owner.map(|owner| (owner.name(), owner.is_top_level())) {
            Some(("output", true)) if item.name() == "value" => return self.declaration(item.top_level(), path),
            Some(("module", true)) => return Uses::LEAVES,
            Some(("dynamic", false)) if item.name() == "for_each" => return iterated(item, path),
            _ => {}
        }
        if let Some(member) = index.member(item) {
            return self.typed(member.ty, member.takes_blocks(), path);
        }
        if owner.is_none_or(Node::is_top_level) && braces.is(Kind::Body) {
            // With no schema, only the usual maps of strings are known.
            let is_label = matches!(item.name(), "tags" | "labels" | "annotations") && matches!(path, [Step::Key(_)]);
            return if is_label { Uses::TEXT } else { Uses::LEAVES };
        }
        let key = item.key();
        let is_known = key.is(Kind::Name) || key.literal().is_some_and(|text| text == key.name());
        self.inside(braces, path, Step::Key(is_known.then(|| key.name())))
    }

    /// The use of the part at `path` of a value that is given to a type.
    fn typed(&self, ty: Type, is_block: bool, path: &[Step<'a>]) -> Uses {
        let Some((&step, rest)) = path.split_last() else {
            return match ty.shape() {
                Shape::String => Uses::TEXT,
                Shape::Number if self.for_types => Uses::NUMBER,
                // No use is at hand to convert it, so its source has to.
                Shape::Number => Uses::NUMBER | Uses::NUMBER_AMONG_OTHERS,
                Shape::Bool => Uses::CONDITION,
                Shape::Any => Uses::LEAVES,
                _ if is_block => Uses::BLOCK | Uses::COLLECTION,
                _ => Uses::COLLECTION,
            };
        };
        let blocks = if is_block && rest.is_empty() { Uses::BLOCK } else { Uses::empty() };
        match (ty.shape(), step) {
            (Shape::List(element) | Shape::Set(element), Step::Item) | (Shape::Map(element), Step::Key(_)) => {
                self.typed(element, is_block, rest)
            }
            // 0.11 took one map for a list of them, and the reverse.
            (Shape::List(element) | Shape::Set(element), Step::Key(_)) => self.typed(element, is_block, path),
            (Shape::Map(_) | Shape::Object(_), Step::Item) => self.typed(ty, is_block, rest),
            (Shape::Object(block), Step::Key(key)) => {
                let members = block.members.iter().filter(|member| key.is_none_or(|key| key == member.name));
                members.map(|member| self.typed(member.ty, member.takes_blocks(), rest)).collect::<Uses>() | blocks
            }
            _ => Uses::LEAVES,
        }
    }

    /// The uses of a variable, a local or an output.
    fn declaration(&self, declaration: Node<'a>, path: &[Step<'a>]) -> Uses {
        let key = (declaration, path.to_vec(), self.for_types);
        if let Some(&known) = self.index.uses.borrow().get(&key) {
            return known;
        }
        self.index.uses.borrow_mut().insert(key.clone(), Uses::empty());
        let readers = self.index.readers(declaration);
        let mut uses = with_stack(|| readers.iter().map(|reference| self.reference(*reference, path)).collect());
        if declaration.name() == "output" && declaration.is_top_level() && self.index.module(declaration).may_be_root()
        {
            uses |= self.leaving(declaration, path);
        }
        self.index.uses.borrow_mut().insert(key, uses);
        uses
    }

    fn leaving(&self, output: Node<'a>, path: &[Step<'a>]) -> Uses {
        let Some(value) = output.argument("value").filter(|_| !self.for_types) else { return Uses::LEAVES };
        let part = path.iter().rev().fold(self.index.value(value), |value, step| match step {
            Step::Item => value.item(),
            Step::Key(key) => value.entry(*key),
        });
        // Mixed with other scalars, a bool becomes a string. What reads a remote state may spell out any of it.
        let is_text = part.seen.intersects(Kinds::STRING | Kinds::NUMBER) || self.index.module(output).has_backend();
        if is_text { Uses::LEAVES | Uses::LEAVES_AS_TEXT } else { Uses::LEAVES }
    }

    fn reference(&self, reference: Reference<'a>, path: &[Step<'a>]) -> Uses {
        match (reference.address, reference.attribute()) {
            (Address::Call(_), Some(output)) if reference.selector().is_some_and(|step| step.is(Kind::Splat)) => {
                self.steps(reference.node, output.position() + 1, &[path, &[Step::Item]].concat())
            }
            (Address::Call(_), Some(output)) => self.steps(reference.node, output.position() + 1, path),
            _ => self.steps(reference.node, reference.length, path),
        }
    }

    fn steps(&self, traversal: Node<'a>, position: usize, path: &[Step<'a>]) -> Uses {
        let Some(step) = traversal.get(position) else { return self.follow(traversal, path) };
        let key = match step.kind() {
            Kind::Splat => return if path.is_empty() { Uses::COLLECTION } else { Uses::LEAVES },
            Kind::Dot => Some(step.name()),
            _ => literal_key(step.child(0)),
        };
        picked(path, key).map_or_else(|uses| uses, |rest| self.steps(traversal, position + 1, rest))
    }

    fn call(&self, call: Node<'a>, position: usize, path: &[Step<'a>]) -> Uses {
        let as_collection = if path.is_empty() { Uses::COLLECTION } else { Uses::empty() };
        let as_text = |uses: Uses| if path.len() == 1 { uses } else { as_collection };
        let rewrapped = |step| match path.split_last() {
            Some((_, rest)) => self.inside(call, rest, step),
            None => Uses::COLLECTION,
        };
        match (call.name(), position) {
            ("element" | "lookup", 0) => {
                let key = call.get(2).and_then(literal_key).filter(|_| call.name() == "lookup");
                // In 0.11 these two return only strings.
                let flat =
                    if path.len() == 1 && call.in_template() && self.for_types { Uses::TEXT } else { Uses::empty() };
                picked(path, key).map_or_else(|uses| uses, |rest| self.follow(call, rest) | flat)
            }
            ("lookup" | "coalesce" | "try", _) => self.follow(call, path),
            ("concat" | "coalescelist" | "merge" | "slice" | "tolist" | "toset" | "tomap" | "reverse", _)
            | ("matchkeys", 0) => {
                if path.is_empty() {
                    Uses::COLLECTION
                } else {
                    self.follow(call, path)
                }
            }
            ("distinct", _) => self.follow(call, path) | as_text(Uses::TEXT | Uses::TYPED),
            ("flatten", _) => {
                let lists = path.iter().rev().take_while(|step| **step == Step::Item).count();
                let uses = self.inside(call, &path[..path.len() - lists], Step::Item);
                // Lists at any depth end up as these scalars.
                if self.for_types && path.len() == lists { uses - Uses::SCALAR } else { uses }
            }
            ("list" | "chunklist", _) => self.inside(call, path, Step::Item),
            ("map", _) => self.inside(call, path, Step::Key(call.get(position).and_then(literal_key))),
            ("values", _) => rewrapped(Step::Item),
            ("zipmap", 1) => rewrapped(Step::Key(None)),
            ("keys", _) => as_collection,
            ("length", _) if path.is_empty() && !self.for_types => Uses::TEXT,
            ("length", _) => Uses::empty(),
            ("contains" | "index", 0) if !self.for_types && call.get(2).is_some_and(is_word) => Uses::empty(),
            ("contains" | "index", 1)
                if call.get(1).is_some_and(|list| list.is_call("list") && list.arguments().all(is_word)) =>
            {
                Uses::empty()
            }
            ("contains" | "index", 1) => Uses::TEXT | Uses::TYPED,
            ("contains" | "index" | "matchkeys", _) => as_text(Uses::TEXT | Uses::TYPED),
            // These take any shape, so they say nothing of a type.
            ("jsonencode", _) if self.for_types => Uses::TYPED,
            ("jsonencode", _) => Uses::TEXT | Uses::TYPED,
            ("format" | "formatlist" | "transpose", _) if self.for_types => as_text(Uses::TEXT) - Uses::COLLECTION,
            ("format" | "formatlist" | "transpose", _) => Uses::TEXT,
            (name, _) if functions::takes_strings(name, position) => as_text(Uses::TEXT),
            _ => Uses::LEAVES,
        }
    }
}

/// The path that is left after an index, or the use if the value is not what the index picks.
fn picked<'p, 'a>(path: &'p [Step<'a>], key: Option<&str>) -> Result<&'p [Step<'a>], Uses> {
    match (path.split_last(), key) {
        (None, _) => Err(Uses::COLLECTION),
        (Some((Step::Key(Some(held)), _)), Some(key)) if *held != key => Err(Uses::empty()),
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
fn iterated<'a>(for_each: Node<'a>, path: &[Step<'a>]) -> Uses {
    let dynamic = for_each.owner().unwrap_or(for_each);
    let iterator = dynamic.argument("iterator").map(Node::text).or(dynamic.label(0));
    let elements =
        dynamic.descendants().filter(|node| node.root_name() == iterator && node.step_name(1) == Some("value"));
    let use_of = |element: Node<'a>| match element.get(2) {
        Some(step) if step.is(Kind::Dot) && !step.is_numeric_step() => Uses::BLOCK | Uses::COLLECTION,
        Some(_) => Uses::COLLECTION,
        None if element.position() == 1 && element.parent().is_some_and(|call| call.is_call("lookup")) => {
            Uses::BLOCK | Uses::COLLECTION
        }
        None => Uses::empty(),
    };
    let uses: Uses = elements.filter(|_| path.len() == 1).map(use_of).collect();
    if uses.is_empty() { Uses::LEAVES } else { uses }
}
