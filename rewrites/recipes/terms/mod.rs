//! Expressions that mix a recipe's template with the user's code.
//!
//! The template `it ? "vpc" : null` is read once. For each place it is folded with `it` bound to what stands
//! there, which gives `"vpc"` for `true` and `var.vpc ? "vpc" : null` for a variable, and then written as code.

mod read;
mod write;

use hcl_edit::expr::BinaryOperator;

use crate::syntax::{Code, Kind, Node};

#[derive(Clone, PartialEq)]
pub(crate) enum Term<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Name(String),
    Compound(Form, Vec<Term<'a>>),
    /// An expression in the user's code.
    Source(Node<'a>),
    /// Code that is only passed on, such as the `aws_eip.nat[0]` of a reference.
    Code(Code),
    /// The braces of a block in the user's code, then those that override it. `old.name` looks in them.
    Body(Vec<Node<'a>>),
    /// The user's nested blocks of one name.
    Blocks(Vec<Node<'a>>),
    /// What no expression can say, such as one argument of several blocks.
    Unwritable,
}

/// How a compound term joins its parts.
#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    /// `"a${b}"`
    Template,
    List,
    /// Keys and values take turns.
    Map,
    Attribute(String),
    Index,
    Splat,
    Call {
        name: String,
        expands: bool,
    },
    Not,
    Binary(BinaryOperator),
    Conditional,
    /// The collection, any key, the value, and any condition.
    For {
        names: Vec<String>,
        makes_map: bool,
        groups: bool,
    },
}

impl<'a> Term<'a> {
    pub fn attribute(self, name: &str) -> Self {
        Self::Compound(Form::Attribute(name.into()), vec![self])
    }

    pub fn call(name: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Compound(Form::Call { name: name.into(), expands: false }, arguments.into())
    }

    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        Self::Compound(
            Form::Map,
            entries.into_iter().flat_map(|(key, value)| [Self::Text(key.into()), value]).collect(),
        )
    }

    pub fn binary(self, operator: BinaryOperator, right: Self) -> Self {
        Self::Compound(Form::Binary(operator), vec![self, right])
    }

    /// `condition ? null : self`
    pub fn unless(self, condition: Self) -> Self {
        Self::Compound(Form::Conditional, vec![condition, Self::Null, self])
    }

    /// `["a", "b"]`, if the term is `root.a.b` and nothing more.
    pub fn path_from(&self, root: &str) -> Option<Vec<String>> {
        match self {
            Self::Name(name) if name == root => Some(Vec::new()),
            Self::Compound(Form::Attribute(name), base) => {
                Some([base[0].path_from(root)?, vec![name.clone()]].concat())
            }
            _ => None,
        }
    }

    /// This term, then every term inside it.
    pub fn all(&self) -> Vec<&Self> {
        let parts = if let Self::Compound(_, parts) = self { &parts[..] } else { &[] };
        std::iter::once(self).chain(parts.iter().flat_map(Self::all)).collect()
    }

    /// A literal of the user's as a term of the same value. The parts of a list or a map stay `Source`.
    pub fn opened(&self) -> Self {
        let Self::Source(node) = self else { return self.clone() };
        let node = node.unwrapped();
        match node.kind() {
            Kind::Null => Self::Null,
            Kind::Bool => Self::Bool(node.text() == "true"),
            Kind::Tuple => Self::Compound(Form::List, node.children().map(Self::Source).collect()),
            Kind::Object => {
                let key =
                    |key: Node<'a>| if key.is(Kind::Name) { Self::Text(key.name().into()) } else { Self::Source(key) };
                let parts = node.items().flat_map(|item| [key(item.key()), Self::Source(item.value())]);
                Self::Compound(Form::Map, parts.collect())
            }
            Kind::Quoted => node.literal().map_or_else(|| self.clone(), |text| Self::Text(text.into())),
            _ => node.number().map_or_else(|| self.clone(), Self::Number),
        }
    }

    /// A known string, number or bool, as the text that Terraform converts it to.
    pub fn as_text(&self) -> Option<String> {
        match self.opened() {
            Self::Text(text) => Some(text),
            Self::Number(number) => Some(number.to_string()),
            Self::Bool(value) => Some(value.to_string()),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.as_text()?.as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        self.as_text()?.parse().ok()
    }

    pub fn as_list(&self) -> Option<Vec<Self>> {
        if let Self::Compound(Form::List, elements) = self.opened() { Some(elements) } else { None }
    }

    /// The entries of a map whose keys are all known.
    pub fn as_map(&self) -> Option<Vec<(String, Self)>> {
        let Self::Compound(Form::Map, parts) = self.opened() else { return None };
        parts.chunks(2).map(|pair| Some((pair[0].as_text()?, pair[1].clone()))).collect()
    }

    /// What `for_each` gives for a literal: each index with its element, or each key, in order, with its value.
    pub fn keys_and_values(&self) -> Option<Vec<(Self, Self)>> {
        if let Some(elements) = self.as_list() {
            return Some(
                elements.into_iter().enumerate().map(|(at, value)| (Self::Number(at as f64), value)).collect(),
            );
        }
        let sorted = std::collections::BTreeMap::from_iter(self.as_map()?);
        Some(sorted.into_iter().map(|(key, value)| (Self::Text(key), value)).collect())
    }

    pub fn is_null(&self) -> bool {
        match self {
            Self::Source(node) => node.unwrapped().is(Kind::Null),
            other => *other == Self::Null,
        }
    }

    /// Whether two terms are equal once a provider has converted them to one type, if that is known.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (self.opened(), other.opened()) {
            (Self::Null, Self::Null) => Some(true),
            (Self::Null, known) | (known, Self::Null) => known.is_never_null().then_some(false),
            (Self::Bool(value), text) | (text, Self::Bool(value)) => {
                text.as_text().map(|_| text.as_bool() == Some(value))
            }
            (Self::Compound(Form::List, left), Self::Compound(Form::List, right))
                if left.is_empty() || right.is_empty() =>
            {
                Some(left.len() == right.len())
            }
            (Self::Compound(Form::List | Form::Map, _), scalar)
            | (scalar, Self::Compound(Form::List | Form::Map, _)) => scalar.as_text().map(|_| false),
            (left, right) => Some(left.as_text()? == right.as_text()?),
        }
    }

    fn is_never_null(&self) -> bool {
        let is_built = matches!(self, Self::Compound(Form::List | Form::Map | Form::Template, _));
        is_built || matches!(self, Self::Bool(_) | Self::Number(_) | Self::Text(_) | Self::Blocks(_))
    }
}
