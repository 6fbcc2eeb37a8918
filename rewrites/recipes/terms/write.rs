//! Writes a term as code.

use hcl_edit::expr::BinaryOperator;

use super::{Form, Term};
use crate::syntax::{Code, Kind, Precedence, Span, code, strings};

impl Term<'_> {
    /// `None` if a part of the term is no expression, such as a block.
    pub fn code(&self) -> Option<Code> {
        Some(match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => strings::quote(text).into(),
            Self::Name(name) => name.as_str().into(),
            Self::Source(node) => (*node).into(),
            Self::Code(code) => code.clone(),
            Self::Compound(form, parts) => compound(form, parts)?,
            Self::Body(_) | Self::Blocks(_) | Self::Unwritable => return None,
        })
    }

    /// The term as it stands between the quotes of a string.
    pub fn template_parts(&self) -> Option<Code> {
        let parts = if let Self::Compound(Form::Template, parts) = self { parts } else { std::slice::from_ref(self) };
        let mut code = Code::default();
        let mut text = String::new();
        for part in parts {
            match (part.as_text(), part) {
                (Some(known), _) => text += &known,
                (None, part) => {
                    code.push(strings::encode(&std::mem::take(&mut text), true, true));
                    code.push(match part {
                        // A closing `$` or `%` would join what follows it into an escape.
                        Self::Source(node) if node.is(Kind::Quoted) && node.text().ends_with("}\"") => {
                            Span::new(node.start() + 1, node.end() - 1).into()
                        }
                        _ => code!["${", part.code()?, "}"],
                    });
                }
            }
        }
        Some(code![code, strings::encode(&text, true, false)])
    }

    /// The code, in parentheses if it binds less tightly than `required`.
    pub fn operand(&self, required: Precedence) -> Option<Code> {
        if let Self::Source(node) = self {
            return Some(node.operand(required).into());
        }
        self.code().map(|code| if code.binds < required { code!["(", code, ")"] } else { code })
    }
}

fn compound(form: &Form, parts: &[Term<'_>]) -> Option<Code> {
    let listed = || Some(Code::join(parts.iter().map(Term::code).collect::<Option<Vec<_>>>()?, ", "));
    Some(match (form, parts) {
        (Form::Template, _) => code!["\"", Term::Compound(Form::Template, parts.to_vec()).template_parts()?, "\""],
        (Form::List, _) => code!["[", listed()?, "]"],
        (Form::Map, []) => "{}".into(),
        (Form::Map, _) => {
            let entries = parts.chunks(2).map(|pair| Some(code![key(&pair[0])?, " = ", pair[1].code()?]));
            code!["{ ", Code::join(entries.collect::<Option<Vec<_>>>()?, ", "), " }"]
        }
        (Form::Attribute(name), [base]) => code![base.operand(Precedence::Term)?, ".", name.as_str()],
        (Form::Index, [base, key]) => code![base.operand(Precedence::Term)?, "[", key.code()?, "]"],
        (Form::Splat, [base]) => code![base.operand(Precedence::Term)?, "[*]"],
        (Form::Call { name, expands }, _) => Code::call(name, code![listed()?, if *expands { "..." } else { "" }]),
        (Form::Not, [operand]) => code!["!", operand.operand(Precedence::Unary)?].binding(Precedence::Unary),
        (Form::Binary(operator), [left, right]) => {
            let (own, tighter) = precedences(*operator);
            code![left.operand(own)?, " ", operator.as_str(), " ", right.operand(tighter)?].binding(own)
        }
        (Form::Conditional, [condition, yes, no]) => {
            let loosest = if matches!(no, Term::Source(_)) { Precedence::Or } else { Precedence::Conditional };
            Code::choice(condition.operand(Precedence::Or)?, yes.operand(Precedence::Or)?, no.operand(loosest)?)
        }
        (Form::For { names, makes_map, groups }, [collection, rest @ ..]) => {
            let (results, condition) = rest.split_at(1 + usize::from(*makes_map));
            let results = Code::join(results.iter().map(Term::code).collect::<Option<Vec<_>>>()?, " => ");
            let condition =
                condition.first().map_or(Some(Code::default()), |test| Some(code![" if ", test.code()?]))?;
            let [open, close] = if *makes_map { ["{ ", " }"] } else { ["[", "]"] };
            let head = code!["for ", names.join(", "), " in ", collection.operand(Precedence::Or)?, " : "];
            code![open, head, results, if *groups { "..." } else { "" }, condition, close]
        }
        _ => return None,
    })
}

fn key(key: &Term<'_>) -> Option<Code> {
    match key {
        Term::Text(name) if strings::is_identifier(name) && name != "for" => Some(name.as_str().into()),
        Term::Text(_) => key.code(),
        _ => Some(code!["(", key.code()?, ")"]),
    }
}

/// How tightly an operator binds, and how tightly its right operand has to.
fn precedences(operator: BinaryOperator) -> (Precedence, Precedence) {
    use BinaryOperator::*;
    match operator {
        Or => (Precedence::Or, Precedence::And),
        And => (Precedence::And, Precedence::Equality),
        Eq | NotEq => (Precedence::Equality, Precedence::Order),
        Less | LessEq | Greater | GreaterEq => (Precedence::Order, Precedence::Sum),
        Plus | Minus => (Precedence::Sum, Precedence::Product),
        Mul | Div | Mod => (Precedence::Product, Precedence::Unary),
    }
}
