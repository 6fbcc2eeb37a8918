//! Finds where the attributes of a resource are read, and rewrites such a read.

use super::flow::{self, Position, ends_at_index, key_of};
use super::terms::{Bindings, Form, Term};
use crate::rules::prelude::*;

/// One read of an attribute: the `.id` of `aws_eip.nat[0].id`, of `each.value.id` or of `module.network.gateway.id`.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub name: &'a str,
    /// The step, or the whole call in `lookup(aws_eip.nat, "id", "")`.
    pub node: Node<'a>,
    /// The same text also reads other objects, for which a rewrite would be wrong.
    pub is_mixed: bool,
}

/// The reads of the attributes of a `resource` or `data` block, wherever its instances go.
pub(super) fn of_block<'a>(cx: &Context<'_, 'a>, block: Node<'a>) -> Vec<Read<'a>> {
    let Some(address) = Address::declared_by(block).filter(|address| cx.module.declaration(*address) == Some(block))
    else {
        return Vec::new();
    };
    let depth = usize::from(cx.module.has_instances(address));
    let references = cx.module.references(address).iter().map(|reference| Position::new(*reference.name_step(), depth));
    let may_read_self = |item: &Node<'a>| {
        matches!(item.block_kind(), BlockKind::Provisioner | BlockKind::Connection | BlockKind::Lifecycle)
    };
    let own = block.items().filter(may_read_self).flat_map(Node::descendants).filter_map(Node::as_traversal);
    let selves = own.filter(|read| read.root_name() == Some("self")).map(|read| Position::new(read.base(), 0));
    references.chain(selves).flat_map(|start| from(cx, start, false)).collect()
}

fn from<'a>(cx: &Context<'_, 'a>, start: Position<'a>, is_mixed: bool) -> impl Iterator<Item = Read<'a>> + use<'a> {
    let ends = flow::ends(cx, start, true).unwrap_or_default();
    ends.into_iter().filter(|end| end.keys.is_empty()).filter_map(move |end| {
        let is_mixed = is_mixed || end.is_mixed;
        if let Some(step) = end.next_step() {
            return Some(Read { name: key_of(*step)?, node: *step, is_mixed });
        }
        let (call, _) = end.node.passed_to().filter(|(call, at)| call.is_named("lookup") && *at == 0)?;
        Some(Read { name: key_of(call.arguments().nth(1)?)?, node: *call, is_mixed })
    })
}

impl<'a> Read<'a> {
    /// The reads of the members of the nested block that this reads. `is_list` is false for a single object.
    pub fn inner(self, cx: &Context<'_, 'a>, is_list: bool) -> impl Iterator<Item = Self> + use<'a> {
        from(cx, Position::new(self.node, usize::from(is_list)), self.is_mixed)
    }

    /// The places where the attribute's value is used. `None` if there are too many to tell.
    pub fn ends(self, cx: &Context<'_, 'a>) -> Option<Vec<Position<'a>>> {
        flow::ends(cx, Position::new(self.node, 0), false)
    }

    /// The edit that makes the steps from this read through `last` give `template`, in which `new` is the object
    /// that this read is from.
    pub fn replaced_through(self, cx: &Context<'_, 'a>, last: Self, template: &Term<'a>) -> Option<Edit> {
        let (first, step) = (self.node.as_step()?, last.node.as_step().filter(|_| !last.is_mixed)?);
        let position = Position::new(*first, 0);
        if first.traversal() != step.traversal() || position.splats() != Position::new(*step, 0).splats() {
            return None;
        }
        if let Some(path) = template.path_from("new") {
            let steps: String = path.iter().map(|name| format!(".{name}")).collect();
            return Some(Edit::span(step.tree, Span::new(first.start(), step.end()), steps));
        }
        let fold = |new: Code| Bindings::new(cx, step.top_level()).with("new", Term::Code(new)).fold(template);
        match position.splats() {
            [] => in_place(step, &fold(first.span_before().into())),
            &[splat] => {
                let name = loop_variable(step);
                let element = fold(code![name.as_str(), part(Span::new(splat.end(), first.span_before().end))]);
                let rest = step.following().take_while(|next| !(next.is_index() && ends_at_index(splat)));
                let end = rest.last().unwrap_or(step);
                let element = element.operand(if end == step { Precedence::Conditional } else { Precedence::Term })?;
                let element = code![element, part(Span::new(step.end(), end.end()))];
                let each = code!["[for ", name, " in ", list_before(cx, splat), " : ", element, "]"];
                Some(Edit::span(step.tree, end.span_through(), each))
            }
            _ => None,
        }
    }
}

fn part(span: Span) -> Code {
    if span.is_empty() { Code::default() } else { span.into() }
}

fn in_place<'a>(step: Step<'a>, value: &Term<'a>) -> Option<Edit> {
    let traversal = step.traversal();
    if let Some(next) = step.next() {
        // `[x][0]` is `x`.
        let is_first = next.index().map_or(next.name(), Node::text) == "0";
        if let Some([only]) = value.as_list().as_deref().filter(|_| is_first) {
            return in_place(next, only);
        }
        return Some(Edit::span(step.tree, step.span_through(), value.operand(Precedence::Term)?));
    }
    // `"www.${zone.name}"` becomes `"www.${zone.name}."`, with no string inside the string.
    match (traversal.place(), value) {
        (Place::Interpolated(interpolation), Term::Compound(Form::Template, _))
            if !interpolation.text().contains('~') =>
        {
            Some(Edit::span(step.tree, interpolation.span(), value.template_parts()?))
        }
        _ => Some(Edit::replace(traversal, value.code()?)),
    }
}

/// What a splat is applied to, as a list. Only a resource with `count` is known to be one already.
fn list_before<'a>(cx: &Context<'_, 'a>, splat: Step<'a>) -> Code {
    let is_counted = Reference::new(splat.traversal()).is_some_and(|reference| {
        reference.selector() == Some(splat) && cx.model.module_of(splat).is_counted(reference.address)
    });
    code![splat.span_before(), if is_counted { "" } else { "[*]" }]
}

/// `zone` for `aws_route53_zone.main`, or `item` where that name means something already.
fn loop_variable(step: Step<'_>) -> String {
    let traversal = step.traversal();
    let kind = Reference::new(traversal).and_then(|reference| reference.address.resource_type());
    let word = kind.and_then(|kind| kind.rsplit('_').next()).filter(|word| word.starts_with(char::is_alphabetic));
    let is_free = |name: &String| {
        let mut inner = traversal.descendants().filter_map(Node::as_traversal);
        !["for", "in", "if", "null", "data"].contains(&name.as_str())
            && inner.all(|other| other.root_name() != Some(name))
    };
    let numbered = (2..).map(|number| format!("item_{number}"));
    word.into_iter().chain(["item"]).map(String::from).chain(numbered).find(is_free).unwrap_or_default()
}
