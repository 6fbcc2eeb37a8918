//! Views of a traversal and its steps.

use super::view;
use crate::syntax::{Kind, Node, Span};

view! {
    /// A name or an expression, then any number of steps: `aws_instance.web.*.id` or `split(",", x)[0]`.
    Traversal, as_traversal, Kind::Traversal
}

view! {
    /// One step of a traversal: `.name`, `.0`, `[key]`, `.*` or `[*]`. `name()` gives what follows a dot.
    Step, as_step, Kind::Dot | Kind::Index | Kind::Splat
}

impl<'a> Traversal<'a> {
    /// What the steps are applied to: the `var` of `var.zones`, or the call in `split(",", x)[0]`.
    pub fn base(self) -> Node<'a> {
        self.child(0)
    }

    /// The first word, if the traversal starts with a bare name.
    #[inline]
    pub fn root_name(self) -> Option<&'a str> {
        Some(self.base()).filter(|base| base.is(Kind::Name)).map(Node::text)
    }

    /// Whether it is one name with no steps, as a template's `${region}` is.
    pub fn is_bare_name(self) -> bool {
        self.root_name().is_some() && self.first_step().is_none()
    }

    pub fn steps(self) -> impl DoubleEndedIterator<Item = Step<'a>> + ExactSizeIterator + Clone {
        self.children().skip(1).map(Step)
    }

    pub fn first_step(self) -> Option<Step<'a>> {
        self.steps().next()
    }

    pub fn last_step(self) -> Option<Step<'a>> {
        self.steps().next_back()
    }

    /// The dotted words that it starts with: `data`, `aws_ami`, `base` and `id` for `data.aws_ami.base.id[0]`.
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.children().map_while(|part| matches!(part.kind(), Kind::Name | Kind::Dot).then(|| part.name()))
    }

    /// Whether it begins with these two words, as `each.value.port` does with `each` and `value`.
    pub fn starts_with(self, root: &str, name: &str) -> bool {
        self.root_name() == Some(root) && self.first_step().and_then(Step::dotted_name) == Some(name)
    }

    /// Whether it is these two words and nothing more, such as `count.index`.
    pub fn is_exactly(self, root: &str, name: &str) -> bool {
        self.steps().len() == 1 && self.starts_with(root, name)
    }
}

impl<'a> Step<'a> {
    pub fn traversal(self) -> Traversal<'a> {
        Traversal(self.parent().unwrap_or(self.0))
    }

    /// `.name` or `.0`
    pub fn is_dot(self) -> bool {
        self.is(Kind::Dot)
    }

    /// `.0`
    pub fn is_numeric(self) -> bool {
        self.is_dot() && self.name().bytes().all(|byte| byte.is_ascii_digit())
    }

    /// `[key]`
    pub fn is_index(self) -> bool {
        self.is(Kind::Index)
    }

    /// `.*` or `[*]`
    pub fn is_splat(self) -> bool {
        self.is(Kind::Splat)
    }

    /// The `name` of `.name`.
    pub fn dotted_name(self) -> Option<&'a str> {
        self.is_dot().then(|| self.name())
    }

    /// The `key` of `[key]`.
    pub fn index(self) -> Option<Node<'a>> {
        self.get(0)
    }

    pub fn next(self) -> Option<Self> {
        self.next_sibling().map(Self)
    }

    pub fn previous(self) -> Option<Self> {
        self.previous_sibling()?.as_step()
    }

    /// The steps after this one.
    pub fn following(self) -> impl Iterator<Item = Self> + Clone {
        self.traversal().steps().skip(self.position())
    }

    /// The text that this step is applied to: the `var.zones` of `var.zones[0]`.
    pub fn span_before(self) -> Span {
        Span::new(self.traversal().start(), self.previous_sibling().map_or(self.start(), Node::end))
    }

    /// The traversal as far as the end of this step.
    pub fn span_through(self) -> Span {
        Span::new(self.traversal().start(), self.end())
    }
}
