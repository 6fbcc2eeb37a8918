//! Follows a value back to the places in the tree where it is written out.

use rustc_hash::FxHashSet;

use crate::rules::prelude::*;

/// Each argument asks anew, so a limit keeps a long chain of locals from taking quadratic time.
const MOST_STEPS: usize = 200;

/// The strings and maps that an expression can be or is built from, through locals, variables and conditionals. For
/// `"${var.home}/bin"` they are that string, and each value that the tree gives `var.home`.
pub(super) fn literals<'a>(cx: &Context<'_, 'a>, expression: Node<'a>) -> Vec<Node<'a>> {
    let (mut found, mut pending, mut seen) = (Vec::new(), vec![expression], FxHashSet::default());
    while let Some(node) = pending.pop().map(Node::unwrapped).filter(|_| seen.len() < MOST_STEPS) {
        if !seen.insert(node) {
            continue;
        }
        let module = cx.model.module_of(node);
        match (node.expression(), Reference::new(node).filter(|reference| reference.is_whole())) {
            (_, Some(Reference { address: address @ Address::Variable(name), .. })) => {
                pending.extend(module.supplies(name).iter().map(|item| item.value()).take(MOST_STEPS));
                pending.extend(module.argument(address, "default"));
            }
            (_, Some(Reference { address: address @ Address::Local(_), .. })) => {
                pending.extend(module.declaration(address).map(Node::value));
            }
            (Expression::Conditional(conditional), _) => pending.extend(conditional.branches()),
            (Expression::Call(call), _) if matches!(call.name(), "coalesce" | "format" | "merge") => {
                pending.extend(call.arguments());
            }
            _ if node.is_string() || node.is_braces() => {
                found.push(node);
                pending.extend(node.children().filter_map(Node::as_interpolation).map(Interpolation::inner));
            }
            _ => {}
        }
    }
    found
}
