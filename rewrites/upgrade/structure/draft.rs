//! Gathers what several recipes do to one block, so that their edits fit together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::written::{NewItem, lines};
use crate::pass::prelude::*;
use crate::schema::BlockSchema;
use crate::syntax::{Piece, starts_line};
use crate::upgrade::sites::{Site, items_named};

/// What one recipe does at one site.
pub(super) struct Change<'a> {
    pub origin: Node<'a>,
    site: Site<'a>,
    pub removed: Vec<Node<'a>>,
    /// The items that stay where they are, and `edits` changes.
    edited: Vec<Node<'a>>,
    edits: Vec<Edit>,
    /// Each with the braces that it goes between.
    added: Vec<(Node<'a>, NewItem)>,
    /// The added blocks of which there can be only one. Another recipe's block of that name is merged into them.
    singles: Vec<String>,
}

impl<'a> Change<'a> {
    pub fn new(origin: Node<'a>, site: Site<'a>) -> Self {
        let (removed, edited, edits, added, singles) = Default::default();
        Self { origin, site, removed, edited, edits, added, singles }
    }

    pub fn edit(&mut self, item: Node<'a>, edits: impl IntoIterator<Item = Edit>) {
        self.edited.push(item);
        self.edits.extend(edits);
    }

    /// All that it adds, for a message.
    pub fn written(&self) -> Option<Code> {
        (!self.added.is_empty()).then(|| lines(self.added.iter().map(|(_, item)| item)))
    }

    /// The names of what it adds to the site itself.
    pub fn added_names(&self) -> impl Iterator<Item = &str> {
        self.added.iter().filter(|(braces, _)| *braces == self.site.braces).map(|(_, item)| item.name())
    }

    /// The item that new ones replace or follow: the first that goes, or else the last of their sort.
    fn anchor(&self, braces: Node<'a>, is_argument: bool) -> Option<Node<'a>> {
        let in_braces = |item: &Node<'a>| item.ancestors().find(|outer| outer.parent() == Some(braces));
        let leading_arguments = braces.items().take_while(|item| item.is(Kind::Attribute) || !is_argument);
        let is_own = |item: &Node<'a>| {
            !matches!(item.block_kind(), BlockKind::Lifecycle | BlockKind::Provisioner | BlockKind::Connection)
        };
        self.removed.iter().find_map(in_braces).or_else(|| leading_arguments.filter(is_own).last())
    }
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    changes: Vec<Change<'a>>,
    touched: FxHashSet<Node<'a>>,
    /// The position in `changes` of the change that first adds an item, by its braces and its name.
    additions: FxHashMap<(Node<'a>, String), usize>,
}

impl<'a> Draft<'a> {
    /// Whether an earlier recipe has removed or renamed this item.
    pub fn has_touched(&self, item: Node<'a>) -> bool {
        self.touched.contains(&item)
    }

    /// Finds the braces for each new item. Where the schema allows only one such block, the item goes into the existing block.
    /// `None` if an argument would be set twice.
    pub fn place(
        &self,
        change: &mut Change<'a>,
        site: Site<'a>,
        new: Vec<NewItem>,
        schema: Option<&'static BlockSchema>,
    ) -> Option<()> {
        for item in new {
            let member = schema.and_then(|schema| schema.get(item.name()));
            let is_single = member.is_some_and(|member| member.at_most_one || member.ty.element().is_none());
            let stays = |other: &Node<'a>| !self.has_touched(*other) && !change.removed.contains(other);
            let existing = items_named(site.braces, item.name()).find(stays);
            let is_added = self.additions.contains_key(&(site.braces, item.name().into()));
            match (existing, item) {
                (Some(block), NewItem::Block { items, .. })
                    if is_single && block.block_kind() != BlockKind::Dynamic =>
                {
                    self.place(
                        change,
                        *Site::inside(block).first()?,
                        items,
                        member.and_then(|member| member.ty.object()),
                    )?;
                }
                (Some(_), item) if is_single || item.is_argument() => return None,
                (_, item) if item.is_argument() && is_added => return None,
                // A map, as in `ingress = [{ ... }]`, can hold no blocks.
                (_, item) if !item.is_argument() && !site.braces.is(Kind::Body) => return None,
                (_, item) => {
                    change.singles.extend(is_single.then(|| item.name().into()));
                    change.added.push((site.braces, item));
                }
            }
        }
        Some(())
    }

    pub fn add(&mut self, mut change: Change<'a>) {
        self.touched.extend(change.removed.iter().chain(&change.edited));
        for (braces, mut item) in std::mem::take(&mut change.added) {
            let first = *self.additions.entry((braces, item.name().into())).or_insert(self.changes.len());
            let earlier = self.changes.get_mut(first).filter(|_| change.singles.iter().any(|name| name == item.name()));
            let twin = earlier.and_then(|earlier| {
                earlier.added.iter_mut().find(|(at, other)| *at == braces && other.name() == item.name())
            });
            match (twin, &mut item) {
                (Some((_, NewItem::Block { items, .. })), NewItem::Block { items: more, .. }) => items.append(more),
                _ => change.added.push((braces, item)),
            }
        }
        self.changes.push(change);
    }

    /// `foreign` are the edits that the recipes of other blocks make, which may lie in text that moves.
    pub fn into_fixes(mut self, foreign: &[Edit]) -> Vec<Fix<'a>> {
        self.remove_emptied_blocks();
        let mut removed: FxHashSet<Node<'a>> =
            self.changes.iter().flat_map(|change| change.removed.iter().copied()).collect();
        // What several recipes add at one place is one edit, in the fix of the first.
        let mut places: Vec<(usize, Node<'a>, Option<Node<'a>>, Vec<&NewItem>)> = Vec::new();
        let mut known = FxHashMap::default();
        for (position, change) in self.changes.iter().enumerate() {
            for (braces, item) in &change.added {
                let anchor = change.anchor(*braces, item.is_argument());
                let at = *known.entry((*braces, anchor)).or_insert(places.len());
                places.extend((at == places.len()).then(|| (position, *braces, anchor, Vec::new())));
                places[at].3.push(item);
            }
        }
        let mut edits: Vec<Vec<Edit>> = self.changes.iter().map(|change| change.edits.clone()).collect();
        let (mut opened, gone) = (FxHashSet::default(), removed.clone());
        for (position, braces, anchor, items) in places {
            let new = lines(items.iter().copied());
            edits[position].push(match anchor {
                Some(anchor) if removed.remove(&anchor) => {
                    let [above, below] = blank_lines(anchor, &items, &gone);
                    Edit::span(anchor.tree, anchor.span(), code![above, new, below]).laid_out()
                }
                Some(anchor) if anchor.is(Kind::Attribute) && items[0].is_argument() => Edit::add_after(anchor, new),
                Some(anchor) => Edit::add_after(anchor, code!["\n", new]),
                None => Edit::prepend_item(braces, new),
            });
            edits[position].extend(anchor.filter(|_| opened.insert(braces)).map_or(Vec::new(), |_| opening(braces)));
        }
        for (change, edits) in self.changes.iter().zip(&mut edits) {
            edits.extend(change.removed.iter().filter(|item| removed.contains(item)).map(|item| Edit::remove(*item)));
        }
        let block = self.changes.first().map(|change| change.origin.top_level());
        let is_here =
            |edit: &&Edit| block.is_some_and(|own| own.tree.document == edit.document && own.span().covers(edit.span));
        let all: Vec<Edit> = edits.iter().flatten().chain(foreign).filter(is_here).cloned().collect();
        let fix = |(change, edits): (&Change<'a>, Vec<Edit>)| {
            let carried = |edit: Edit| Edit { code: carrying(edit.code.clone(), edit.span, &all), ..edit };
            Fix::new(AnyDialect, change.origin, edits.into_iter().map(carried))
        };
        self.changes.iter().zip(edits).map(fix).collect()
    }

    /// A block that values were lifted out of goes once nothing is left in it.
    fn remove_emptied_blocks(&mut self) {
        let mut removed: FxHashSet<Node<'a>> =
            self.changes.iter().flat_map(|change| change.removed.iter().copied()).collect();
        for change in &mut self.changes {
            let mut next = 0;
            while let Some(&item) = change.removed.get(next) {
                let is_inner = |block: &Node<'a>| item.parent() != Some(change.site.braces) && block.is(Kind::Block);
                let is_empty = |block: &Node<'a>| block.items().all(|item| removed.contains(&item));
                if let Some(block) = item.owner().filter(is_inner).filter(is_empty) {
                    change.removed.extend(removed.insert(block).then_some(block));
                }
                next += 1;
            }
        }
    }
}

/// The line breaks that set new blocks apart from the neighbours of the argument that they replace.
fn blank_lines<'a>(argument: Node<'a>, new: &[&NewItem], gone: &FxHashSet<Node<'a>>) -> [&'static str; 2] {
    let neighbour = |step: fn(Node<'a>) -> Option<Node<'a>>| {
        std::iter::successors(step(argument), |item| step(*item)).find(|item| !gone.contains(item))
    };
    let gaps = [
        (new[0], neighbour(Node::previous_sibling).map(|above| Span::new(above.end(), argument.start()))),
        (new[new.len() - 1], neighbour(Node::next_sibling).map(|below| Span::new(argument.end(), below.start()))),
    ];
    // A comment stays next to the line that it is about.
    let is_tight = |gap: Span| {
        let has_blank_line = argument.tree.slice(gap).contains("\n\n");
        argument.is(Kind::Attribute) && !has_blank_line && argument.tree.comments_in(gap).is_empty()
    };
    gaps.map(|(item, gap)| if !item.is_argument() && gap.is_some_and(is_tight) { "\n" } else { "" })
}

/// The line breaks that `a { b = 1 }` needs before it can hold a second item.
fn opening(braces: Node<'_>) -> Vec<Edit> {
    let edges = braces.items().next().map(Node::start).into_iter().chain([braces.end() - 1]);
    edges.filter(|&at| !starts_line(&braces.tree.text, at)).map(|at| Edit::break_line(braces.tree, at)).collect()
}

/// The engine applies only the edits within an edit's own span. Text that is moved from elsewhere takes its edits along.
fn carrying(code: Code, own: Span, all: &[Edit]) -> Code {
    let carried = |piece: Piece| match piece {
        Piece::Source { span, .. } if !own.covers(span) => with_edits_inside(piece.into(), all).pieces,
        other => vec![other],
    };
    Code { pieces: code.pieces.into_iter().flat_map(carried).collect(), ..code }
}

/// Code whose spans of the source have these edits applied.
pub(in crate::upgrade) fn with_edits_inside(code: Code, edits: &[Edit]) -> Code {
    let mut result = Code::default().binding(code.binds);
    for piece in code.pieces {
        let Piece::Source { span, binds, required, .. } = piece else {
            result.push(piece);
            continue;
        };
        let is_inside = |edit: &&Edit| span.covers(edit.span) && edit.span != span && edit.span.start < span.end;
        let mut inside: Vec<&Edit> = edits.iter().filter(is_inside).collect();
        inside.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty(), std::cmp::Reverse(edit.span.end)));
        if inside.is_empty() {
            result.push(piece);
            continue;
        }
        let (mut at, mut edited) = (span.start, Code::default());
        for edit in &inside {
            if edit.span.start >= at {
                edited.push(code![Span::new(at, edit.span.start), with_edits_inside(edit.code.clone(), edits)]);
                at = edit.span.end;
            }
        }
        edited.push(Span::new(at, span.end));
        result.push(if binds < required { code!["(", edited, ")"] } else { edited });
    }
    result
}

/// As `with_edits_inside`, where an edit may also be of exactly one of the spans, and writes no part of its own.
pub(in crate::upgrade) fn substituted(code: Code, edits: &[Edit]) -> Code {
    let whole = |piece: Piece| match piece {
        Piece::Source { span, .. } if let Some(edit) = edits.iter().find(|edit| edit.span == span) => {
            edit.code.pieces.clone()
        }
        other => with_edits_inside(other.into(), edits).pieces,
    };
    Code { pieces: code.pieces.into_iter().flat_map(whole).collect(), ..code }
}
