//! Spells the inside of `terragrunt = { ... }` as the text of a `terragrunt.hcl`, with its comments. The lines are
//! indented afterwards.

use rustc_hash::FxHashSet;

use super::functions::{self, Strings};
use crate::rules::prelude::*;

/// What may stand in one kind of block.
struct Schema {
    blocks: &'static [(&'static str, &'static Schema)],
    arguments: &'static [&'static str],
    /// Arguments that could be left out, and now cannot, each with the value that means none.
    required: &'static [(&'static str, &'static str)],
    is_labelled: bool,
}

const PLAIN: Schema = Schema { blocks: &[], arguments: &[], required: &[], is_labelled: false };
const HOOK: Schema = Schema {
    arguments: &["commands", "execute", "run_on_error"],
    required: &[("commands", "[]")],
    is_labelled: true,
    ..PLAIN
};
const EXTRA_ARGUMENTS: Schema =
    Schema { arguments: &["arguments", "commands", "env_vars", "optional_var_files", "required_var_files"], ..HOOK };
const TERRAFORM: Schema = Schema {
    blocks: &[("extra_arguments", &EXTRA_ARGUMENTS), ("before_hook", &HOOK), ("after_hook", &HOOK)],
    arguments: &["source"],
    ..PLAIN
};
const FILE: Schema = Schema {
    blocks: &[
        ("terraform", &TERRAFORM),
        ("include", &Schema { arguments: &["path"], ..PLAIN }),
        ("remote_state", &Schema { arguments: &["backend", "config"], required: &[("config", "{}")], ..PLAIN }),
        ("dependencies", &Schema { arguments: &["paths"], required: &[("paths", "[]")], ..PLAIN }),
    ],
    arguments: &["iam_role", "prevent_destroy"],
    ..PLAIN
};

/// What the settings gain that their text does not show.
#[derive(Default)]
pub(super) struct Additions {
    /// The value for a `source` in `terraform { ... }`.
    pub source: Option<String>,
    /// The folder has a local state, which needs a `remote_state` to stay where it is.
    pub keeps_state_in_place: bool,
    /// Other files include this one.
    pub is_parent: bool,
    /// Terragrunt is not to be run in this folder itself.
    pub is_skipped: bool,
}

pub(super) struct Translation {
    pub text: String,
    /// What a person has to look at.
    pub doubts: Vec<String>,
}

/// None, if the settings have a form or a function that Terragrunt 0.18 did not document.
pub(super) fn translate(body: Node<'_>, additions: &Additions) -> Option<Translation> {
    let mut translator = Translator { additions, strings: Strings::default() };
    let header = body.parent().map_or("", |item| &body.tree.text[..item.start()]);
    let mut sections = vec![translator.body(body, &FILE)?];
    if let Some(source) = additions.source.as_ref().filter(|_| body.item("terraform").is_none()) {
        sections.push(format!("terraform {{\n{}}}\n", source_lines(source)));
    }
    sections.extend(additions.keeps_state_in_place.then(|| super::local_state::IN_PLACE.to_owned()));
    sections.extend(exclusion(additions));
    sections.retain(|section| !section.is_empty());
    Some(Translation { text: format!("{header}{}", sections.join("\n")), doubts: translator.strings.doubts })
}

fn source_lines(source: &str) -> String {
    format!(
        "# Terragrunt runs Terraform in a copy, which has to hold the modules that this folder calls.\nsource = {source}\n"
    )
}

/// `skip = true` is gone. It was not inherited, and `exclude` is.
fn exclusion(additions: &Additions) -> Option<String> {
    let (comment, condition) = match additions.is_parent {
        true => (
            "# Nothing is run in this folder, only in those that include this file.\n",
            "get_terragrunt_dir() == get_parent_terragrunt_dir()",
        ),
        false => ("", "true"),
    };
    additions
        .is_skipped
        .then(|| format!("{comment}exclude {{\nif = {condition}\nno_run = true\nactions = [\"all\"]\n}}\n"))
}

struct Translator<'t> {
    additions: &'t Additions,
    strings: Strings,
}

impl Translator<'_> {
    fn body(&mut self, braces: Node<'_>, schema: &Schema) -> Option<String> {
        let mut seen = FxHashSet::default();
        let mut text = self.lines(braces, |translator, item| {
            let block = schema.blocks.iter().find(|(name, _)| item.is_named(name)).map(|(_, inner)| *inner);
            (seen.insert(item.name()) || block.is_some_and(|inner| inner.is_labelled)).then_some(())?;
            match block {
                Some(inner) => translator.block(item, inner),
                None if schema.arguments.contains(&item.name()) => translator.entry(item),
                None if item.is_named("skip") && braces.parent().is_some_and(Node::is_top_level) => Some(String::new()),
                // Terragrunt passed over a name that it did not know, such as `lock`, and now rejects it.
                None => Some(Vec::from_iter(item.text().lines().map(|line| format!("# {}", line.trim()))).join("\n")),
            }
        })?;
        let missing = schema.required.iter().filter(|(name, _)| braces.item(name).is_none());
        text.extend(missing.map(|(name, none)| format!("{name} = {none}\n")));
        Some(text)
    }

    fn block(&mut self, item: Node<'_>, schema: &Schema) -> Option<String> {
        let labels: Vec<Node<'_>> = item.as_block().into_iter().flat_map(Block::labels).collect();
        (item.value().is_braces() && labels.len() == usize::from(schema.is_labelled)).then_some(())?;
        let label: String = labels.iter().map(|label| format!(" \"{}\"", label.name())).collect();
        let source = self.additions.source.as_deref().filter(|_| item.is_named("terraform")).map(source_lines);
        let inside = self.body(item.value(), schema)?;
        let gap = if source.is_some() && !inside.is_empty() { "\n" } else { "" };
        Some(format!("{}{label} {{\n{}{gap}{inside}}}", item.name(), source.unwrap_or_default()))
    }

    fn entry(&mut self, item: Node<'_>) -> Option<String> {
        item.first_label().is_none().then_some(())?;
        let is_bare = strings::is_identifier(item.name()) && !item.is_named("for");
        let key = if is_bare { item.name().to_owned() } else { format!("\"{}\"", item.name()) };
        Some(format!("{key} = {}", self.value(item.value())?))
    }

    fn value(&mut self, value: Node<'_>) -> Option<String> {
        match value.kind() {
            _ if value.is_braces() && value.is_childless() => Some("{}".into()),
            _ if value.is_braces() => Some(format!("{{\n{}}}", self.lines(value, Self::entry)?)),
            Kind::Tuple if let Some(map) = value.sole_child().filter(|map| map.is_braces()) => self.value(map),
            Kind::Tuple => self.list(value),
            Kind::Quoted | Kind::Heredoc => self.strings.string(value),
            Kind::Bool | Kind::Number | Kind::Negate => Some(value.text().into()),
            _ => None,
        }
    }

    fn list(&mut self, list: Node<'_>) -> Option<String> {
        if list.is_multiline() && !list.children().any(functions::gives_a_list) {
            let element = |translator: &mut Self, element: Node<'_>| {
                Some(translator.value(element)? + if element.is(Kind::Heredoc) { "\n," } else { "," })
            };
            return Some(format!("[\n{}]", self.lines(list, element)?));
        }
        // A function that gives a list was spliced into the list around it.
        let elements: Vec<Node<'_>> = list.children().collect();
        let mut lists = Vec::new();
        for run in elements.chunk_by(|a, b| !functions::gives_a_list(*a) && !functions::gives_a_list(*b)) {
            let texts = run.iter().map(|element| self.value(*element)).collect::<Option<Vec<_>>>()?.join(", ");
            lists.push(if functions::gives_a_list(run[0]) { texts } else { format!("[{texts}]") });
        }
        let comments =
            list.tree.comments_in(list.span()).iter().map(|comment| format!(" {}", list.tree.slice(*comment)));
        let joined = match lists.as_slice() {
            [] => "[]".into(),
            [only] => only.clone(),
            _ => format!("concat({})", lists.join(", ")),
        };
        Some(joined + &Vec::from_iter(comments).join("\n"))
    }

    /// The children one to a line, with the comments and blank lines between them.
    fn lines<'a>(
        &mut self,
        around: Node<'a>,
        mut spell: impl FnMut(&mut Self, Node<'a>) -> Option<String>,
    ) -> Option<String> {
        let tree = around.tree;
        let mut pieces: Vec<(Span, String, bool)> = Vec::new();
        let mut from = around.start();
        for child in around.children().map(Some).chain([None]) {
            let comments = tree.comments_in(Span::new(from, child.map_or(around.end(), Node::start)));
            pieces.extend(comments.iter().map(|comment| (*comment, tree.slice(*comment).into(), true)));
            if let Some(child) = child {
                pieces.push((child.span(), spell(self, child)?, false));
                from = child.end();
            }
        }
        let (mut text, mut previous) = (String::new(), None);
        for (span, piece, is_comment) in pieces.into_iter().filter(|(_, piece, _)| !piece.is_empty()) {
            let gap = previous.replace(span.end).map(|end| &tree.text[end..span.start]);
            text.push_str(match gap {
                None => "",
                Some(gap) if is_comment && !gap.contains('\n') => " ",
                Some(gap) if gap.split_inclusive('\n').skip(1).any(strings::is_blank_line) => "\n\n",
                Some(_) => "\n",
            });
            text.push_str(&piece);
        }
        Some(if text.is_empty() { text } else { text + "\n" })
    }
}
