//! Whether an argument or a block can stand for the member that a schema has under its name.

use super::origins;
use crate::pass::prelude::*;
use crate::schema::{Member, Shape, Type};

pub(super) enum Misfit {
    ReadOnly,
    NeedsBlock,
    NeedsArgument,
    /// The tree shows a value that cannot be converted to the member's type.
    NeedsType(Type),
}

pub(super) fn misfit<'a>(cx: &Context<'_, 'a>, item: Node<'a>, member: &Member) -> Option<Misfit> {
    // JSON, and a map such as those in `ingress = [{ ... }]`, spell blocks and arguments alike.
    let tells_forms_apart =
        !cx.model.file_of(item).is_json && item.parent().is_some_and(|braces| braces.is(Kind::Body));
    match (item.is(Kind::Block), tells_forms_apart) {
        _ if member.read_only => Some(Misfit::ReadOnly),
        (true, true) if !member.takes_blocks() => Some(Misfit::NeedsArgument),
        (false, true) if member.is_block => Some(Misfit::NeedsBlock),
        (false, _) if member.ty.object().is_none() && !converts(cx, item.value(), member.ty) => {
            Some(Misfit::NeedsType(member.ty))
        }
        _ => None,
    }
}

fn converts<'a>(cx: &Context<'_, 'a>, value: Node<'a>, ty: Type) -> bool {
    let wanted = match ty.shape() {
        Shape::Any => return true,
        Shape::String => Kinds::SCALAR,
        Shape::Number => Kinds::STRING | Kinds::NUMBER,
        Shape::Bool => Kinds::STRING | Kinds::BOOL,
        Shape::List(_) | Shape::Set(_) => Kinds::SEQUENCE,
        Shape::Map(_) | Shape::Object(_) => Kinds::MAP,
    };
    let parses = |text: String| match ty.shape() {
        Shape::Number => text.parse::<f64>().is_ok(),
        _ => matches!(text.as_str(), "true" | "false" | "1" | "0"),
    };
    let seen = cx.value(value).seen;
    let is_parsed = matches!(ty.shape(), Shape::Number | Shape::Bool);
    (seen.is_empty() || seen.intersects(wanted))
        && (!is_parsed || origins::of(cx, value).literals.iter().filter_map(|literal| literal.as_text()).all(parses))
}
