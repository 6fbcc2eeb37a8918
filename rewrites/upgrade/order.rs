//! Whether code depends on the order of a collection, which matters where a list became a set or the reverse.

use super::reads::Read;
use crate::model::flow::Position;
use crate::pass::prelude::*;

/// From the weakest use to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Order {
    /// As in `length(x)`, `toset(x)`, or an argument that is a set.
    Ignored,
    /// The order shows in a value, as in `join(",", x)`.
    Shown,
    /// Only a list will do, as in `x[0]` or `element(x, 1)`.
    Indexed,
}

pub(super) fn order_use<'a>(cx: &Context<'_, 'a>, read: Read<'a>) -> Order {
    read.ends(cx).map_or(Order::Shown, |ends| ends.iter().map(|end| at(cx, end)).max().unwrap_or(Order::Ignored))
}

/// Whether the collection is the `for_each` of a resource or a module, which takes a set and no list.
pub(super) fn makes_instances<'a>(cx: &Context<'_, 'a>, read: Read<'a>) -> bool {
    let is_for_each = |end: &Position<'a>| matches!(end.node.wrapped().place(), Place::Value(item) if item.is_named("for_each") && item.owner_kind().is_some());
    read.ends(cx).is_some_and(|ends| ends.iter().any(is_for_each))
}

fn at<'a>(cx: &Context<'_, 'a>, end: &Position<'a>) -> Order {
    if let Some(step) = end.next_step() {
        return if step.is_splat() { Order::Shown } else { Order::Indexed };
    }
    let node = end.node.wrapped();
    match node.place() {
        Place::Argument(call, position) => match (call.name(), position) {
            ("element" | "slice" | "index" | "chunklist" | "matchkeys", 0) | ("concat" | "coalescelist", _)
                if end.path.is_empty() =>
            {
                Order::Indexed
            }
            ("length" | "contains" | "toset" | "sort" | "one", _) => Order::Ignored,
            (name, _) if name.starts_with("set") => Order::Ignored,
            _ => Order::Shown,
        },
        Place::Value(item) if item.is_named("for_each") => Order::Ignored,
        Place::Value(item) if cx.analysis.member(item).is_some_and(|member| member.ty.is_set()) => Order::Ignored,
        _ if node
            .parent()
            .and_then(Node::as_for)
            .is_some_and(|each| !each.makes_list() && each.bound_names().count() == 1) =>
        {
            Order::Ignored
        }
        _ => Order::Shown,
    }
}
