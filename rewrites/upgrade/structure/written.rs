//! Fills in the `write` block of a recipe.

use hcl_edit::expr::BinaryOperator;

use super::with_edits_inside;
use crate::pass::prelude::*;
use crate::recipes::Written;
use crate::upgrade::dynamic::Dynamic;
use crate::upgrade::terms::{Bindings, Term};

/// An item that a recipe adds to a block.
pub(super) enum NewItem {
    Argument {
        name: String,
        value: Code,
        /// For a value of the user's that the tree shows may be null, the test that it is not.
        is_set: Option<Code>,
    },
    Block {
        name: String,
        items: Vec<NewItem>,
        /// It only holds values, and turns nothing on by being there.
        is_wrapper: bool,
    },
    /// A `dynamic` block, or a block of the user's that moves. Nothing is merged into it.
    Finished { name: String, code: Code },
    /// An item with the comments that the user's items had above them, and beside them.
    Commented { above: Vec<Span>, item: Box<NewItem>, beside: Vec<Span> },
}

impl NewItem {
    pub fn name(&self) -> &str {
        match self {
            Self::Argument { name, .. } | Self::Block { name, .. } | Self::Finished { name, .. } => name,
            Self::Commented { item, .. } => item.name(),
        }
    }

    pub fn is_argument(&self) -> bool {
        matches!(self, Self::Argument { .. }) || matches!(self, Self::Commented { item, .. } if item.is_argument())
    }

    pub fn plain(name: &str, value: impl Into<Code>) -> Self {
        Self::Argument { name: name.into(), value: value.into(), is_set: None }
    }

    /// Comments that are about no item. Nothing if there are none.
    pub fn remarks(comments: Vec<Span>) -> Option<Self> {
        (!comments.is_empty()).then(|| Self::Finished { name: String::new(), code: Code::join(comments, "\n") })
    }

    /// With the comments of the user's items that it stands for.
    fn after<'a>(self, bindings: &Bindings<'_, '_, 'a>, sources: &[Node<'a>]) -> Self {
        let claim = |comments: &[Span]| bindings.comments.claim(|comment| comments.contains(comment));
        let (mut above, mut beside) = (Vec::new(), Vec::new());
        for source in sources {
            let (own_above, own_beside) = source.comments();
            above.extend(claim(own_above));
            // A line has room for only one comment that runs to its end.
            if beside.is_empty() { &mut beside } else { &mut above }.extend(claim(own_beside));
        }
        if above.is_empty() && beside.is_empty() { self } else { Self::Commented { above, item: self.into(), beside } }
    }

    fn code(&self) -> Code {
        match self {
            Self::Argument { name, value, .. } => code![name.as_str(), " = ", value.clone()],
            // A plan shows an empty block as a change, so there is none while every value is null.
            Self::Block { name, items, is_wrapper: true } if let Some(tests) = tests_for_null(items) => {
                let for_each = code!["for_each = ", Code::join(tests, " || "), " ? [1] : []"];
                code![format!("dynamic \"{name}\" {{\n"), for_each, "\n\n", block("content", items), "\n}"]
            }
            Self::Block { name, items, .. } => block(name.as_str(), items),
            Self::Finished { code, .. } => code.clone(),
            Self::Commented { above, item, beside } => {
                let above = above.iter().map(|comment| code![*comment, "\n"]);
                let beside = beside.iter().map(|comment| code![" ", *comment]);
                code![Code::join(above, ""), item.code(), Code::join(beside, "")]
            }
        }
    }
}

/// A test for each item, if all of them are arguments that may be null.
fn tests_for_null(items: &[NewItem]) -> Option<Vec<Code>> {
    let test = |item: &NewItem| if let NewItem::Argument { is_set, .. } = item { is_set.clone() } else { None };
    items.iter().map(test).collect::<Option<Vec<_>>>().filter(|tests| !tests.is_empty())
}

pub(super) fn block(header: impl Into<Code>, items: &[NewItem]) -> Code {
    if items.is_empty() { code![header, " {}"] } else { code![header, " {\n", lines(items), "\n}"] }
}

/// The items one below the other, with a blank line around each block.
pub(super) fn lines<'i>(items: impl IntoIterator<Item = &'i NewItem>) -> Code {
    let (mut code, mut previous) = (Code::default(), None::<&NewItem>);
    for item in items {
        if let Some(previous) = previous.replace(item) {
            code.push(if previous.is_argument() && item.is_argument() { "\n" } else { "\n\n" });
        }
        code.push(item.code());
    }
    code
}

/// `None` if a template needs something that the user's code does not have in a form to copy.
/// `is_wrapper` is false where a condition chose the templates, so that a block says something by being there.
pub(super) fn items<'a>(
    bindings: &Bindings<'_, '_, 'a>,
    templates: &[Written],
    is_wrapper: bool,
) -> Option<Vec<NewItem>> {
    let mut all = Vec::new();
    for template in templates {
        match template {
            Written::Argument { name, value } => {
                bindings.comments.read.take();
                let (value, sources) = (bindings.fold(value), bindings.comments.read.take());
                all.extend(argument(bindings, name, &value)?.into_iter().map(|item| item.after(bindings, &sources)));
            }
            Written::Block { name, items: inner } => {
                let items = items(bindings, inner, is_wrapper)?;
                all.extend((inner.is_empty() || !items.is_empty()).then(|| NewItem::Block {
                    name: name.clone(),
                    items,
                    is_wrapper,
                }));
            }
            Written::Dynamic { name, iterator, for_each, items } => {
                all.extend(dynamic(bindings, name, iterator, &bindings.fold(for_each), items)?);
            }
        }
    }
    Some(all)
}

/// Nothing for null, and the user's blocks under this name if the value is blocks.
pub(super) fn argument<'a>(bindings: &Bindings<'_, '_, 'a>, name: &str, value: &Term<'a>) -> Option<Vec<NewItem>> {
    let moved = |block: &Node<'_>| NewItem::Finished {
        name: name.into(),
        code: with_edits_inside(block.span().into(), &renaming(*block, name)),
    };
    Some(match value {
        Term::Blocks(blocks) => blocks.iter().map(moved).collect(),
        _ if value.is_null() => Vec::new(),
        _ => {
            let test = value.clone().binary(BinaryOperator::NotEq, Term::Null);
            let is_set = bindings.may_be_null(value).then(|| test.code()).flatten();
            vec![NewItem::Argument { name: name.into(), value: value.code()?, is_set }]
        }
    })
}

/// The edits that give an item another name. A `dynamic` block's iterator is renamed with it.
pub(super) fn renaming(item: Node<'_>, name: &str) -> Vec<Edit> {
    let label =
        item.as_block().and_then(|block| block.labels().next()).filter(|_| item.block_kind() == BlockKind::Dynamic);
    let Some(label) = label else { return vec![Edit::replace(item.key(), name).laid_out()] };
    let content = item.argument("content").filter(|_| item.item("iterator").is_none());
    let reads = content.into_iter().flat_map(Node::descendants).filter_map(Node::as_traversal);
    let reads = reads.filter(|read| read.starts_with(label.name(), "value") || read.starts_with(label.name(), "key"));
    reads.map(|read| Edit::replace(read.base(), name)).chain([Edit::replace(label, strings::quote(name))]).collect()
}

/// A block for one of the user's, and a `dynamic` one with the same `for_each` and iterator for a `dynamic` one.
fn counterpart<'a>(
    bindings: &Bindings<'_, '_, 'a>,
    name: &str,
    iterator: &str,
    (position, source): (usize, Node<'a>),
    content: &[Written],
) -> Option<NewItem> {
    let dynamic = if source.block_kind() == BlockKind::Dynamic { Some(Dynamic::of(source)?) } else { None };
    let key = match dynamic {
        None => Term::Number(position as f64),
        // The key of a set's element is the element.
        Some(own) if bindings.cx.value(own.for_each).seen.contains(Kinds::SET) => Term::Unwritable,
        Some(own) => Term::Code(format!("{}.key", own.iterator).into()),
    };
    let element =
        Term::map([("key", key), ("value", Term::Body(vec![dynamic.map_or(source, |own| own.content).value()]))]);
    let mut inner = bindings.within(vec![(iterator.into(), element)], |inner| items(inner, content, false))?;
    inner.extend(NewItem::remarks(bindings.comments.claim(|comment| source.span().covers(*comment))));
    let made = match dynamic {
        None => NewItem::Block { name: name.into(), items: inner, is_wrapper: false },
        Some(own) => repeated(name, own.iterator, vec![NewItem::plain("for_each", own.for_each)], inner),
    };
    Some(made.after(bindings, &[source]))
}

fn repeated(name: &str, iterator: &str, mut settings: Vec<NewItem>, content: Vec<NewItem>) -> NewItem {
    settings.extend((iterator != name).then(|| NewItem::plain("iterator", iterator)));
    settings.push(NewItem::Block { name: "content".into(), items: content, is_wrapper: false });
    NewItem::Finished { name: name.into(), code: block(format!("dynamic \"{name}\""), &settings) }
}

/// Plain blocks for a literal collection, one for each of the user's blocks, and otherwise one `dynamic` block.
fn dynamic<'a>(
    bindings: &Bindings<'_, '_, 'a>,
    name: &str,
    iterator: &str,
    for_each: &Term<'a>,
    content: &[Written],
) -> Option<Vec<NewItem>> {
    if let Term::Blocks(blocks) = for_each {
        let each = |source| counterpart(bindings, name, iterator, source, content);
        return blocks.iter().copied().enumerate().map(each).collect();
    }
    let plain = |(key, value)| {
        let element = Term::map([("key", key), ("value", value)]);
        let items = bindings.within(vec![(iterator.into(), element)], |inner| items(inner, content, false))?;
        Some(NewItem::Block { name: name.into(), items, is_wrapper: false })
    };
    let elements = if for_each.is_null() { Some(Vec::new()) } else { for_each.keys_and_values() };
    if let Some(blocks) = elements.and_then(|elements| elements.into_iter().map(plain).collect()) {
        return Some(blocks);
    }
    let settings = argument(bindings, "for_each", &bindings.empty_if_null(for_each))?;
    Some(vec![repeated(name, iterator, settings, items(bindings, content, false)?)])
}
