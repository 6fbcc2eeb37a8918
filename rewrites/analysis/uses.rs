//! Sums up how a value is used, wherever it goes.

use bitflags::bitflags;

use super::infer::with_stack;
use super::{Analysis, Demand, Era, Kinds, Traits, member_path};
use crate::model::Address;
use crate::model::flow::functions::{self, Passing};
use crate::model::flow::{Hop, Position, Walk, Within, key_of};
use crate::schema::{Shape, Type, facts};
use crate::syntax::views::{BlockKind, Call, Place};
use crate::syntax::{Kind, Node};

/// A value that is deeper than this in a variable, a local or an output is not followed further.
const DEEPEST: usize = 8;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
        /// It is in brackets where only a flat list will do, so it cannot be a list. Only `demanding_uses` says this.
        const IN_FLAT_LIST = 1 << 14;
        /// It is the map of a `lookup`. Only the uses that decide a variable's type say this.
        const LOOKED_UP = 1 << 15;

        const SCALAR = Self::TEXT.bits() | Self::NUMBER.bits() | Self::CONDITION.bits();
    }
}

/// A declaration, a path into its value, and whether types are being inferred.
pub(super) type UsesKey<'a> = (Node<'a>, Vec<Within<'a>>, bool);

struct Survey<'i, 'a> {
    analysis: &'i Analysis<'a>,
    /// Values depend on variables' types, so a survey that decides those must not ask for values.
    for_types: bool,
}

/// What the way so far changes about the uses that follow.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Way {
    /// These uses no longer say anything about the value as it was.
    hidden: Uses,
    /// A conditional has made text of it, as `c ? var.on : "off"` does of a bool.
    is_text: bool,
    /// It is an element of a `dynamic` block's collection.
    is_iterated: bool,
}

impl Way {
    fn seen_from_start(self, uses: Uses) -> Uses {
        let as_text = self.is_text && uses.contains(Uses::LEAVES);
        (if as_text { uses | Uses::LEAVES_AS_TEXT } else { uses }) - self.hidden
    }

    fn hiding(self, uses: Uses) -> Self {
        Self { hidden: self.hidden | uses, ..self }
    }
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
        Survey { analysis: self, for_types: false }.follow(node, path)
    }

    /// The uses that need an expression to have some shape, as `join(",", x)` needs a list. `jsonencode(x)` is left out.
    pub fn demanding_uses(&self, node: Node<'a>) -> Uses {
        Survey { analysis: self, for_types: true }.follow(node, &[])
    }

    /// How a variable, a local or an output is used, or the part of it at `path`.
    pub fn declaration_uses(&self, declaration: Node<'a>, path: &[Within<'a>]) -> Uses {
        Survey { analysis: self, for_types: false }.declaration(declaration, path)
    }

    /// The uses that decide a variable's type, in every module that has its file.
    pub fn variable_uses(&self, variable: Node<'a>, path: &[Within<'a>]) -> Uses {
        let (survey, owners) = (Survey { analysis: self, for_types: true }, self.model.file_of(variable).owners);
        let in_all = || owners.iter().map(|&id| survey.declaration(variable.in_module(id), path)).collect();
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

impl<'a> Survey<'_, 'a> {
    fn follow(&self, node: Node<'a>, path: &[Within<'a>]) -> Uses {
        self.sum(Walk::new(&self.analysis.model, Position::new(node, path), Way::default()))
    }

    /// The uses of a variable, a local or an output. Each is worked out once.
    fn declaration(&self, declaration: Node<'a>, path: &[Within<'a>]) -> Uses {
        let analysis = self.analysis;
        if path.len() > DEEPEST {
            // A Kubernetes manifest in newer code is often this deep, and 0.11's values hardly ever are.
            return if analysis.era(declaration) == Era::Old { Uses::all() } else { Uses::LEAVES };
        }
        let key = (declaration, path.to_vec(), self.for_types);
        if let Some(&known) = analysis.uses.borrow().get(&key) {
            return known;
        }
        analysis.uses.borrow_mut().insert(key.clone(), Uses::empty());
        let mut uses =
            with_stack(|| self.sum(Walk::from_declaration(&analysis.model, declaration, path, Way::default())));
        let is_output = matches!(Address::declared_by(declaration), Some(Address::Output(_)));
        if is_output && analysis.model.module_of(declaration).may_be_root() {
            uses |= self.leaving(declaration, path);
        }
        analysis.uses.borrow_mut().insert(key, uses);
        uses
    }

    fn sum(&self, mut walk: Walk<'_, 'a, Way>) -> Uses {
        let mut uses = Uses::empty();
        while let Some((position, hop, way)) = walk.next() {
            let flat = if self.for_types && self.must_be_flat(&position) { Uses::IN_FLAT_LIST } else { Uses::empty() };
            uses |= way.seen_from_start(flat | self.visit(&mut walk, &position, hop, way));
        }
        uses
    }

    /// The use at one position. If the value goes on from there, so does the walk.
    fn visit(&self, walk: &mut Walk<'_, 'a, Way>, position: &Position<'a>, hop: Hop<'a>, mut way: Way) -> Uses {
        let (analysis, node, path) = (self.analysis, position.node.wrapped(), &position.path[..]);
        let Some(parent) = node.parent() else { return Uses::empty() };
        let as_block = if way.is_iterated { Uses::BLOCK } else { Uses::empty() };
        let mut uses = Uses::empty();
        match (node.place(), &hop) {
            (_, Hop::Used) if let Some(step) = position.next_step() => {
                return Uses::COLLECTION | if step.is_dot() && !step.is_numeric() { as_block } else { Uses::empty() };
            }
            _ if position.is_in_traversal() => {}
            (Place::Value(item), Hop::Used) if !self.for_types && is_bool_string(item) => return Uses::empty(),
            _ if path.is_empty()
                && let Some(uses) = self.converted(node, parent) =>
            {
                return uses;
            }
            (_, &Hop::Declared(declaration)) => return self.given_to(declaration, path),
            (Place::Value(item), Hop::Elements(_) | Hop::Used) if item.is_named("for_each") => {
                way.is_iterated =
                    path.len() == 1 && item.owner().is_some_and(|it| it.block_kind() == BlockKind::Dynamic);
                uses = Uses::LEAVES;
            }
            (Place::Key(item) | Place::Value(item), _) => match (self.argument(item, path), item.parent()) {
                (Some(uses), _) => return uses,
                // 0.11 took `tags { a = 1 }` for a map.
                (None, Some(braces)) => {
                    walk.jump(position.at(braces).inside(Within::Key(key_of(item.key()))), way);
                    return uses;
                }
                (None, None) => {}
            },
            (Place::Element(list), _) if self.has_idle_brackets(list, path) => {
                walk.jump(position.at(list), way);
                return uses;
            }
            (Place::Branch(choice), _) if path.is_empty() && !self.for_types => {
                way.is_text |= analysis.value(choice.node()).seen.intersects(Kinds::STRING | Kinds::NUMBER);
            }
            (Place::Argument(call, at), _) => {
                uses = self.call(call, at, path);
                match functions::passing(call, at) {
                    // The elements are strings from here on.
                    _ if functions::takes_strings(call.name(), at) => return uses,
                    Passing::Picked(_) if path.is_empty() && call.is_named("lookup") => {
                        uses |= as_block;
                        uses.set(Uses::LOOKED_UP, self.for_types);
                    }
                    // `join(",", flatten(var.x))` takes lists of any depth, so it does not show that the elements are
                    // strings.
                    Passing::Flattened if self.for_types && path.iter().all(|outer| *outer == Within::Item) => {
                        way = way.hiding(Uses::SCALAR | Uses::IN_FLAT_LIST);
                        if path.is_empty() {
                            walk.jump(position.at(call).inside(Within::Item), way);
                            return Uses::empty();
                        }
                    }
                    // Once it is out of its brackets, it may be a list.
                    Passing::Picked(_) if path.len() == 1 => way = way.hiding(Uses::IN_FLAT_LIST),
                    _ => {}
                }
            }
            (Place::Operand(comparison), _) if comparison.op().is_equality() => {
                return compared_with(comparison.other_operand(node).unwrapped());
            }
            (Place::Index(_), _) => return Uses::TEXT,
            (_, Hop::Used | Hop::Elements(_)) => uses = Uses::LEAVES,
            _ => {}
        }
        if position.next_step().is_some() && path.len() == 1 {
            way = way.hiding(Uses::IN_FLAT_LIST);
        }
        walk.follow(position, hop, way);
        uses
    }

    /// Whether the brackets around a value add no level, since 0.11 spliced a list in, or took `[{ ... }]` for a map.
    fn has_idle_brackets(&self, brackets: Node<'a>, path: &[Within<'a>]) -> bool {
        match path.last() {
            Some(Within::Item) => self.analysis.splices() && self.analysis.is_splicing(brackets),
            Some(Within::Key(_)) => self.analysis.expected(brackets).is_some_and(Type::is_map),
            None => false,
        }
    }

    /// Whether the value is in lists only, at a place such as an argument of type `list(string)`.
    fn must_be_flat(&self, position: &Position<'a>) -> bool {
        let is_joined =
            || position.node.passed_to().is_some_and(|(call, at)| functions::takes_strings(call.name(), at));
        !position.path.is_empty()
            && position.path.iter().all(|outer| *outer == Within::Item)
            && !position.is_in_traversal()
            && (self.analysis.takes_flat_list(position.node) || (position.path.len() > 1 && is_joined()))
    }

    /// The use of a scalar that is converted where it stands.
    fn converted(&self, node: Node<'a>, parent: Node<'a>) -> Option<Uses> {
        let asks_for_values = parent.is(Kind::Index);
        let demand = if self.for_types && asks_for_values { None } else { self.analysis.demand(node) };
        Some(match demand.or_else(|| self.analysis.old_demand(node))? {
            Demand::Text => Uses::TEXT,
            Demand::Bool => Uses::CONDITION,
            Demand::Whole | Demand::Number => {
                let bools = Traits::BARE_BOOL | Traits::BOOL_WORD;
                // A provider's `min_size` is meant for any number, where `count = "${var.on}"` is a common switch.
                let is_size = parent.is_item() && !parent.is_named("count");
                let is_mixed = !self.for_types && (is_size || !self.analysis.value(node).is_only(bools));
                if is_mixed { Uses::NUMBER | Uses::NUMBER_AMONG_OTHERS } else { Uses::NUMBER }
            }
        })
    }

    /// The uses of a value that a variable, a local or an output is given.
    fn given_to(&self, declaration: Node<'a>, path: &[Within<'a>]) -> Uses {
        let (analysis, uses) = (self.analysis, self.declaration(declaration, path));
        // A variable of `type = string` or `list(string)` makes text of a number, as 0.11 did, so the type of the
        // value that is passed to it no longer shows.
        let is_converted = match self.for_types {
            _ if !matches!(Address::declared_by(declaration), Some(Address::Variable(_))) => false,
            // `variable-types` will give the called module's variable that type if it needs it.
            true => {
                path.is_empty()
                    && analysis.era(declaration) == Era::Old
                    && !analysis.model.file_of(declaration).is_locked
            }
            false => analysis.variable_value(declaration).leaves().is(Kinds::STRING),
        };
        if is_converted { uses - Uses::TYPED - Uses::COMPARED } else { uses }
    }

    /// The use of an item's value, unless the item is only an entry of a map.
    fn argument(&self, item: Node<'a>, path: &[Within<'a>]) -> Option<Uses> {
        if item.owner_kind() == Some(BlockKind::Module) {
            return Some(Uses::LEAVES | Uses::TO_MODULE);
        }
        if let Some(member) = self.analysis.member(item) {
            return Some(self.typed(member.ty, member.takes_blocks(), path));
        }
        (item.owner().is_none_or(Node::is_top_level) && item.parent()?.is(Kind::Body)).then(|| {
            // With no schema, these are assumed to be maps of strings (`Assumption::BoolsStayBools`).
            let is_label = matches!(item.name(), "tags" | "labels" | "annotations") && matches!(path, [Within::Key(_)]);
            if is_label && self.analysis.may_assume { Uses::TEXT | Uses::STORED_ENTRY } else { Uses::LEAVES }
        })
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

    /// What a call itself does with its argument at `position`, apart from passing it on.
    fn call(&self, call: Call<'a>, position: usize, path: &[Within<'a>]) -> Uses {
        let argument = |position| call.arguments().nth(position);
        let as_collection = if path.is_empty() { Uses::COLLECTION } else { Uses::empty() };
        let of_element = |uses: Uses| if path.len() == 1 { uses } else { as_collection };
        let is_word_list = |list: Node<'a>| list.call_of("list").is_some_and(|list| list.arguments().all(is_word));
        match (call.name(), position, functions::passing(call, position)) {
            (name, ..) if functions::takes_strings(name, position) && path.is_empty() => {
                Uses::COLLECTION | Uses::STRINGS
            }
            (name, ..) if functions::takes_strings(name, position) => of_element(Uses::TEXT),
            (name, ..) if functions::compares_elements(name) => of_element(Uses::TEXT | Uses::TYPED),
            ("length", ..) if path.is_empty() && !self.for_types => Uses::TEXT,
            ("length", ..) | (.., Passing::Whole | Passing::Wrapped(_)) => Uses::empty(),
            // In 0.11 `element` and `lookup` worked only on collections of strings.
            (.., Passing::Picked(wanted)) if call.in_template() && self.for_types => match (path, wanted) {
                ([Within::Key(Some(held))], Some(wanted)) if *held != wanted => Uses::empty(),
                _ => of_element(Uses::TEXT),
            },
            ("contains" | "index", 0, _) if !self.for_types && argument(1).is_some_and(is_word) => Uses::empty(),
            ("contains" | "index", 1, _) if argument(0).is_some_and(is_word_list) => Uses::empty(),
            ("contains" | "index", 1, _) => Uses::TEXT | Uses::TYPED,
            ("contains" | "index" | "matchkeys", _, Passing::Used) => of_element(Uses::TEXT | Uses::TYPED),
            // `jsonencode` takes any shape, so it does not show that a variable's elements are strings.
            ("jsonencode", ..) if self.for_types => Uses::TYPED,
            ("jsonencode", ..) => Uses::TEXT | Uses::TYPED,
            ("transpose", ..) if self.for_types && path.len() == 1 => Uses::COLLECTION | Uses::STRINGS,
            ("format" | "formatlist" | "transpose", ..) if self.for_types => of_element(Uses::TEXT) - Uses::COLLECTION,
            ("format" | "formatlist" | "transpose", ..) => Uses::TEXT,
            (.., Passing::Used) => Uses::LEAVES,
            _ => as_collection,
        }
    }
}

/// Whether the provider reads an argument as a bool, though its schema says string, so that its spelling does not show.
fn is_bool_string(item: Node<'_>) -> bool {
    let resource = item.top_level();
    let mut paths = facts::bool_strings(resource.first_label().unwrap_or_default());
    resource.block_kind() == BlockKind::Resource && paths.any(|path| path.split('.').eq(member_path(item)))
}

/// The use of one side of `==`, given the other.
fn compared_with(other: Node<'_>) -> Uses {
    match (other.is(Kind::Bool) || other.literal().is_some()).then(|| other.name()) {
        _ if is_word(other) || other.is(Kind::Null) => Uses::empty(),
        Some("true") => Uses::TEXT_IF_TRUE | Uses::COMPARED,
        Some("false") => Uses::TEXT_IF_FALSE | Uses::COMPARED,
        _ => Uses::TEXT | Uses::COMPARED,
    }
}

/// Text that no number or bool is spelled like, so that comparing with it never depends on types.
pub(crate) fn is_word(node: Node<'_>) -> bool {
    node.literal().is_some_and(|text| !matches!(&*text, "true" | "false") && text.parse::<f64>().is_err())
}
