//! Turns the expressions of a recipe, as hcl-edit reads them, into terms.

use hcl_edit::expr::{Expression, ForExpr, ObjectKey, Traversal, TraversalOperator, UnaryOperator};
use hcl_edit::template::Element;

use super::{Form, Term};

type Result<T> = std::result::Result<T, String>;

impl Term<'static> {
    pub fn read(expression: &Expression) -> Result<Self> {
        Ok(match expression {
            Expression::Null(_) => Self::Null,
            Expression::Bool(value) => Self::Bool(*value.value()),
            Expression::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Expression::String(text) => Self::Text(text.value().clone()),
            Expression::Variable(name) => Self::Name(name.as_str().into()),
            Expression::Parenthesis(inner) => Self::read(inner.inner())?,
            Expression::Array(elements) => compound(Form::List, elements)?,
            Expression::Object(entries) => {
                let key = |key: &ObjectKey| match key {
                    ObjectKey::Ident(name) => Ok(Self::Text(name.as_str().into())),
                    ObjectKey::Expression(key) => Self::read(key),
                };
                let parts = entries.iter().flat_map(|(name, value)| [key(name), Self::read(value.expr())]);
                Self::Compound(Form::Map, parts.collect::<Result<_>>()?)
            }
            Expression::StringTemplate(template) => {
                let part = |element: &Element| match element {
                    Element::Literal(text) => Ok(Self::Text(text.value().clone())),
                    Element::Interpolation(interpolation) => Self::read(&interpolation.expr),
                    Element::Directive(_) => Err("a recipe cannot hold a template directive".into()),
                };
                Self::Compound(Form::Template, template.iter().map(part).collect::<Result<_>>()?)
            }
            Expression::HeredocTemplate(_) => return Err("a recipe cannot hold a heredoc".into()),
            Expression::Conditional(choice) => {
                compound(Form::Conditional, [&choice.cond_expr, &choice.true_expr, &choice.false_expr])?
            }
            Expression::FuncCall(call) => {
                let form = Form::Call { name: call.name.name.as_str().into(), expands: call.args.expand_final() };
                compound(form, call.args.iter())?
            }
            Expression::UnaryOp(unary) => match (*unary.operator.value(), Self::read(&unary.expr)?) {
                (UnaryOperator::Not, operand) => Self::Compound(Form::Not, vec![operand]),
                (UnaryOperator::Neg, Self::Number(number)) => Self::Number(-number),
                (UnaryOperator::Neg, _) => return Err("write `0 - x` for `-x`".into()),
            },
            Expression::BinaryOp(binary) => {
                compound(Form::Binary(*binary.operator.value()), [&binary.lhs_expr, &binary.rhs_expr])?
            }
            Expression::Traversal(traversal) => steps(traversal)?,
            Expression::ForExpr(each) => for_expression(each)?,
        })
    }
}

fn compound<'e>(form: Form, parts: impl IntoIterator<Item = &'e Expression>) -> Result<Term<'static>> {
    Ok(Term::Compound(form, parts.into_iter().map(Term::read).collect::<Result<_>>()?))
}

fn steps(traversal: &Traversal) -> Result<Term<'static>> {
    traversal.operators.iter().try_fold(Term::read(&traversal.expr)?, |base, step| {
        Ok(match step.value() {
            TraversalOperator::GetAttr(name) => base.attribute(name.as_str()),
            TraversalOperator::Index(key) => Term::Compound(Form::Index, vec![base, Term::read(key)?]),
            TraversalOperator::FullSplat(_) => Term::Compound(Form::Splat, vec![base]),
            _ => return Err("write `[0]` and `[*]` for `.0` and `.*`".to_owned()),
        })
    })
}

fn for_expression(each: &ForExpr) -> Result<Term<'static>> {
    let names = each.intro.key_var.iter().chain([&each.intro.value_var]).map(|name| name.as_str().into()).collect();
    let form = Form::For { names, makes_map: each.key_expr.is_some(), groups: each.grouping };
    let results = each.key_expr.iter().chain([&each.value_expr]);
    compound(
        form,
        [&each.intro.collection_expr].into_iter().chain(results).chain(each.cond.iter().map(|test| &test.expr)),
    )
}
