//! Follows an expression back to the literals that it can be, through locals, variables, outputs, loops and branches.

use rustc_hash::FxHashSet;

use super::flow::{Key, key_of};
use super::loops;
use super::terms::Term;
use crate::pass::prelude::*;
use crate::syntax::Op;

/// The search gives up after this many expressions, so that many searches cannot take quadratic time.
const MOST_VISITS: usize = 500;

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
    search(cx, expression, Vec::new())
}

/// The origins of the elements of a list.
pub(super) fn of_elements<'a>(cx: &Context<'_, 'a>, list: Node<'a>) -> Origins<'a> {
    search(cx, list, vec![None])
}

/// An expression, and the keys that lead from it to the wanted part. The last key is applied first.
type Goal<'a> = (Node<'a>, Vec<Key<'a>>);

fn search<'a>(cx: &Context<'_, 'a>, expression: Node<'a>, keys: Vec<Key<'a>>) -> Origins<'a> {
    let mut origins = Origins { literals: Vec::new(), computed: Vec::new(), is_complete: true, is_settable: false };
    let (mut pending, mut seen) = (vec![((expression, keys), false)], FxHashSet::default());
    while let Some(((node, keys), is_tested)) = pending.pop() {
        if seen.len() > MOST_VISITS {
            return Origins { is_complete: false, ..origins };
        }
        if seen.insert((node, keys.clone(), is_tested)) {
            let (is_tested, known) =
                (is_tested || (keys.is_empty() && is_tested_for_null(node)), origins.literals.len());
            let found = sources(cx, node.unwrapped(), keys, &mut origins);
            if is_tested {
                origins.literals.extract_if(known.., |literal| literal.is_null()).for_each(drop);
            }
            match found {
                Some(sources) => pending.extend(sources.into_iter().map(|goal| (goal, is_tested))),
                None => {
                    origins.is_complete = false;
                    origins.computed.push(node.unwrapped());
                }
            }
        }
    }
    origins
}

/// Whether a conditional takes this expression only when it is not null, as the second `var.size` in
/// `var.size != null ? var.size : 1`.
fn is_tested_for_null(node: Node<'_>) -> bool {
    node.ancestors().any(|branch| match branch.place() {
        Place::Branch(choice) => excludes_null(choice.condition(), choice.branches()[0] == branch, node.text()),
        _ => false,
    })
}

/// Whether an expression with this text is not null, given that the condition comes out as `outcome`.
fn excludes_null(condition: Node<'_>, outcome: bool, text: &str) -> bool {
    let Some(operation) = condition.unwrapped().as_binary() else { return false };
    let sides = operation.operands();
    match (operation.op(), outcome) {
        (Op::And, true) | (Op::Or, false) => sides.iter().any(|side| excludes_null(*side, outcome, text)),
        (Op::NotEqual, true) | (Op::Equal, false) => {
            sides.iter().any(|side| side.is(Kind::Null)) && sides.iter().any(|side| side.text() == text)
        }
        _ => false,
    }
}

/// Where to look next. `None` if the value is computed, or comes from a resource.
fn sources<'a>(
    cx: &Context<'_, 'a>,
    node: Node<'a>,
    mut keys: Vec<Key<'a>>,
    origins: &mut Origins<'a>,
) -> Option<Vec<Goal<'a>>> {
    let each = |nodes: Vec<Node<'a>>, keys: &[Key<'a>]| nodes.into_iter().map(|node| (node, keys.to_vec())).collect();
    match node.expression() {
        Expression::Conditional(conditional) => Some(each(conditional.branches().into(), &keys)),
        Expression::Call(call) => {
            let arguments: Vec<_> = call.arguments().collect();
            let within = |collection: Node<'a>, key| (collection, [&keys[..], &[key]].concat());
            match (call.name(), &arguments[..]) {
                ("lookup", [map, key, fallback @ ..]) => {
                    Some([vec![within(*map, key_of(*key))], each(fallback.into(), &keys)].concat())
                }
                ("element", [list, _]) => Some(vec![within(*list, None)]),
                ("try" | "concat" | "coalescelist" | "merge" | "tolist" | "toset" | "tomap" | "tostring", _) => {
                    Some(each(arguments, &keys))
                }
                // `join("", aws_kms_key.main.*.arn)` is how 0.11 said "the key, or nothing".
                ("join", [_, list]) if Reference::new(list.unwrapped()).is_some_and(Reference::is_splat) => {
                    origins.literals.push(Term::Text(String::new()));
                    None
                }
                _ => None,
            }
        }
        Expression::For(each) => {
            let (result, _) = loops::result_of(each).filter(|(_, is_grouped)| !is_grouped)?;
            keys.pop().map(|_| vec![(result, keys)])
        }
        Expression::Traversal(traversal) if let Some((collection, naming)) = loops::collection_of(traversal) => {
            keys.extend(step_keys(traversal.steps().skip(naming))?);
            keys.push(None);
            Some(vec![(collection, keys)])
        }
        Expression::Traversal(traversal) => {
            let Some(reference) = Reference::new(traversal) else {
                keys.extend(step_keys(traversal.steps())?);
                return traversal.root_name().is_none().then(|| vec![(traversal.base(), keys)]);
            };
            let is_output = matches!(reference.address, Address::ModuleCall(_));
            let named_by = if is_output { reference.attribute()? } else { reference.name_step() };
            keys.extend(step_keys(named_by.following())?);
            if let Some(ty) = cx.model.declaration_of(reference).and_then(|variable| variable.argument("type")) {
                origins
                    .literals
                    .extend(optional_value(ty, &keys).filter(|_| matches!(reference.address, Address::Variable(_))));
            }
            Some(each(declared_values(cx, reference, origins)?, &keys))
        }
        _ => match (keys.pop(), node.kind()) {
            (Some(_), Kind::Tuple) => Some(each(node.children().collect(), &keys)),
            (Some(key), Kind::Object) => {
                let fits = |item: &Node<'a>| key.zip(key_of(item.key())).is_none_or(|(wanted, own)| wanted == own);
                Some(each(node.items().filter(fits).map(Node::value).collect(), &keys))
            }
            (Some(_), _) => None,
            (None, _) => {
                let is_literal = Term::Source(node).opened() != Term::Source(node);
                origins.literals.extend(is_literal.then_some(Term::Source(node)));
                is_literal.then(Vec::new)
            }
        },
    }
}

/// What an attribute is when a caller leaves it out, if the keys lead to an `optional(...)` in a variable's type.
fn optional_value<'a>(ty: Node<'a>, keys: &[Key<'a>]) -> Option<Term<'a>> {
    let call = ty.as_call()?;
    let inner = call.first_argument()?;
    match (call.name(), keys.split_last()) {
        ("optional", None) => Some(call.arguments().nth(1).map_or(Term::Null, Term::Source)),
        ("optional", Some(_)) => optional_value(inner, keys),
        ("object", Some((key, rest))) => optional_value(inner.argument((*key)?)?, rest),
        ("list" | "set" | "map", Some((_, rest))) => optional_value(inner, rest),
        _ => None,
    }
}

/// The keys of some steps, last step first.
fn step_keys<'a>(steps: impl Iterator<Item = Step<'a>>) -> Option<Vec<Key<'a>>> {
    let mut keys = steps.map(|step| (!step.is_splat()).then(|| key_of(*step))).collect::<Option<Vec<_>>>()?;
    keys.reverse();
    Some(keys)
}

/// The expressions that give a local, a variable or a module's output its value.
fn declared_values<'a>(
    cx: &Context<'_, 'a>,
    reference: Reference<'a>,
    origins: &mut Origins<'a>,
) -> Option<Vec<Node<'a>>> {
    let (module, address) = (cx.model.module_of(reference.traversal), reference.address);
    match address {
        Address::Local(_) => Some(vec![module.declarations(address).last()?.value()]),
        Address::Variable(name) => {
            let supplies = module.supplies(name);
            origins.is_settable |= module.may_be_root() || module.is_published();
            let is_always_passed =
                !module.may_be_root() && !module.is_published() && supplies.len() >= module.callers.len();
            let default = module.argument(address, "default").filter(|_| !is_always_passed);
            let values: Vec<_> = supplies.iter().map(|item| item.value()).chain(default).collect();
            (!values.is_empty()).then_some(values)
        }
        Address::ModuleCall(_) if !reference.is_splat() => {
            let callee = cx.model.callee(module.declaration(address)?)?;
            Some(vec![callee.argument(Address::Output(reference.attribute()?.name()), "value")?])
        }
        _ => None,
    }
}
