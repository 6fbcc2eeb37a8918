//! Replacement text, built from new text and from spans of the source. Edits inside such a span
//! still apply, which is what lets rewrites of nested expressions compose.

use super::{Kind, Node, Op, Span};

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Conditional,
    Or,
    And,
    Equality,
    Order,
    Sum,
    Product,
    Unary,
    #[default]
    Term,
}

impl Op {
    pub fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Equal | Self::NotEqual => Precedence::Equality,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => Precedence::Order,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::Modulo => Precedence::Product,
        }
    }
}

impl Precedence {
    fn tighter(self) -> Self {
        match self {
            Self::Conditional => Self::Or,
            Self::Or => Self::And,
            Self::And => Self::Equality,
            Self::Equality => Self::Order,
            Self::Order => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product => Self::Unary,
            Self::Unary | Self::Term => Self::Term,
        }
    }
}

impl Node<'_> {
    pub fn precedence(self) -> Precedence {
        match self.kind() {
            Kind::Conditional => Precedence::Conditional,
            Kind::Binary(op) => op.precedence(),
            Kind::Not | Kind::Negate => Precedence::Unary,
            _ => Precedence::Term,
        }
    }

    /// How tightly something must bind to stand in this node's place without parentheses.
    pub fn required_precedence(self) -> Precedence {
        match (self.parent().map(Node::kind), self.position()) {
            (Some(Kind::Binary(op)), 0) => op.precedence(),
            (Some(Kind::Binary(op)), _) => op.precedence().tighter(),
            (Some(Kind::Not | Kind::Negate), _) => Precedence::Unary,
            (Some(Kind::Traversal), 0) => Precedence::Term,
            // A conditional in the middle of another parses, but nobody can read it.
            (Some(Kind::Conditional), 0 | 1) => Precedence::Or,
            _ => Precedence::Conditional,
        }
    }

    /// This expression, in parentheses if it binds less tightly than `required`.
    ///
    /// A splat counts as a term, but a step that is put after it joins it: `a[*].b[0]` indexes each `b`. Enclose a splat
    /// yourself before you add a step.
    pub fn operand(self, required: Precedence) -> Piece {
        let mut last_parts = std::iter::successors(Some(self), |node| {
            node.children().next_back().filter(|last| last.end() == self.end())
        });
        let ends_in_heredoc = last_parts.any(|node| node.is(Kind::Heredoc));
        Piece::Source { span: self.span(), binds: self.precedence(), required, ends_in_heredoc }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Text(String),
    /// What was just written ends in a heredoc's marker, which must end its line.
    EndOfHeredoc,
    Source {
        span: Span,
        binds: Precedence,
        required: Precedence,
        ends_in_heredoc: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Code {
    pub pieces: Vec<Piece>,
    pub binds: Precedence,
}

/// Joins text, nodes, spans and other code.
macro_rules! code {
    ($($part:expr),* $(,)?) => {{
        let mut code = $crate::syntax::Code::default();
        $(code.push($part);)*
        code
    }};
}
pub(crate) use code;

impl Code {
    pub fn push(&mut self, part: impl Into<Self>) {
        self.pieces.append(&mut part.into().pieces);
    }

    pub fn binding(self, binds: Precedence) -> Self {
        Self { binds, ..self }
    }

    pub fn ending_in_heredoc(self) -> Self {
        code![self, Piece::EndOfHeredoc]
    }

    pub fn join(parts: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (position, part) in parts.into_iter().enumerate() {
            if position > 0 {
                joined.push(separator);
            }
            joined.push(part);
        }
        joined
    }

    pub fn call(function: &str, argument: impl Into<Self>) -> Self {
        code![function, "(", argument, ")"]
    }

    /// `condition ? yes : no`.
    pub fn choice(condition: impl Into<Self>, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        code![condition, " ? ", yes, " : ", no].binding(Precedence::Conditional)
    }
}

impl From<Piece> for Code {
    fn from(piece: Piece) -> Self {
        Self { pieces: vec![piece], binds: Precedence::Term }
    }
}

impl From<String> for Code {
    fn from(text: String) -> Self {
        Piece::Text(text).into()
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Node<'_>> for Code {
    fn from(node: Node<'_>) -> Self {
        Self::from(node.operand(Precedence::Conditional)).binding(node.precedence())
    }
}

impl From<Span> for Code {
    fn from(span: Span) -> Self {
        Piece::Source { span, binds: Precedence::Term, required: Precedence::Conditional, ends_in_heredoc: false }
            .into()
    }
}
