//! Finds the set that a reference reads, also inside a nested block.

use crate::rules::prelude::*;
use crate::schema::Member;

/// A reference such as `aws_eks_cluster.main.vpc_config.0.subnet_ids[1]`, whose set is `subnet_ids`.
#[derive(Clone, Copy)]
pub(super) struct SetRead<'a> {
    pub reference: Reference<'a>,
    /// The step that names the set.
    pub step: Step<'a>,
    pub member: &'static Member,
}

impl<'a> SetRead<'a> {
    /// `None` unless the reference leads through a set that may hold several elements.
    pub fn of(cx: &Context<'_, 'a>, reference: Reference<'a>) -> Option<Self> {
        let resource = cx.model.declaration_of(reference)?;
        let (mut schema, mut step) = (cx.analysis.provider_schema(resource)?, reference.attribute()?);
        // The block of the code that may set the member, while there is only one.
        let mut owner = Some(resource);
        loop {
            let member = schema.get(step.name())?;
            let items =
                Vec::from_iter(owner.into_iter().flat_map(Node::items).filter(|item| item.is_named(member.name)));
            if member.ty.is_set() && !member.at_most_one {
                let given: usize = items.iter().map(|item| most_elements(cx, item.value())).sum();
                return (given != 1).then_some(Self { reference, step, member });
            }
            schema = member.ty.object()?;
            owner = items.first().copied().filter(|_| items.len() == 1);
            step = step.following().find(|step| step.is_dot() && !step.is_numeric())?;
        }
    }

    /// The `data.aws_subnet_ids.all.ids` of `data.aws_subnet_ids.all.ids[0]`.
    pub fn span(self) -> Span {
        self.step.span_through()
    }

    /// The steps from the resource to the set, such as `.vpc_config`, `.0` and `.subnet_ids`.
    pub fn steps(self) -> impl Iterator<Item = Step<'a>> {
        let first = self.reference.attribute().unwrap_or(self.step);
        std::iter::once(first).chain(first.following()).take_while(move |step| step.end() <= self.step.end())
    }

    /// Those steps as a state has them. `None` if the code works out which block it reads, or reads them all.
    pub fn path(self) -> Option<Vec<&'a str>> {
        let position = |step: Step<'a>| step.index().filter(|index| index.is(Kind::Number)).map(Node::text);
        self.steps().map(|step| step.dotted_name().or_else(|| position(step))).collect()
    }

    /// Whether one element is taken straight away. After a splat, an index picks an instance instead.
    pub fn is_picked(self) -> bool {
        self.step.next().is_some_and(|step| !step.is_splat()) && !self.reference.is_splat()
    }
}

/// How many elements the value of an argument, or a block, gives a set. Two stands for any higher number.
fn most_elements<'a>(cx: &Context<'_, 'a>, value: Node<'a>) -> usize {
    match value.kind() {
        Kind::Tuple if value.children().all(|element| cx.value(element).is(Kinds::SCALAR | Kinds::MAP)) => {
            value.children().len()
        }
        _ if value.is_braces() => 1,
        _ => 2,
    }
}
