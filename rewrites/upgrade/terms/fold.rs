//! Puts the user's code into a template, and works out whatever is known without running Terraform.

use std::cell::RefCell;
use std::rc::Rc;

use hcl_edit::expr::BinaryOperator;

use super::{Form, Term, functions};
use crate::pass::prelude::*;
use crate::upgrade::dynamic::Dynamic;
use crate::upgrade::origins::{self, Origins};
use crate::upgrade::sites::items_named;

/// A condition is tried with every combination of the values that its variables have in the tree, up to this many.
const MOST_COMBINATIONS: usize = 64;

/// What the names of a template stand for at one place.
pub(in crate::upgrade) struct Bindings<'b, 'c, 'a> {
    pub cx: &'b Context<'c, 'a>,
    /// The top-level block that the result is written into.
    pub(super) block: Node<'a>,
    names: Vec<(String, Term<'a>)>,
    /// The `data` blocks that folded terms refer to and that the module lacks, as text.
    pub missing_data_sources: RefCell<Vec<String>>,
    /// A `dynamic` block that is read as if it were plain, since whoever writes the result sees to its condition.
    pub opened: Option<Node<'a>>,
    pub comments: Rc<Comments<'a>>,
}

/// Lets the comments of the user's items follow their values into what a template writes.
#[derive(Default)]
pub(in crate::upgrade) struct Comments<'a> {
    /// Those that may follow, and have not yet.
    pub unplaced: RefCell<Vec<Span>>,
    /// The arguments that folding has read since this was last emptied.
    pub read: RefCell<Vec<Node<'a>>>,
}

impl Comments<'_> {
    /// Gives each comment only once.
    pub fn claim(&self, is_wanted: impl Fn(&Span) -> bool) -> Vec<Span> {
        self.unplaced.borrow_mut().extract_if(.., |comment| is_wanted(comment)).collect()
    }
}

impl<'b, 'c, 'a> Bindings<'b, 'c, 'a> {
    pub fn new(cx: &'b Context<'c, 'a>, block: Node<'a>) -> Self {
        let (names, missing_data_sources, opened, comments) = Default::default();
        Self { cx, block, names, missing_data_sources, opened, comments }
    }

    pub fn with(mut self, name: &str, value: Term<'a>) -> Self {
        self.names.push((name.into(), value));
        self
    }

    /// Runs `inside` with more names bound, as within a `for` or a `dynamic` block.
    pub fn within<T>(&self, names: Vec<(String, Term<'a>)>, inside: impl FnOnce(&Self) -> T) -> T {
        let (names, comments) = ([self.names.clone(), names].concat(), self.comments.clone());
        let inner = Self { names, opened: self.opened, comments, ..Self::new(self.cx, self.block) };
        let result = inside(&inner);
        self.missing_data_sources.borrow_mut().append(&mut inner.missing_data_sources.take());
        result
    }

    pub fn fold(&self, term: &Term<'a>) -> Term<'a> {
        match term {
            Term::Name(name) => {
                self.names.iter().rfind(|(bound, _)| bound == name).map_or(term, |(_, value)| value).clone()
            }
            Term::Compound(form, parts) => self.unrolled(form, parts).unwrap_or_else(|| {
                let parts: Vec<_> = parts.iter().map(|part| self.fold(part)).collect();
                self.simplified(form, &parts).unwrap_or_else(|| Term::Compound(form.clone(), parts))
            }),
            _ => term.clone(),
        }
    }

    /// Whether a condition holds, if it gives the same answer for every value that the tree shows.
    /// `accepts` says whether those values are evidence enough.
    pub fn decide(&self, condition: &Term<'a>, accepts: fn(&Origins<'a>) -> bool) -> Option<bool> {
        let mut cases = vec![self.fold(condition)];
        let mut answer = None;
        for _ in 0..2 * MOST_COMBINATIONS {
            let Some(case) = cases.pop() else { return answer };
            if let Some(holds) = case.as_bool() {
                if *answer.get_or_insert(holds) != holds {
                    return None;
                }
                continue;
            }
            let unknown = case.all().into_iter().find_map(|term| match term {
                Term::Source(node) if term.opened() == *term => Some(*node),
                _ => None,
            })?;
            let origins = Some(origins::of(self.cx, unknown)).filter(accepts)?;
            let is_new = |literal: &&Term<'a>| **literal != Term::Source(unknown);
            cases.extend(
                origins.literals.iter().filter(is_new).map(|value| self.fold(&substituted(&case, unknown, value))),
            );
        }
        None
    }

    /// Whether the tree shows `null` among the values of an expression of the user's.
    pub fn may_be_null(&self, value: &Term<'a>) -> bool {
        matches!(value, Term::Source(node) if origins::of(self.cx, *node).shows(&Term::Null))
    }

    /// A collection for `for_each`, which unlike an argument cannot be null.
    pub fn empty_if_null(&self, collection: &Term<'a>) -> Term<'a> {
        let Term::Source(node) = collection else { return collection.clone() };
        if !self.may_be_null(collection) {
            return collection.clone();
        }
        let empty =
            Term::Compound(if self.cx.value(*node).seen == Kinds::MAP { Form::Map } else { Form::List }, Vec::new());
        Term::Compound(
            Form::Conditional,
            vec![collection.clone().binary(BinaryOperator::Eq, Term::Null), empty, collection.clone()],
        )
    }

    /// The list that `[for x in ["a", "b"] : upper(x)]` gives, or a `for` over the user's blocks.
    fn unrolled(&self, form: &Form, parts: &[Term<'a>]) -> Option<Term<'a>> {
        let (Form::For { names, makes_map: false, .. }, [collection, result, condition @ ..]) = (form, parts) else {
            return None;
        };
        let bound = |key, value| names.iter().rev().cloned().zip([value, key]).collect();
        let turn = |key, value| {
            self.within(bound(key, value), |inner| {
                (inner.fold(result), condition.first().map_or(Term::Bool(true), |condition| inner.fold(condition)))
            })
        };
        let list = |elements| Term::Compound(Form::List, elements);
        let blocks = match self.fold(collection) {
            Term::Blocks(blocks) => blocks,
            Term::Null => Vec::new(),
            literal => {
                let kept = |(key, value)| {
                    let (result, test) = turn(key, value);
                    Some(test.as_bool()?.then_some(result))
                };
                let all = literal.keys_and_values()?.into_iter().map(kept).collect::<Option<Vec<_>>>()?;
                return Some(list(all.into_iter().flatten().collect()));
            }
        };
        // A block's position is known only as long as no `dynamic` block comes before it.
        let plain = blocks.iter().take_while(|block| block.block_kind() != BlockKind::Dynamic).count();
        let stretch = |(at, &block): (usize, &Node<'a>)| {
            let dynamic = if block.block_kind() == BlockKind::Dynamic { Some(Dynamic::of(block)?) } else { None };
            let key = if at < plain { Term::Number(at as f64) } else { Term::Unwritable };
            let (result, test) = turn(key, Term::Body(vec![dynamic.map_or(block, |own| own.content).value()]));
            Some(match (dynamic, test.as_bool()) {
                (_, Some(false)) => list(Vec::new()),
                (None, Some(true)) => list(vec![result]),
                (None, None) => Term::Compound(Form::Conditional, vec![test, list(vec![result]), list(Vec::new())]),
                (Some(dynamic), holds) => {
                    let filter = if holds.is_some() { Code::default() } else { code![" if ", test.code()?] };
                    Term::Code(code!["[", dynamic.repeating(code![result.code()?, filter]), "]"])
                }
            })
        };
        let stretches = blocks.iter().enumerate().map(|block| stretch(block).unwrap_or(Term::Unwritable));
        let stretches: Vec<_> = stretches.filter(|own| *own != list(Vec::new())).collect();
        Some(match &stretches[..] {
            [only] => only.clone(),
            all => functions::call(self, "concat", all).unwrap_or_else(|| Term::call("concat", all)),
        })
    }

    fn simplified(&self, form: &Form, parts: &[Term<'a>]) -> Option<Term<'a>> {
        match (form, parts) {
            (Form::Attribute(name), [base]) => self.member(base, name),
            (Form::Index, [base, key]) => match base.as_list() {
                Some(elements) => Some(elements.get(key.as_number()? as usize).cloned().unwrap_or(Term::Unwritable)),
                None => base.as_map().and(self.member(base, &key.as_text()?)),
            },
            (Form::Not, [operand]) => Some(Term::Bool(!operand.as_bool()?)),
            (Form::Binary(operator), [left, right]) => self.operation(*operator, left, right),
            (Form::Conditional, [_, Term::Null, Term::Null]) => Some(Term::Null),
            (Form::Conditional, [condition, yes, no]) => {
                let holds = if condition.is_null() { false } else { condition.as_bool()? };
                Some(if holds { yes.clone() } else { no.clone() })
            }
            (Form::Template, _) if parts.iter().any(Term::is_null) => Some(Term::Unwritable),
            (Form::Template, _) => parts.iter().map(Term::as_text).collect::<Option<String>>().map(Term::Text),
            (Form::Call { name, expands: false }, _) => functions::call(self, name, parts),
            _ => None,
        }
    }

    fn operation(&self, operator: BinaryOperator, left: &Term<'a>, right: &Term<'a>) -> Option<Term<'a>> {
        use BinaryOperator::*;
        let numbers = || left.as_number().zip(right.as_number());
        Some(match operator {
            Eq | NotEq => Term::Bool(self.are_equal(left, right)? == (operator == Eq)),
            And | Or => match (left.as_bool(), right.as_bool()) {
                (Some(known), _) | (_, Some(known)) if known == (operator == Or) => Term::Bool(known),
                (Some(_), _) => right.clone(),
                (_, Some(_)) => left.clone(),
                _ => return None,
            },
            Less => numbers().map(|(left, right)| Term::Bool(left < right))?,
            LessEq => numbers().map(|(left, right)| Term::Bool(left <= right))?,
            Greater => numbers().map(|(left, right)| Term::Bool(left > right))?,
            GreaterEq => numbers().map(|(left, right)| Term::Bool(left >= right))?,
            Plus => numbers().map(|(left, right)| Term::Number(left + right))?,
            Minus => numbers().map(|(left, right)| Term::Number(left - right))?,
            Mul => numbers().map(|(left, right)| Term::Number(left * right))?,
            Div | Mod => return None,
        })
    }

    /// An argument that is written counts as set, unless the tree shows `null` among its values.
    fn are_equal(&self, left: &Term<'a>, right: &Term<'a>) -> Option<bool> {
        left.equals(right).or_else(|| match (left, right) {
            (Term::Source(node), Term::Null) | (Term::Null, Term::Source(node)) => {
                (!origins::of(self.cx, *node).shows(&Term::Null)).then_some(false)
            }
            _ => None,
        })
    }

    /// `base.name`, where `base` is the user's block or a literal map.
    fn member(&self, base: &Term<'a>, name: &str) -> Option<Term<'a>> {
        Some(match base {
            Term::Null => Term::Null,
            Term::Body(bodies) => {
                let mut found = bodies.iter().map(|body| items_named(*body, name).collect::<Vec<_>>());
                match found.find(|items| !items.is_empty()) {
                    None => Term::Null,
                    Some(items) if items[0].is(Kind::Attribute) => {
                        self.comments.read.borrow_mut().push(items[0]);
                        Term::Source(items[0].value())
                    }
                    Some(items) if Some(items[0]) == self.opened => Term::Blocks(vec![items[0].item("content")?]),
                    Some(items) => Term::Blocks(items),
                }
            }
            Term::Blocks(blocks) => match blocks[..] {
                [only] if only.block_kind() != BlockKind::Dynamic => {
                    self.member(&Term::Body(vec![only.value()]), name)?
                }
                _ => Term::Unwritable,
            },
            Term::Unwritable => Term::Unwritable,
            _ => base.as_map()?.into_iter().rfind(|(key, _)| key == name).map_or(Term::Unwritable, |(_, value)| value),
        })
    }
}

fn substituted<'a>(term: &Term<'a>, node: Node<'a>, value: &Term<'a>) -> Term<'a> {
    match term {
        Term::Source(source) if *source == node => value.clone(),
        Term::Compound(form, parts) => {
            Term::Compound(form.clone(), parts.iter().map(|part| substituted(part, node, value)).collect())
        }
        _ => term.clone(),
    }
}
