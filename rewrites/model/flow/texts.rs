//! Which texts an expression can have, such as the path of a file or the key of a state.

use super::Goal;
use crate::model::{Model, Module};
use crate::syntax::views::Call;
use crate::syntax::{Kind, Node, strings};

/// How many parts the texts may be put together from. It ends a walk through locals that repeat each other.
const MOST_PARTS: usize = 200;
const LONGEST_TEXT: usize = 4096;

/// Stands for a part of a text that the tree does not show, such as the `each.key` of `"scripts/${each.key}.sh"`.
pub(crate) const UNKNOWN: &str = "\0";

pub(crate) struct Texts {
    /// Sorted, and never empty.
    pub all: Vec<String>,
    /// A value from outside the tree can give it another text.
    pub is_settable: bool,
}

impl Texts {
    /// The text, if it is the same in every run.
    pub fn certain(&self) -> Option<&str> {
        match &self.all[..] {
            [only] if !self.is_settable && !only.contains(UNKNOWN) => Some(only),
            _ => None,
        }
    }
}

impl<'a> Model<'a> {
    /// The texts with either branch of each conditional, and with each value that the tree gives a variable.
    pub fn texts(&self, node: Node<'a>) -> Texts {
        self.spell(node, false)
    }

    /// Like `texts`, for a name of which no part is empty. `default = ""` then only says that a caller has to give one.
    pub fn filled_texts(&self, node: Node<'a>) -> Texts {
        self.spell(node, true)
    }

    fn spell(&self, node: Node<'a>, skips_empty: bool) -> Texts {
        let mut speller = Speller { model: self, parts_left: MOST_PARTS, skips_empty, is_settable: false };
        Texts { all: speller.part(&Goal::new(node), node), is_settable: speller.is_settable }
    }
}

struct Speller<'m, 'a> {
    model: &'m Model<'a>,
    parts_left: usize,
    skips_empty: bool,
    is_settable: bool,
}

impl<'a> Speller<'_, 'a> {
    /// The texts of an expression inside `whole`.
    fn part(&mut self, whole: &Goal<'a>, part: Node<'a>) -> Vec<String> {
        let origins = self.model.origins(Goal { is_not_empty: self.skips_empty, ..whole.beside(part) });
        self.is_settable |= origins.is_settable;
        let unknown = || vec![UNKNOWN.to_owned()];
        let mut texts = Vec::from_iter(origins.ends.iter().flat_map(|end| self.spelled(end).unwrap_or_else(unknown)));
        if origins.is_cut_short || texts.is_empty() {
            texts.extend(unknown());
        }
        texts.sort();
        texts.dedup();
        texts
    }

    fn spelled(&mut self, end: &Goal<'a>) -> Option<Vec<String>> {
        self.parts_left = self.parts_left.checked_sub(1).filter(|_| end.picks.is_empty())?;
        let (node, module) = (end.node, self.model.module_of(end.node));
        let folder_of = |module: &Module<'a>| Some(vec![module.outline.folder.to_str()?.to_owned()]);
        let is_path = |name| node.as_traversal().is_some_and(|path| path.is_exactly("path", name));
        match node.as_call() {
            Some(call) if call.is_named("abspath") => Some(self.part(end, call.first_argument()?)),
            Some(call) if call.is_named("format") => self.formatted(end, call),
            _ if is_path("module") => folder_of(module),
            _ if is_path("root") || is_path("cwd") => folder_of(self.model.root_of(module)),
            _ if let Some(text) = node.literal() => Some(vec![text.into_owned()]),
            _ if node.is(Kind::Quoted) => {
                node.children().try_fold(vec![String::new()], |starts, part| match part.as_interpolation() {
                    Some(interpolation) => joined(&starts, &self.part(end, interpolation.inner())),
                    None => joined(&starts, &[part.is(Kind::Text).then(|| strings::decode(part).into_owned())?]),
                })
            }
            _ => None,
        }
    }

    fn formatted(&mut self, end: &Goal<'a>, call: Call<'a>) -> Option<Vec<String>> {
        let mut all = Vec::new();
        for format in self.part(end, call.first_argument()?) {
            let (mut pieces, mut arguments) = (format.split('%'), call.arguments().skip(1));
            let mut texts = vec![pieces.next()?.to_owned()];
            for piece in pieces {
                // A verb ends at its first letter. Any other than `%s` and `%v`, such as `%02d`, changes the text.
                let (verb, rest) = piece.split_at(piece.find(|c: char| c.is_ascii_alphabetic())? + 1);
                let argument = arguments.next().filter(|_| !piece.starts_with('['))?;
                let filled = if matches!(verb, "s" | "v") { self.part(end, argument) } else { vec![UNKNOWN.into()] };
                texts = joined(&joined(&texts, &filled)?, &[rest.to_owned()])?;
            }
            all.extend(texts);
        }
        Some(all)
    }
}

/// Each start followed by each end, unless there are too many or they are too long.
fn joined(starts: &[String], ends: &[String]) -> Option<Vec<String>> {
    let all = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
    let all = (starts.len() * ends.len() <= MOST_PARTS).then(|| Vec::from_iter(all))?;
    all.iter().all(|text| text.len() <= LONGEST_TEXT).then_some(all)
}
