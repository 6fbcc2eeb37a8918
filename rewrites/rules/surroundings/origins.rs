//! Follows a value back to the places in the tree where it is written out.

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

/// Each argument asks anew, so a limit keeps a long chain of locals from taking quadratic time.
const MOST_STEPS: usize = 200;

/// The keys and indexes that are still to be applied to a value, the next one last. `None` is any.
type Picks = Vec<Option<String>>;

/// The strings and maps that an expression can be or is built from, through locals, variables, outputs, conditionals
/// and the entries of collections. For `"${var.home}/bin"` they are that string, and each value that the tree gives
/// `var.home`.
pub(super) fn literals<'a>(cx: &Context<'_, 'a>, expression: Node<'a>) -> Vec<Node<'a>> {
    let (mut found, mut pending, mut seen) = (Vec::new(), vec![(expression, Picks::new())], FxHashSet::default());
    while let Some((node, mut picks)) = pending.pop().filter(|_| seen.len() < MOST_STEPS) {
        let node = node.unwrapped();
        if !seen.insert((node, picks.clone())) {
            continue;
        }
        let sources: Vec<Node<'a>> = match node.expression() {
            _ if let Some(reference) = Reference::new(node) => referenced(cx, reference, &mut picks),
            Expression::Conditional(conditional) => conditional.branches().into(),
            Expression::Call(call) => match call.name() {
                "coalesce" | "coalescelist" | "compact" | "concat" | "format" | "merge" => call.arguments().collect(),
                "element" | "join" | "lookup" => {
                    pending.extend(call.arguments().nth(2).map(|fallback| (fallback, picks.clone())));
                    picks.push(call.arguments().nth(1).and_then(Node::literal).map(String::from));
                    Vec::from_iter(call.arguments().nth(usize::from(call.is_named("join"))))
                }
                _ => Vec::new(),
            },
            _ => match picks.pop() {
                Some(_) if node.is(Kind::Tuple) => node.children().collect(),
                Some(key) if node.is_braces() => node
                    .items()
                    .filter(|entry| key.as_ref().is_none_or(|key| entry.is_named(key)))
                    .map(Node::value)
                    .collect(),
                None if node.is_string() || node.is_braces() => {
                    found.push(node);
                    node.children().filter_map(Node::as_interpolation).map(Interpolation::inner).collect()
                }
                _ => Vec::new(),
            },
        };
        pending.extend(sources.into_iter().take(MOST_STEPS).map(|source| (source, picks.clone())));
    }
    found
}

/// The values of the variable, local or module's output that a reference names. Its further steps join `picks`.
fn referenced<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, picks: &mut Picks) -> Vec<Node<'a>> {
    let (module, address) = (cx.model.module_of(reference.traversal), reference.address);
    let (values, name) = match (address, reference.attribute()) {
        (Address::Variable(name), _) => {
            let given = module.supplies(name).iter().map(|item| item.value()).take(MOST_STEPS - 1);
            (given.chain(module.argument(address, "default")).collect(), reference.name_step())
        }
        (Address::Local(_), _) => (Vec::from_iter(module.declaration(address).map(Node::value)), reference.name_step()),
        (Address::ModuleCall(_), Some(output)) if !reference.is_splat() => {
            let callee = module.declaration(address).and_then(|call| cx.model.callee(call));
            (Vec::from_iter(callee.and_then(|callee| callee.argument(Address::Output(output.name()), "value"))), output)
        }
        _ => return Vec::new(),
    };
    let key = |step: Step<'a>| {
        step.index().and_then(Node::literal).map(String::from).or(step.dotted_name().map(String::from))
    };
    picks.extend(Vec::from_iter(name.following()).into_iter().rev().map(key));
    values
}
