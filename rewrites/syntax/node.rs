//! A handle on one node of a tree, and the ways to move from it. `views` names the parts of each kind of node.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::tree::{Entry, NO_PARENT};
use super::{Kind, Span, Tree, strings};

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub tree: &'a Tree,
    id: u32,
    /// A file linked into two modules has one tree, whose references mean something else in each.
    module: u32,
}

impl Tree {
    pub fn root(&self, module: usize) -> Node<'_> {
        Node { tree: self, id: self.entries.len() as u32 - 1, module: module as u32 }
    }

    /// The nodes of some kinds, inner before outer.
    pub fn nodes(&self, module: usize, wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = Node<'_>> {
        let matching = self.kinds.iter().enumerate().filter(move |(_, kind)| wanted(**kind));
        matching.map(move |(id, _)| Node { tree: self, id: id as u32, module: module as u32 })
    }
}

impl<'a> Node<'a> {
    pub(super) fn entry(self) -> &'a Entry {
        &self.tree.entries[self.id as usize]
    }

    fn child_ids(self) -> &'a [u32] {
        let entry = self.entry();
        &self.tree.children[entry.first_child as usize..][..entry.child_count as usize]
    }

    pub fn module(self) -> usize {
        self.module as usize
    }

    pub fn in_module(self, module: usize) -> Self {
        Self { module: module as u32, ..self }
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn start(self) -> usize {
        self.entry().start as usize
    }

    pub fn end(self) -> usize {
        self.entry().end as usize
    }

    pub fn span(self) -> Span {
        Span::new(self.start(), self.end())
    }

    pub fn text(self) -> &'a str {
        self.tree.slice(self.span())
    }

    pub fn is_multiline(self) -> bool {
        memchr::memchr(b'\n', self.text().as_bytes()).is_some()
    }

    pub fn in_template(self) -> bool {
        self.entry().in_template
    }

    pub fn is_legacy_string(self) -> bool {
        self.entry().legacy
    }

    pub fn parent(self) -> Option<Self> {
        let id = self.entry().parent;
        (id != NO_PARENT).then_some(Self { id, ..self })
    }

    /// This node, then each node around it.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone + use<'a> {
        self.child_ids().iter().map(move |&id| Self { id, ..self })
    }

    pub(super) fn get(self, position: usize) -> Option<Self> {
        self.child_ids().get(position).map(|&id| Self { id, ..self })
    }

    /// A child that the node's kind guarantees.
    pub(super) fn child(self, position: usize) -> Self {
        Self { id: self.child_ids()[position], ..self }
    }

    /// Its place among its parent's children.
    pub(super) fn position(self) -> usize {
        self.parent().map_or(0, |parent| parent.child_ids().partition_point(|&id| id < self.id))
    }

    /// The child of a node that has exactly one, such as the element of `["a"]`.
    pub fn sole_child(self) -> Option<Self> {
        self.get(0).filter(|_| self.child_ids().len() == 1)
    }

    /// Whether it has no children, as `[]`, `{}` and `""` have none.
    pub fn is_childless(self) -> bool {
        self.child_ids().is_empty()
    }

    pub fn previous_sibling(self) -> Option<Self> {
        self.parent()?.get(self.position().checked_sub(1)?)
    }

    pub fn next_sibling(self) -> Option<Self> {
        let (parent, next) = (self.parent()?, Self { id: self.id + 1, ..self });
        // The next entry is the parent after its last child, and the sibling itself if that has no children.
        match next.entry().parent == parent.id {
            true => Some(next),
            false if next == parent => None,
            false => parent.get(self.position() + 1),
        }
    }

    /// The first child that ends after `offset`.
    pub fn child_reaching(self, offset: usize) -> Option<Self> {
        self.get(self.child_ids().partition_point(|&id| Self { id, ..self }.end() <= offset))
    }

    /// Everything inside this node, then the node itself.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let first = std::iter::successors(Some(self), |node| node.get(0)).last().unwrap_or(self);
        (first.id..=self.id).map(move |id| Self { id, ..self })
    }

    /// Whether it is an attribute or a block. 0.11 took `tags { ... }` and `tags = { ... }` for the same, so most
    /// code treats the two alike, through `key`, `value` and `items`.
    pub fn is_item(self) -> bool {
        matches!(self.kind(), Kind::Attribute | Kind::Block)
    }

    /// HCL1 makes no difference between a map and a block's body.
    pub fn is_braces(self) -> bool {
        matches!(self.kind(), Kind::Body | Kind::Object)
    }

    /// Whether only items, braces and brackets stand around it, as around the `1` of `a = { b = [1] }`.
    pub fn is_in_plain_data(self) -> bool {
        self.ancestors().skip(1).all(|outer| outer.is_item() || outer.is_braces() || outer.is(Kind::Tuple))
    }

    pub fn is_string(self) -> bool {
        matches!(self.kind(), Kind::Quoted | Kind::Heredoc)
    }

    /// The name of an attribute, or the first word of a block, with any quotes.
    pub fn key(self) -> Self {
        debug_assert!(self.is_item(), "only an item has a key");
        self.child(0)
    }

    /// An attribute's value, or a block's braces.
    pub fn value(self) -> Self {
        debug_assert!(self.is_item(), "only an item has a value");
        // A node's last child is the entry before its own.
        Self { id: self.id - 1, ..self }
    }

    /// The name of an item, a call or a step, or the text of a key or label, without quotes.
    #[inline]
    pub fn name(self) -> &'a str {
        let (start, end) = self.entry().name;
        &self.tree.text[start as usize..end as usize]
    }

    /// Quicker than comparing `name()`, since most names differ in length.
    #[inline]
    pub fn is_named(self, name: &str) -> bool {
        let (start, end) = self.entry().name;
        (end - start) as usize == name.len() && self.tree.text.as_bytes()[start as usize..].starts_with(name.as_bytes())
    }

    /// The items between braces, or in an item whose value is braces.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> + Clone + use<'a> {
        let braces = if self.is_item() { self.value() } else { self };
        let ids = if braces.is_braces() { braces.child_ids() } else { &[] };
        ids.iter().map(move |&id| Self { id, ..self })
    }

    pub fn item(self, name: &str) -> Option<Self> {
        self.items().find(|item| item.is_named(name))
    }

    /// The value of the item with this name.
    pub fn argument(self, name: &str) -> Option<Self> {
        self.item(name).map(Self::value)
    }

    /// The nearest item around this node, or the node itself if it is one.
    pub fn enclosing_item(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_item())
    }

    /// The item whose braces hold this item.
    pub fn owner(self) -> Option<Self> {
        self.parent()?.parent().filter(|node| node.is_item())
    }

    /// The comments on the lines above this node, and those after it on its last line.
    pub fn comments(self) -> (&'a [Span], &'a [Span]) {
        let (Some(parent), text) = (self.parent(), &self.tree.text) else { return (&[], &[]) };
        let previous = self.position().checked_sub(1).map(|position| parent.child(position).end());
        let from = previous.map_or(parent.start(), |end| super::line_end(text, end).min(self.start()));
        let next = parent.get(self.position() + 1).map_or(parent.end(), Self::start);
        let beside = Span::new(self.end(), super::line_end(text, self.end()).min(next));
        (self.tree.comments_in(Span::new(from, self.start())), self.tree.comments_in(beside))
    }

    pub fn is_top_level(self) -> bool {
        self.entry().parent as usize == self.tree.entries.len() - 1
    }

    pub fn top_level(self) -> Self {
        self.ancestors().find(|node| node.is_top_level()).unwrap_or(self)
    }

    /// The item directly inside a top-level block that holds this node.
    pub fn section(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_item() && node.owner().is_some_and(Self::is_top_level))
    }

    /// The `x` of `"${x}"`.
    pub fn sole_interpolation(self) -> Option<Self> {
        let is_sole = self.is(Kind::Quoted) && self.entry().child_count == 1;
        is_sole.then(|| self.child(0)).filter(|part| part.is(Kind::Interpolation)).map(|part| part.child(0))
    }

    /// The expression inside any parentheses and `"${...}"`.
    pub fn unwrapped(self) -> Self {
        match self.kind() {
            Kind::Paren => self.child(0).unwrapped(),
            _ => self.sole_interpolation().map_or(self, Self::unwrapped),
        }
    }

    /// The outermost parentheses or `"${...}"` around this expression.
    pub fn wrapped(self) -> Self {
        let Some(parent) = self.parent() else { return self };
        match parent.parent() {
            _ if parent.is(Kind::Paren) => parent.wrapped(),
            Some(quoted) if quoted.sole_interpolation() == Some(self) => quoted.wrapped(),
            _ => self,
        }
    }

    /// The value of a string that interpolates nothing.
    pub fn literal(self) -> Option<Cow<'a, str>> {
        if !self.is_string() || self.children().any(|part| !part.is(Kind::Text)) {
            return None;
        }
        Some(self.get(0).map_or(Cow::Borrowed(""), strings::decode))
    }

    /// The value of a number, also a negated one.
    pub fn number(self) -> Option<f64> {
        match self.kind() {
            Kind::Number => self.text().parse().ok(),
            Kind::Negate => self.child(0).number().map(|number| -number),
            _ => None,
        }
    }

    /// Whether a line break stands in this expression outside all brackets, once every `"${...}"`
    /// around its operands is gone.
    pub fn has_bare_line_break(self) -> bool {
        if let Some(inner) = self.sole_interpolation() {
            return inner.has_bare_line_break();
        }
        if !matches!(self.kind(), Kind::Binary(_) | Kind::Conditional | Kind::Not | Kind::Negate | Kind::Traversal) {
            return false;
        }
        let starts = std::iter::once(self.start()).chain(self.children().map(Self::end));
        let breaks = |(start, child): (usize, Self)| {
            self.tree.text[start..child.start()].contains('\n') || child.has_bare_line_break()
        };
        starts.zip(self.children()).any(breaks)
    }

    /// Whether a `for` around this node, or in a template that holds it, gives this name a meaning.
    pub fn is_bound(self, name: &str) -> bool {
        let names = |binder: Self| binder.children().filter(|child| child.is(Kind::Name));
        let in_directives = || {
            let directives = self.tree.nodes(0, |kind| kind == Kind::Directive);
            directives
                .flat_map(|directive| names(directive).map(move |name| (directive.entry().parent, name.text().into())))
                .collect()
        };
        let binds_around = |outer: Self| match outer.kind() {
            Kind::For => names(outer).any(|bound| bound.is_named(name)),
            Kind::Quoted | Kind::Heredoc => {
                let bound = self.tree.directive_names.get_or_init(in_directives);
                !bound.is_empty() && bound.contains(&(outer.id, name.into()))
            }
            _ => false,
        };
        self.tree.binds_names && self.ancestors().any(binds_around)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.module == other.module && std::ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(((self.tree.document as u64) << 44) ^ (u64::from(self.module) << 24) ^ u64::from(self.id));
    }
}
