//! The literals that an expression can be, as the terms that recipes compute with.

use super::terms::Term;
use crate::model::flow::Goal;
use crate::pass::prelude::*;

pub(super) struct Origins<'a> {
    /// For `var.port`, its default and what each caller and tfvars file gives.
    pub literals: Vec<Term<'a>>,
    /// The expressions at which the search ended with no literal, such as a call or a resource's attribute.
    pub computed: Vec<Node<'a>>,
    /// Every source in the tree is among the literals.
    pub is_complete: bool,
    /// It passes through a variable that `-var`, or a caller outside the tree, can set.
    pub is_settable: bool,
}

impl<'a> Origins<'a> {
    pub fn shows(&self, value: &Term<'a>) -> bool {
        self.literals.iter().any(|literal| literal.equals(value) == Some(true))
    }
}

pub(super) fn of<'a>(cx: &Context<'_, 'a>, expression: Node<'a>) -> Origins<'a> {
    search(cx, Goal::new(expression))
}

/// The origins of the elements of a list.
pub(super) fn of_elements<'a>(cx: &Context<'_, 'a>, list: Node<'a>) -> Origins<'a> {
    search(cx, Goal::new(list).picking(None))
}

fn search<'a>(cx: &Context<'_, 'a>, goal: Goal<'a>) -> Origins<'a> {
    let found = cx.model.origins(goal);
    let (mut literals, mut computed) = (Vec::new(), Vec::new());
    for end in &found.ends {
        let term = Term::Source(end.node);
        if end.picks.is_empty() && term.opened() != term {
            literals.push(term);
        } else if end.is_null() {
            literals.push(Term::Null);
        } else {
            literals.extend((is_optional_text(end.node) && !end.is_not_empty).then(|| Term::Text(String::new())));
            computed.push(end.node);
        }
    }
    let is_complete = computed.is_empty() && !found.is_cut_short;
    Origins { literals, computed, is_complete, is_settable: found.is_settable }
}

/// `join("", aws_kms_key.main.*.arn)` is how 0.11 said "the key, or nothing".
fn is_optional_text(node: Node<'_>) -> bool {
    let arguments = node.call_of("join").and_then(Call::exact_arguments);
    arguments.is_some_and(|[_, list]| Reference::new(list.unwrapped()).is_some_and(Reference::is_splat))
}
