//! An argument that is `null` counts as left out, so `encrypted = var.encrypted` takes a changed default too.

use hcl_edit::expr::BinaryOperator;

use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe};
use crate::upgrade::origins;
use crate::upgrade::route::Leg;
use crate::upgrade::sites::Upgraded;
use crate::upgrade::terms::{Form, Term};

/// Whether a `default` recipe has work at an argument that is written.
pub(super) fn needs_default<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    item: Node<'a>,
) -> bool {
    // Such a recipe has made the null itself, moves the argument, or says that the default suits only a new resource.
    let has_other_plans = |other: &Recipe| match &other.operation {
        Operation::Ignore { name } => item.is_named(name),
        Operation::MapValues { .. } | Operation::Reference { .. } | Operation::Report { .. } => false,
        _ => other.subjects().iter().any(|subject| item.is_named(&subject[0])),
    };
    item.is(Kind::Attribute)
        && origins::of(cx, item.value()).shows(&Term::Null)
        && !upgraded
            .recipes_of(Leg::To(recipe.major))
            .any(|other| other.inside == recipe.inside && has_other_plans(other))
}

/// The value, with `default` wherever it would be null.
pub(super) fn filled<'a>(value: Node<'a>, default: Term<'a>) -> Term<'a> {
    let source = Term::Source(value);
    match default {
        _ if source.is_null() => default,
        // `coalesce` would also pass over `""`.
        Term::Bool(_) | Term::Number(_) => Term::call("coalesce", [source, default]),
        _ => Term::Compound(
            Form::Conditional,
            vec![source.clone().binary(BinaryOperator::Eq, Term::Null), default, source],
        ),
    }
}
