//! One file on its way through the stages: its text, its tree, and how its offsets have moved.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::unreadable::{self, Cause, Unreadable};
use crate::api::files::FILE_LIMIT;
use crate::api::outcome::Positions;
use crate::legacy::json;
use crate::model::{Role, Unread};
use crate::syntax::{
    self, Edit, Format, Grammar, LineEndings, OffsetMap, Span, SpanFinder, SyntaxError, Tree, formatter, splice,
};
use crate::{Access, Files, Position, Problem};

/// What Terraform does with a file of this name, if anything.
pub(super) fn role(path: &Path) -> Option<Role> {
    // Terraform passes over a `.tf` file whose name starts with a dot. It reads such a tfvars file when told to, but
    // `._NAME` is what macOS leaves beside a file on a share.
    let is_read = |name: &Cow<'_, str>| {
        !name.starts_with('.') || (name.contains(".tfvars") && !name.starts_with("._") && !name.starts_with(".#"))
    };
    let name = Some(path.file_name()?.to_string_lossy()).filter(is_read)?;
    let name = name.strip_suffix(".json").unwrap_or(&name);
    match name.rsplit_once('.')? {
        (stem, "tf" | "tofu") if stem == "override" || stem.ends_with("_override") => Some(Role::Override),
        (_, "tf" | "tofu") => Some(Role::Primary),
        (stem, "tfvars") if stem == "terraform" || (stem.ends_with(".auto") && !stem.starts_with('.')) => {
            Some(Role::AutomaticValues)
        }
        (_, "tfvars") => Some(Role::OtherValues),
        _ => None,
    }
}

/// Whether `terraform test` or `tofu test` reads a file of this name.
pub(super) fn is_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && [".tftest.hcl", ".tofutest.hcl"].iter().any(|ending| name.ends_with(ending))
}

/// `main.tf` for `main.tofu`. OpenTofu reads the second in place of the first, and Terraform only the first.
pub(super) fn replaced_by(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let (stem, json) = name.strip_suffix(".json").map_or((name, ""), |stem| (stem, ".json"));
    Some(path.with_file_name(format!("{}.tf{json}", stem.strip_suffix(".tofu")?)))
}

pub(super) struct Document {
    pub path: PathBuf,
    pub role: Role,
    pub access: Access,
    /// It is not to change, though what is found in it is reported.
    pub is_held: bool,
    /// Its text is only the Terraform code inside a file of another program, such as a Terragrunt `generate` block.
    pub is_generated: bool,
    pub owners: Vec<usize>,
    /// The file as it was, unless it is yet to be made.
    pub original: Option<String>,
    pub endings: LineEndings,
    /// The text that the first tree was read from.
    pub first_text: String,
    /// For a JSON file: where each item of the first text is in the JSON.
    pub json_places: Option<Vec<(usize, usize)>>,
    pub first_grammar: Grammar,
    /// Settled before the first edit, since the first tree is not kept.
    was_formatted: OnceCell<bool>,
    pub tree: Tree,
    history: Vec<OffsetMap>,
    /// What to lay out at the end, each with the length of the history when it was written.
    regions: Vec<(usize, Span)>,
    pub rules: Vec<(&'static str, usize)>,
    /// For a module from elsewhere: each rule's first edit, with the length of the history then.
    pub first_edits: Option<Vec<(&'static str, usize, usize)>>,
    /// Finds the spans of the final tree whose lines end in LF, whatever the rest of the file has.
    pub line_feeds: Option<SpanFinder>,
}

impl Document {
    pub fn empty(path: PathBuf, id: usize) -> Self {
        let mut tree = Self::empty_tree();
        tree.document = id;
        Self {
            path,
            role: Role::Primary,
            access: Access::Writable,
            is_held: false,
            is_generated: false,
            owners: Vec::new(),
            original: None,
            endings: LineEndings::default(),
            first_text: String::new(),
            json_places: None,
            first_grammar: Grammar::Modern,
            was_formatted: OnceCell::new(),
            tree,
            history: Vec::new(),
            regions: Vec::new(),
            rules: Vec::new(),
            first_edits: None,
            line_feeds: None,
        }
    }

    fn empty_tree() -> Tree {
        syntax::read(String::new(), Format::Configuration, Grammar::Modern).unwrap_or_default()
    }

    /// Reads a file by 0.11's rules, unless it shows newer syntax.
    pub fn read(files: &dyn Files, path: &Path, role: Role, id: usize) -> Result<Self, Unreadable> {
        let problem = |message: String| Problem { path: path.to_owned(), message, position: None };
        let bytes =
            files.read(path, FILE_LIMIT + 1).map_err(|error| problem(format!("cannot read this file: {error}")))?;
        if bytes.len() as u64 > FILE_LIMIT {
            return Err(problem(format!("this file is larger than the limit of {} MiB", FILE_LIMIT >> 20)).into());
        }
        if unreadable::is_encrypted(&bytes) {
            return Err(Unreadable {
                problem: problem("this file is encrypted; unlock it, and run again".into()),
                cause: Cause::Unread(Unread::Encrypted),
            });
        }
        let original = String::from_utf8(bytes).map_err(|error| {
            let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            let position = Some(Positions::new(&valid, true).at(valid.len()));
            Problem { position, ..problem("this file is not UTF-8, which Terraform requires; save it as UTF-8".into()) }
        })?;
        let mut document = Self { role, original: Some(original), ..Self::empty(path.to_owned(), id) };
        let legacy = document.parse(Grammar::Legacy);
        if legacy.is_err() || document.tree.has_new_syntax {
            // Whichever grammar got further knows best what is wrong.
            let furthest =
                |modern: SyntaxError| legacy.err().filter(|old| old.offset > modern.offset).unwrap_or(modern);
            document.parse(Grammar::Modern).map_err(|error| document.unparsed(furthest(error)))?;
        }
        Ok(document)
    }

    /// The Terraform code that `code_in` finds in a file of another program.
    pub fn generated(
        files: &dyn Files,
        path: &Path,
        id: usize,
        code_in: impl Fn(&str) -> Option<String>,
    ) -> Option<Self> {
        let original = String::from_utf8(files.read(path, FILE_LIMIT).ok()?).ok()?;
        let code = code_in(&LineEndings::strip(&original).0)?;
        let mut document = Self { is_held: true, is_generated: true, ..Self::empty(path.to_owned(), id) };
        document.set_tree(syntax::read(code.clone(), Format::Configuration, Grammar::Modern).ok()?);
        Some(Self { access: files.access(path), original: Some(original), first_text: code, ..document })
    }

    /// Reads the file again by HCL2's rules. What only 0.11 can read stays read that way.
    pub fn read_as_newer(&mut self) {
        if self.first_grammar == Grammar::Legacy {
            let _ = self.parse(Grammar::Modern);
        }
    }

    /// Like `read_as_newer`, but one string that only 0.11 can read, such as `"%{code}"`, settles it for the whole file.
    pub fn read_as_newer_if_all_strings_are(&mut self) {
        let was_legacy = self.first_grammar == Grammar::Legacy;
        self.read_as_newer();
        if was_legacy && self.tree.has_legacy_strings {
            let _ = self.parse(Grammar::Legacy);
        }
    }

    /// Reads the original afresh. On an error the document is as it was.
    fn parse(&mut self, grammar: Grammar) -> Result<(), SyntaxError> {
        let (mut text, endings) = LineEndings::strip(self.original.as_deref().unwrap_or_default());
        let mut places = None;
        if self.is_json() || text.trim_start().starts_with('{') {
            let shadow = json::shadow(&text, self.role.format(), grammar, !self.is_json())?;
            (text, places) = (shadow.text, Some(shadow.places));
        }
        let mut tree = syntax::read(text.clone(), self.role.format(), grammar).map_err(|error| SyntaxError {
            offset: places.as_ref().map_or(error.offset, |places| place_in_json(places, error.offset)),
            ..error
        })?;
        tree.has_new_syntax &= !(tree.is_new_only_for_null && places.is_some());
        self.set_tree(tree);
        (self.first_text, self.json_places, self.endings, self.first_grammar) = (text, places, endings, grammar);
        Ok(())
    }

    fn set_tree(&mut self, mut tree: Tree) {
        tree.document = self.tree.document;
        self.tree = tree;
    }

    fn unparsed(&self, error: SyntaxError) -> Unreadable {
        let text = self.clean_original();
        let (offset, message) = unreadable::cause(&text, error);
        let problem = Problem { path: self.path.clone(), message, position: Some(self.positions(&text).at(offset)) };
        let is_template = self.role == Role::OtherValues && (text.contains("{{") || text.contains("{%"));
        Unreadable { problem, cause: if is_template { Cause::Unread(Unread::Template) } else { Cause::Syntax } }
    }

    /// A problem at an offset in the current text.
    pub fn problem(&self, offset: usize, message: String) -> Problem {
        let position = self.positions(&self.clean_original()).at(self.original_offset(self.history.len(), offset));
        Problem { path: self.path.clone(), message, position: Some(position) }
    }

    pub fn clean_original(&self) -> String {
        LineEndings::strip(self.original.as_deref().unwrap_or_default()).0
    }

    pub fn positions<'t>(&self, text: &'t str) -> Positions<'t> {
        Positions::new(text, self.role.format() == Format::Values)
    }

    pub fn is_json(&self) -> bool {
        self.path.as_os_str().as_encoded_bytes().ends_with(b".json")
    }

    pub fn is_locked(&self) -> bool {
        self.is_held || self.access != Access::Writable
    }

    /// Whether the file was laid out as `terraform fmt` of its own release leaves it.
    pub fn was_formatted(&self) -> bool {
        *self.was_formatted.get_or_init(|| {
            let unit = formatter::unit(&self.first_text);
            match self.first_grammar {
                Grammar::Legacy => formatter::looks_formatted_by_0_11(&self.tree, unit),
                Grammar::Modern => formatter::edits(&self.tree, unit).is_empty(),
            }
        })
    }

    /// How many rounds of edits it has had.
    pub fn version(&self) -> usize {
        self.history.len()
    }

    /// Applies edits and reads the result. After an error the document has no text, and its module has to be given up.
    pub fn apply(&mut self, edits: Vec<Edit>) -> Result<(), SyntaxError> {
        if edits.is_empty() {
            return Ok(());
        }
        self.was_formatted();
        let spliced = splice::apply(&self.tree, edits)?;
        // A tree takes eight times the memory of its text, so the old one goes first.
        self.set_tree(Self::empty_tree());
        let tree = syntax::read(spliced.text, self.role.format(), Grammar::Modern)
            .map_err(|error| SyntaxError { offset: spliced.offsets.backward(error.offset), ..error })?;
        self.set_tree(tree);
        self.history.push(spliced.offsets);
        self.regions.extend(spliced.regions.into_iter().map(|region| (self.history.len(), region)));
        Ok(())
    }

    /// Counts an edit that is about to be applied at an offset.
    pub fn count(&mut self, rule: &'static str, offset: usize) {
        match self.rules.iter_mut().find(|(name, _)| *name == rule) {
            Some((_, count)) => *count += 1,
            None => {
                self.rules.push((rule, 1));
                self.first_edits.iter_mut().for_each(|edits| edits.push((rule, self.history.len(), offset)));
            }
        }
    }

    /// Where each of `first_edits` was in the original, and is now.
    pub fn samples(&self) -> Vec<(&'static str, Position, Position)> {
        let Some(edits) = &self.first_edits else { return Vec::new() };
        let original = self.clean_original();
        let (old, new) = (self.positions(&original), self.positions(&self.tree.text));
        let sample = |&(rule, version, offset): &(&'static str, usize, usize)| {
            (rule, old.at(self.original_offset(version, offset)), new.at(self.current_offset(version, offset)))
        };
        edits.iter().map(sample).collect()
    }

    /// Where an offset in an earlier version is now.
    pub fn current_offset(&self, version: usize, offset: usize) -> usize {
        self.history[version..].iter().fold(offset, |offset, round| round.forward(offset))
    }

    /// Where an offset in some version was in the first text.
    pub fn first_offset(&self, version: usize, offset: usize) -> usize {
        self.history[..version].iter().rev().fold(offset, |offset, round| round.backward(offset))
    }

    /// Where an offset in some version was in the clean original.
    pub fn original_offset(&self, version: usize, offset: usize) -> usize {
        let first = self.first_offset(version, offset);
        self.json_places.as_ref().map_or(first, |places| place_in_json(places, first))
    }

    /// Where the byte at an offset was in the first text, unless an edit wrote it.
    pub fn origin(&self, offset: usize) -> Option<usize> {
        self.history.iter().rev().try_fold(offset, |offset, round| round.origin(offset))
    }

    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    pub fn regions(&self) -> Vec<Span> {
        let now = |&(version, span): &(usize, Span)| {
            let (start, end) = (self.current_offset(version, span.start), self.current_offset(version, span.end));
            Span::new(start.min(end), start.max(end))
        };
        self.regions.iter().map(now).collect()
    }
}

fn place_in_json(places: &[(usize, usize)], offset: usize) -> usize {
    places[..places.partition_point(|place| place.0 <= offset)].last().map_or(0, |place| place.1)
}
