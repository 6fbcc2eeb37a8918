//! Folds an inline template, which was interpolated twice, into one string.

use rustc_hash::FxHashMap;

use super::Obstacle;
use super::body::{self, COMPUTED, OLD_LANGUAGE};
use super::old_language::read_template;
use crate::rules::prelude::*;
use crate::rules::shared::convert;
use crate::syntax::Tree;

/// In `template = "$${host}:${var.port}"`, Terraform filled in `${var.port}` before the provider saw the text.
/// This character holds the place of such a part.
const HOLE: char = '\u{e000}';

pub(super) struct Template<'a> {
    /// The text that the provider was given.
    pub tree: Tree,
    /// That text was written for the provider 1.x, and `tree` has it in today's spelling.
    pub is_respelled: bool,
    source: Node<'a>,
    holes: Vec<Node<'a>>,
}

/// The `vars` argument, and the values of those of its entries that are written out.
struct Vars<'a> {
    whole: Option<Node<'a>>,
    values: FxHashMap<&'a str, Node<'a>>,
}

impl<'a> Template<'a> {
    pub fn read(
        cx: &Context<'_, 'a>,
        source: Node<'a>,
        has_vars: bool,
        has_old_provider: bool,
    ) -> Result<Self, Obstacle> {
        let parts: Vec<Node<'a>> = if source.is_string() { source.children().collect() } else { vec![source] };
        let (mut text, mut holes) = (String::new(), Vec::new());
        let margin = if source.is(Kind::Heredoc) { strings::heredoc_margin(source) } else { 0 };
        let mut skips_line_break = false;
        for part in parts {
            match part.kind() {
                Kind::Text if part.text().contains(HOLE) => return Err(COMPUTED),
                Kind::Text => text.extend(unindented(part, margin).chars().skip(usize::from(skips_line_break))),
                // The `heredocs` rule writes `${""~}` to end a heredoc without a line break.
                Kind::Interpolation
                    if part.text() == "${\"\"~}" && source.tree.text[part.end()..].starts_with('\n') =>
                {
                    skips_line_break = true
                }
                Kind::Directive => return Err(COMPUTED),
                Kind::Interpolation if part.text().starts_with("${~") || part.text().ends_with("~}") => {
                    return Err(COMPUTED);
                }
                _ => {
                    holes.push(part.as_interpolation().map_or(part, Interpolation::inner));
                    text.push(HOLE);
                }
            }
        }
        let tree = read_template(&text, has_old_provider).ok_or(if holes.is_empty() || has_old_provider {
            OLD_LANGUAGE
        } else {
            COMPUTED
        })?;
        let root = tree.root(0);
        // `template = var.text` with `vars` means that `var.text` is itself a template, which reads them.
        let uses_none = has_vars && !holes.is_empty() && body::free_variables(root).is_empty();
        let is_in_code = root.children().any(|part| !part.is(Kind::Text) && part.text().contains(HOLE));
        if uses_none || is_in_code || holes.iter().any(|hole| cx.value(*hole).has(Traits::TEMPLATE)) {
            return Err(COMPUTED);
        }
        Ok(Self { is_respelled: tree.text != text, tree, source, holes })
    }

    /// The template as one expression, with each variable's value in its place.
    pub fn substitute(&self, cx: &Context<'_, 'a>, vars: Option<Node<'a>>) -> Result<Code, Obstacle> {
        let root = self.tree.root(0);
        let values = vars.into_iter().flat_map(Node::items).map(|entry| (entry.name(), entry.value())).collect();
        let vars = &Vars { whole: vars, values };
        if !self.source.is_string() {
            return Ok(convert::to_string(cx, self.source).unwrap_or(self.source.into()));
        }
        let mut variables = body::free_variables(root);
        variables.sort_by_key(|variable| variable.start());
        if let Some(part) = root.sole_child().and_then(Node::as_interpolation) {
            let value = self.with_values(part.inner(), &variables, vars)?;
            return Ok(if body::is_computed(&self.tree) { Code::call("tostring", value) } else { value });
        }
        // A strip marker reaches only to the end of its line in a heredoc, and further in quotes.
        let quoted = !(self.source.is(Kind::Heredoc) && self.tree.text.ends_with('\n'));
        if quoted && root.children().any(|part| !part.is(Kind::Text) && part.text().contains('~')) {
            return Err("its strip markers would reach further in a string");
        }
        let (mut code, mut holes) = (Code::default(), self.holes.iter());
        for part in root.children() {
            if !part.is(Kind::Text) {
                match plain_word(part, vars) {
                    Some(word) if !within(&variables, part).is_empty() => code.push(word),
                    _ => code.push(self.with_values(part, &variables, vars)?),
                }
                continue;
            }
            let text = strings::decode(part);
            let mut pieces = text.split(HOLE).peekable();
            while let Some(piece) = pieces.next() {
                code.push(strings::encode(piece, quoted, pieces.peek().is_some() || part.next_sibling().is_some()));
                if let Some(hole) = pieces.peek().and_then(|_| holes.next()) {
                    code.push(code!["${", *hole, "}"]);
                }
            }
        }
        let marker = self.source.text().lines().next().unwrap_or_default().trim_start_matches(['<', '-']);
        Ok(if quoted {
            code!["\"", code, "\""]
        } else {
            code![format!("<<{marker}\n"), code, marker].ending_in_heredoc()
        })
    }

    fn with_values(&self, part: Node<'_>, variables: &[Traversal<'_>], vars: &Vars<'a>) -> Result<Code, Obstacle> {
        let (mut code, mut at) = (Code::default(), part.start());
        for variable in within(variables, part) {
            let (name, whole) = (variable.base(), vars.whole.ok_or(COMPUTED)?);
            let required =
                if variable.first_step().is_some() { Precedence::Term } else { variable.required_precedence() };
            code.push(&self.tree.text[at..name.start()]);
            code.push(match vars.values.get(name.text()) {
                Some(value) => value.operand(required).into(),
                None => code!["tostring(", whole.operand(Precedence::Term), strings::key_step(name.text()), ")"],
            });
            at = name.end();
        }
        Ok(code![code, &self.tree.text[at..part.end()]])
    }
}

/// The variables that stand in one part of the template. They are sorted by position.
fn within<'v, 't>(variables: &'v [Traversal<'t>], part: Node<'_>) -> &'v [Traversal<'t>] {
    let first_from = |offset| variables.partition_point(|variable| variable.start() < offset);
    &variables[first_from(part.start())..first_from(part.end())]
}

/// The value of an interpolated variable, if it can stand in any string as it is.
fn plain_word<'a>(part: Node<'_>, vars: &Vars<'a>) -> Option<&'a str> {
    let name = part.text().strip_prefix("${")?.strip_suffix('}')?.trim();
    let word = vars.values.get(name).filter(|value| value.is(Kind::Quoted))?.name();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:@".contains(c);
    // A word in capitals, such as `EOT`, would end the heredoc if it stood alone on its line.
    (!word.is_empty() && word.chars().all(is_plain) && word.contains(|c: char| !c.is_ascii_uppercase())).then_some(word)
}

/// The value of a text part of a string, without the margin of a `<<-` heredoc.
fn unindented(part: Node<'_>, margin: usize) -> String {
    let text = strings::decode(part);
    let lines = text.split_inclusive('\n').enumerate().map(|(position, line)| {
        let starts_line = position > 0 || part.tree.text[..part.start()].ends_with('\n');
        line.chars().skip(if starts_line && !strings::is_blank_line(line) { margin } else { 0 })
    });
    lines.flatten().collect()
}
