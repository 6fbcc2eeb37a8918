//! Views of expressions, and the place that an expression has in the one around it.

use super::{Step, Traversal, view};
use crate::syntax::{Kind, Node, Op, Span};

view! {
    /// `join(",", var.zones)`. `name()` gives the function's name.
    Call, as_call, Kind::Call
}

view! {
    /// `var.on ? 1 : 0`
    Conditional, as_conditional, Kind::Conditional
}

view! {
    /// `var.size / 2`
    Binary, as_binary, Kind::Binary(_)
}

view! {
    /// `!var.on` or `-var.size`
    Unary, as_unary, Kind::Not | Kind::Negate
}

view! {
    /// `[for zone in var.zones : upper(zone)]`, or its form in braces.
    For, as_for, Kind::For
}

view! {
    /// One `${...}` in a string or a heredoc.
    Interpolation, as_interpolation, Kind::Interpolation
}

/// A node as the view that fits it, to `match` on.
#[derive(Clone, Copy)]
pub(crate) enum Expression<'a> {
    Call(Call<'a>),
    Conditional(Conditional<'a>),
    Binary(Binary<'a>),
    Not,
    Negate(Unary<'a>),
    For(For<'a>),
    Traversal(Traversal<'a>),
    /// Parentheses, with the expression inside them.
    Parenthesised(Node<'a>),
    /// A literal, a string, brackets or braces. `Node::kind` tells which.
    Other,
}

/// What a node is to its parent. For the `x` of `f("${x}")`, ask `x.wrapped().place()`.
#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    /// With its position, counted from zero.
    Argument(Call<'a>, usize),
    /// The `x` of `x ? 1 : 0`.
    Condition,
    Branch(Conditional<'a>),
    Operand(Binary<'a>),
    UnaryOperand(Unary<'a>),
    /// What steps are applied to: the `split(...)` of `split(...)[0]`.
    Base(Traversal<'a>),
    /// The `i` of `var.zones[i]`.
    Index(Step<'a>),
    /// An element of these brackets.
    Element(Node<'a>),
    /// The key of this attribute or block.
    Key(Node<'a>),
    /// The value of this attribute, or the body of this block.
    Value(Node<'a>),
    Interpolated(Interpolation<'a>),
    Other,
}

impl<'a> Node<'a> {
    pub fn expression(self) -> Expression<'a> {
        match self.kind() {
            Kind::Call => Expression::Call(Call(self)),
            Kind::Conditional => Expression::Conditional(Conditional(self)),
            Kind::Binary(_) => Expression::Binary(Binary(self)),
            Kind::Not => Expression::Not,
            Kind::Negate => Expression::Negate(Unary(self)),
            Kind::For => Expression::For(For(self)),
            Kind::Traversal => Expression::Traversal(Traversal(self)),
            Kind::Paren => Expression::Parenthesised(self.child(0)),
            _ => Expression::Other,
        }
    }

    pub fn place(self) -> Place<'a> {
        let Some(parent) = self.parent() else { return Place::Other };
        let is_first = || parent.child(0) == self;
        match parent.kind() {
            Kind::Call if !is_first() => Place::Argument(Call(parent), self.position() - 1),
            Kind::Conditional if is_first() => Place::Condition,
            Kind::Conditional => Place::Branch(Conditional(parent)),
            Kind::Binary(_) => Place::Operand(Binary(parent)),
            Kind::Not | Kind::Negate => Place::UnaryOperand(Unary(parent)),
            Kind::Traversal if is_first() => Place::Base(Traversal(parent)),
            Kind::Index => Place::Index(Step(parent)),
            Kind::Tuple => Place::Element(parent),
            Kind::Attribute | Kind::Block if is_first() => Place::Key(parent),
            Kind::Attribute | Kind::Block if parent.value() == self => Place::Value(parent),
            Kind::Interpolation => Place::Interpolated(Interpolation(parent)),
            _ => Place::Other,
        }
    }

    /// This node as a call, if it calls that function.
    pub fn call_of(self, function: &str) -> Option<Call<'a>> {
        self.as_call().filter(|call| call.is_named(function))
    }

    pub fn is_call(self, function: &str) -> bool {
        self.call_of(function).is_some()
    }

    /// The call that this expression is an argument of, through any parentheses or `"${...}"`, and which argument.
    pub fn passed_to(self) -> Option<(Call<'a>, usize)> {
        match self.wrapped().place() {
            Place::Argument(call, position) => Some((call, position)),
            _ => None,
        }
    }

    /// The `==` or `!=` that this expression is a side of, through any parentheses or `"${...}"`.
    pub fn compared_in(self) -> Option<Binary<'a>> {
        self.wrapped().parent()?.as_binary().filter(|binary| binary.op().is_equality())
    }
}

impl<'a> Call<'a> {
    /// The function's name as a node, for an edit that renames it.
    pub fn function(self) -> Node<'a> {
        self.child(0)
    }

    pub fn arguments(self) -> impl DoubleEndedIterator<Item = Node<'a>> + ExactSizeIterator + Clone {
        self.children().skip(1)
    }

    /// The first arguments, if there are that many: `let [list, index] = call.leading_arguments()?`.
    pub fn leading_arguments<const N: usize>(self) -> Option<[Node<'a>; N]> {
        (self.arguments().len() >= N).then(|| std::array::from_fn(|position| self.child(position + 1)))
    }

    /// All the arguments, if there are exactly that many: `let [text, offset, length] = call.exact_arguments()?`.
    /// How many `f(a, rest...)` has is unknown.
    pub fn exact_arguments<const N: usize>(self) -> Option<[Node<'a>; N]> {
        self.leading_arguments().filter(|_| self.arguments().len() == N && !self.expands_arguments())
    }

    pub fn first_argument(self) -> Option<Node<'a>> {
        self.arguments().next()
    }

    /// The keys and values of `map("a", 1, "b", 2)`.
    pub fn argument_pairs(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> + Clone {
        self.arguments().step_by(2).zip(self.arguments().skip(1).step_by(2))
    }

    /// Whether it is part of a variable's type, as the `list` of `type = list(string)` is, and so calls no function.
    pub fn is_type(self) -> bool {
        self.top_level_kind() == super::BlockKind::Variable && self.section().is_some_and(|item| item.is_named("type"))
    }

    /// Whether the last argument is followed by `...`.
    pub fn expands_arguments(self) -> bool {
        let last = self.arguments().next_back().unwrap_or(self.function());
        self.tree.find_in_gap(Span::new(last.end(), self.end()), b".").is_some()
    }
}

impl<'a> Conditional<'a> {
    pub fn condition(self) -> Node<'a> {
        self.child(0)
    }

    /// The result if the condition holds, and the result if it does not.
    pub fn branches(self) -> [Node<'a>; 2] {
        [self.child(1), self.child(2)]
    }

    pub fn other_branch(self, branch: Node<'a>) -> Node<'a> {
        let [yes, no] = self.branches();
        if branch == yes { no } else { yes }
    }
}

impl<'a> Binary<'a> {
    pub fn op(self) -> Op {
        let Kind::Binary(op) = self.kind() else { unreachable!("only such a node has this view") };
        op
    }

    pub fn left(self) -> Node<'a> {
        self.child(0)
    }

    pub fn right(self) -> Node<'a> {
        self.child(1)
    }

    pub fn operands(self) -> [Node<'a>; 2] {
        [self.left(), self.right()]
    }

    pub fn other_operand(self, operand: Node<'a>) -> Node<'a> {
        if operand == self.left() { self.right() } else { self.left() }
    }
}

impl<'a> Unary<'a> {
    /// What follows the sign.
    pub fn inner(self) -> Node<'a> {
        self.child(0)
    }
}

impl<'a> For<'a> {
    /// Whether it stands in brackets. In braces it makes a map.
    pub fn makes_list(self) -> bool {
        self.text().starts_with('[')
    }

    /// The `key` and `value` of `for key, value in ...`.
    pub fn bound_names(self) -> impl Iterator<Item = Node<'a>> {
        self.children().take_while(|child| child.is(Kind::Name))
    }

    /// The collection after `in`, then the results after `:`, then any condition after `if`.
    pub fn expressions(self) -> impl Iterator<Item = Node<'a>> {
        self.children().skip_while(|child| child.is(Kind::Name))
    }
}

impl<'a> Interpolation<'a> {
    /// What stands between `${` and `}`.
    pub fn inner(self) -> Node<'a> {
        self.child(0)
    }
}
