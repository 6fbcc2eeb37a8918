//! Follows values forward: what an expression evaluates to after migration.

use super::bounds::{self, Bounds, Interval};
use super::value::Entry;
use super::{Analysis, Demand, Era, Kinds, Traits, Value};
use crate::legacy::OldType;
use crate::syntax::views::{BlockKind, Conditional, Expression};
use crate::syntax::{Kind, Node, Op, strings};

/// Room for the recursion through a long chain of locals.
pub(super) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, work)
}

impl<'a> Analysis<'a> {
    pub fn value(&self, node: Node<'a>) -> Value {
        match node.kind() {
            Kind::Number => {
                node.number().map_or(Value::scalar(Kinds::NUMBER), Value::exactly).with(self.fraction(node))
            }
            Kind::Bool if self.is_bare_bool(node) => {
                Value::scalar(Kinds::BOOL).without(Traits::BOOL_WORD).with(Traits::BARE_BOOL)
            }
            Kind::Bool => Value::scalar(Kinds::BOOL),
            Kind::Null => Value::default(),

            Kind::Quoted | Kind::Heredoc => self.string_value(node),
            _ if let Expression::Parenthesised(inner) = node.expression() => self.value(inner),
            _ => self.remembered(node, || self.computed_value(node)),
        }
    }

    /// Evaluates once for each node. A node that depends on itself is unknown.
    pub(super) fn remembered(&self, node: Node<'a>, evaluate: impl FnOnce() -> Value) -> Value {
        let next = self.values.borrow().len();
        let place = *self.value_places.borrow_mut().entry(node).or_insert(next);
        if place < next {
            return self.values.borrow()[place].clone();
        }
        self.values.borrow_mut().push(Value::unknown());
        let value = with_stack(evaluate);
        self.values.borrow_mut()[place] = value.clone();
        value
    }

    /// Whether 0.11 stored this literal as `1` or `0`.
    pub fn is_bare_bool(&self, node: Node<'a>) -> bool {
        let in_map_call = || node.parent().is_some_and(|parent| parent.is_call("map"));
        node.is(Kind::Bool) && (node.is_in_plain_data() || in_map_call()) && self.era(node) != Era::New
    }

    fn string_value(&self, string: Node<'a>) -> Value {
        if let Some(inner) = string.sole_interpolation() {
            return self.value(inner);
        }
        if let Some(text) = string.literal() {
            return Value::text(&text);
        }
        let parts = string.children().map(|part| match part.kind() {
            Kind::Text => Value::text(&strings::decode(part)).inherited(),
            _ => self.inherited(part.children()),
        });
        let has_text = string.children().any(|part| part.is(Kind::Text));
        let value = parts.fold(Value::string(), Value::with);
        if has_text { value.without(Traits::MAYBE_EMPTY) } else { value }
    }

    pub(super) fn inherited(&self, nodes: impl Iterator<Item = Node<'a>>) -> Traits {
        nodes.filter(|node| !node.is(Kind::Name)).map(|node| self.value(node).inherited()).collect()
    }

    fn computed_value(&self, node: Node<'a>) -> Value {
        let secret = || self.inherited(node.children()) & Traits::SENSITIVE;
        match node.expression() {
            Expression::Traversal(traversal) => self.traversal_value(traversal, traversal.end()),
            Expression::Call(call) => self.call_value(call),
            Expression::Negate(negation) => self.computed_number(node, [negation.inner()], |of| (-of[0].1, -of[0].0)),
            Expression::Binary(binary) if binary.op().is_arithmetic() => {
                let is_whole = OldType::of(node) == OldType::Int && self.era(node) != Era::New;
                self.computed_number(node, binary.operands(), |of| {
                    bounds::of_operator(binary.op(), of[0], of[1], is_whole)
                })
            }
            Expression::Binary(_) | Expression::Not => Value::scalar(Kinds::BOOL).with(secret()),
            Expression::Conditional(conditional) => self
                .conditional_value(conditional)
                .with(self.value(conditional.condition()).inherited() & Traits::SENSITIVE),
            Expression::For(repetition) => {
                let element = Value::unknown().with(self.inherited(repetition.expressions()));
                if repetition.makes_list() { Value::list(element) } else { Value::map(Vec::new(), element) }
            }
            _ if node.is(Kind::Tuple) => self.tuple_value(node),
            _ if node.is_braces() => self.map_value(node.items().map(|item| (item.key(), self.value(item.value())))),
            _ => Value::unknown(),
        }
    }

    /// The value of an operation or a call, given what it makes of the intervals of its operands.
    pub(super) fn computed_number(
        &self,
        node: Node<'a>,
        operands: impl IntoIterator<Item = Node<'a>>,
        apply: impl Fn(&[Interval]) -> Interval,
    ) -> Value {
        let (ranges, bounds): (Vec<_>, Vec<_>) =
            operands.into_iter().map(|operand| (self.range(operand), self.bounds(operand))).unzip();
        // `max(var.any, 2000000)` is shown to be large, though one of its arguments is unknown.
        let ranges = ranges.into_iter().filter(|range| range.is_some() || !node.is_call("max"));
        let range = ranges.collect::<Option<Vec<_>>>().map(|ranges| apply(&ranges));
        let range = range.filter(|(low, high)| low.is_finite() && high.is_finite());
        let secret = self.inherited(node.children()) & Traits::SENSITIVE;
        Value::number(range, Bounds::compute(&bounds, apply)).with(secret | self.fraction(node))
    }

    /// Whether a value may be a number that is not whole.
    pub fn may_be_fraction(&self, node: Node<'a>) -> bool {
        let outside = if self.may_assume { Traits::empty() } else { Traits::OUTSIDE };
        self.value(node).has(Traits::FRACTION | outside)
    }

    /// Whether a number, an operation or a call may give something that is not whole.
    fn fraction(&self, node: Node<'a>) -> Traits {
        let of_operands = || node.children().any(|operand| !operand.is(Kind::Name) && self.may_be_fraction(operand));
        let is_fraction = match node.kind() {
            Kind::Number => node.number().is_some_and(|number| number.fract() != 0.0),
            _ if OldType::of(node) != OldType::Float => false,
            Kind::Binary(Op::Divide) => true,
            _ if node.is_call("log") => true,
            _ if let Some(power) = node.call_of("pow") => {
                let exponent = power.arguments().next_back();
                of_operands() || exponent.is_some_and(|exponent| self.bounds(exponent).assumed().0 < 0.0)
            }
            _ => of_operands(),
        };
        if is_fraction { Traits::FRACTION } else { Traits::empty() }
    }

    /// The least and greatest number that the tree shows an expression to be.
    pub fn range(&self, node: Node<'a>) -> Option<Interval> {
        let value = self.value(node);
        value.range.or(value.has(Traits::BARE_BOOL).then_some((0.0, 1.0)))
    }

    /// The numbers that an expression can be, also with values from outside the tree.
    pub fn bounds(&self, node: Node<'a>) -> Bounds {
        self.value(node).bounds
    }

    fn tuple_value(&self, tuple: Node<'a>) -> Value {
        let splices = self.splices() && self.is_splicing(tuple) && self.era(tuple) == Era::Old;
        let mut is_filled = false;
        let items = tuple.children().map(|element| {
            let value = self.value(element);
            if !splices || !value.may_be(Kinds::SEQUENCE) {
                is_filled = true;
                return value;
            }
            let rest = Kinds::all() - Kinds::SEQUENCE;
            if value.may_be(rest) { value.item().or(&value.only(rest)) } else { value.item() }
        });
        let list = Value::list(Value::any_of(items));
        if is_filled { list } else { list.with(Traits::MAYBE_EMPTY) }
    }

    /// Whether 0.11 spliced lists into these brackets, as it did except in a default or a tfvars file.
    pub fn is_splicing(&self, tuple: Node<'a>) -> bool {
        !tuple.in_template() && !self.model.is_in_values_file(tuple) && tuple.top_level_kind() != BlockKind::Variable
    }

    pub(super) fn map_value(&self, pairs: impl Iterator<Item = (Node<'a>, Value)>) -> Value {
        let (mut entries, mut other) = (Vec::new(), Value::default());
        for (key, value) in pairs {
            let name = if key.is(Kind::Name) { Some(key.text().into()) } else { key.literal() };
            match name {
                Some(name) => entries.push(Entry { key: name.as_ref().into(), value, always: true }),
                None => other = other.or(&value),
            }
        }
        Value::map(entries, other)
    }

    fn conditional_value(&self, conditional: Conditional<'a>) -> Value {
        let [yes, no] = conditional.branches().map(|branch| self.branch_value(branch));
        let is_marked = conditional.in_template() && self.era(conditional.node()) == Era::Old;
        // `c ? "07" : 1` is a string in later releases, unless `conditional-types` is yet to add a `tonumber`.
        let is_settled = !self.splices() || OldType::of(conditional.node()) == OldType::String;
        let becomes_string = is_settled && (yes.is(Kinds::STRING) || no.is(Kinds::STRING));
        match yes.or(&no) {
            value if becomes_string => value.with_kind(Kinds::STRING),
            value if is_marked && !value.may_be(Kinds::SEQUENCE | Kinds::MAP) => value,
            // 0.11 rejected a list or a map as a branch, so a branch of unknown shape is a scalar. One that the tree shows
            // to be a collection is believed, since `c ? local.a : local.b` could slip past that check.
            value if is_marked && value.seen.difference(Kinds::SCALAR).is_empty() => value.only(Kinds::SCALAR),
            value => value,
        }
    }

    /// In `c ? var.on : 0` the bool counts as a number, since `conditional-types` will write `var.on ? 1 : 0`.
    fn branch_value(&self, branch: Node<'a>) -> Value {
        let value = self.value(branch);
        if value.is_switch()
            && self.splices()
            && branch.in_template()
            && self.old_demand(branch) == Some(Demand::Number)
        {
            return Value { bounds: value.bounds, ..Value::exactly(0.0).or(&Value::exactly(1.0)) };
        }
        value
    }
}
