//! Finds where the attributes of a resource are read, and rewrites such a read.

use super::terms::{Bindings, Form, Term};
use crate::model::flow::{Position, ends_at_index, key_of};
use crate::pass::prelude::*;

/// One read of an attribute: the `.id` of `aws_eip.nat[0].id`, of `each.value.id` or of `module.network.gateway.id`.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub name: &'a str,
    /// The step, or the whole call in `lookup(aws_eip.nat, "id", "")`.
    pub node: Node<'a>,
    /// The same text also reads other objects, for which a rewrite would be wrong.
    pub is_mixed: bool,
    /// The `type` of a variable on the way, which leaves the object only the attributes that it names.
    narrowed_to: Option<Node<'a>>,
}

/// The reads of the attributes of a `resource` or `data` block, wherever its instances go.
pub(super) fn of_block<'a>(cx: &Context<'_, 'a>, block: Node<'a>) -> Vec<Read<'a>> {
    starts(cx, block).into_iter().flat_map(|start| from(cx, start)).collect()
}

/// The places where a block's instances go on whole and cannot be followed, such as an argument of a module from a
/// registry. `None` if they go to too many places to tell.
pub(super) fn handovers<'a>(cx: &Context<'_, 'a>, block: Node<'a>) -> Option<Vec<Position<'a>>> {
    let ends = starts(cx, block).into_iter().map(|start| cx.model.ends(start)).collect::<Option<Vec<_>>>()?;
    Some(ends.into_iter().flatten().filter(|end| read_at(end).is_none() && !reads_no_value(end)).collect())
}

fn starts<'a>(cx: &Context<'_, 'a>, block: Node<'a>) -> Vec<Position<'a>> {
    let Some(address) = Address::declared_by(block).filter(|address| cx.module.declaration(*address) == Some(block))
    else {
        return Vec::new();
    };
    let depth = usize::from(cx.module.has_instances(address));
    let references =
        cx.module.references(address).iter().map(|reference| Position::of_object(*reference.name_step(), depth));
    let may_read_self = |item: &Node<'a>| {
        matches!(item.block_kind(), BlockKind::Provisioner | BlockKind::Connection | BlockKind::Lifecycle)
    };
    let own = block.items().filter(may_read_self).flat_map(Node::descendants).filter_map(Node::as_traversal);
    let selves = own.filter(|read| read.root_name() == Some("self")).map(|read| Position::of_object(read.base(), 0));
    references.chain(selves).collect()
}

fn from<'a>(cx: &Context<'_, 'a>, start: Position<'a>) -> impl Iterator<Item = Read<'a>> + use<'a> {
    cx.model.ends(start).unwrap_or_default().into_iter().filter_map(|end| read_at(&end))
}

fn read_at<'a>(end: &Position<'a>) -> Option<Read<'a>> {
    let (key, node) = match end.next_step() {
        _ if !end.path.is_empty() => return None,
        Some(step) => (*step, *step),
        None => {
            let (call, _) = end.node.passed_to().filter(|(call, at)| call.is_named("lookup") && *at == 0)?;
            (call.arguments().nth(1)?, *call)
        }
    };
    Some(Read { name: key_of(key)?, node, is_mixed: end.is_mixed, narrowed_to: end.narrowed_to })
}

/// Whether the place only names the resource, as a `moved` block does, or asks if it is there.
fn reads_no_value(end: &Position<'_>) -> bool {
    let node = end.node.wrapped();
    names_a_trigger(node)
        || matches!(node.top_level().name(), "moved" | "import" | "removed")
        || node.compared_in().is_some()
        || node.passed_to().is_some_and(|(call, _)| matches!(call.name(), "can" | "length" | "keys"))
}

/// An entry of `replace_triggered_by` has to stay a bare reference, and its value is never used.
pub(super) fn names_a_trigger(node: Node<'_>) -> bool {
    node.enclosing_item().is_some_and(|item| item.is_named("replace_triggered_by"))
}

impl<'a> Read<'a> {
    /// The reads of the members of the nested block that this reads. `is_list` is false for a single object.
    pub fn inner(self, cx: &Context<'_, 'a>, is_list: bool) -> impl Iterator<Item = Self> + use<'a> {
        let mut start = Position::of_object(self.node, usize::from(is_list));
        (start.is_mixed, start.narrowed_to) = (self.is_mixed, self.narrowed_to);
        from(cx, start)
    }

    /// The places where the attribute's value is used. `None` if there are too many to tell.
    pub fn ends(self, cx: &Context<'_, 'a>) -> Option<Vec<Position<'a>>> {
        cx.model.ends(Position::new(self.node, &[]))
    }

    fn still_has(self, attribute: &str) -> bool {
        self.narrowed_to.is_none_or(|ty| ty.descendants().any(|item| item.is_item() && item.is_named(attribute)))
    }

    /// The edit that makes the steps from this read through `last` give `template`, in which `new` is the object
    /// that this read is from.
    pub fn replaced_through(self, cx: &Context<'_, 'a>, last: Self, template: &Term<'a>) -> Option<Edit> {
        let mut needed = template.all().into_iter().filter_map(|term| term.path_from("new")?.into_iter().next());
        if last.is_mixed || !needed.all(|name| self.still_has(&name)) {
            return None;
        }
        if let (Some(lookup), Some([name])) = (self.node.as_call(), template.path_from("new").as_deref()) {
            return Some(Edit::replace(lookup.arguments().nth(1)?, strings::quote(name)))
                .filter(|_| last.node == self.node);
        }
        let (first, step) = (self.node.as_step()?, last.node.as_step()?);
        let position = Position::new(*first, &[]);
        if first.traversal() != step.traversal() || position.splats() != Position::new(*step, &[]).splats() {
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
