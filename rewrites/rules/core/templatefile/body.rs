//! Writes the expression that renders a template.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::old_language::read_template;
use super::{Conversion, FilesReadRaw, Obstacle, inline};
use crate::analysis::functions;
use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::rules::shared::raw_reads::RawReads;
use crate::rules::shared::{convert, paths};
use crate::syntax::Tree;

pub(super) const OLD_LANGUAGE: Obstacle = "its text is in 0.11's template language";
pub(super) const COMPUTED: Obstacle = "its text is only known at run time";
pub(super) const UNSEEN: Obstacle = "tflift cannot find its template";
const NOT_GIVEN: Obstacle = "it uses a variable that `vars` does not give";

/// `conversion` gains the changes to `vars` and to template files that the expression counts on.
pub(super) fn rendered<'a>(
    cx: &Context<'_, 'a>,
    data: Node<'a>,
    read_raw: &FilesReadRaw,
    conversion: &mut Conversion,
) -> Result<Code, Obstacle> {
    let vars = data.argument("vars").map(Node::unwrapped);
    let mut renderer = Renderer {
        cx,
        data,
        read_raw,
        vars,
        typed: Some(FxHashSet::default()),
        absent: BTreeSet::new(),
        files: Vec::new(),
        is_respelled: false,
    };
    let code = match (data.argument("template"), data.argument("filename")) {
        (Some(template), _) => renderer.template(template.unwrapped()),
        (None, Some(path)) => renderer.file(path, path.into()),
        (None, None) => Err("it has no template"),
    };
    conversion.is_respelled = renderer.is_respelled;
    let edits = &mut conversion.edits;
    conversion.files = renderer.files;
    edits.extend(vars.filter(|vars| vars.is_braces()).and_then(|vars| add_nulls(vars, &renderer.absent)));
    for entry in renderer.vars.into_iter().flat_map(Node::items) {
        let is_literal_key = entry.key().is(Kind::Name) || entry.key().literal().is_some();
        let is_typed = renderer.typed.as_ref().is_none_or(|names| !is_literal_key || names.contains(entry.name()));
        // No template can read a variable named `"a.b"`, and `templatefile` rejects such a name.
        if is_literal_key && !strings::is_identifier(entry.name()) {
            edits.push(Edit::remove(entry));
        } else if let Some(string) = convert::to_string(cx, entry.value()).filter(|_| is_typed) {
            edits.push(Edit::replace(entry.value(), string));
        }
    }
    code
}

fn nulls(names: &BTreeSet<String>, separator: &str) -> String {
    Vec::from_iter(names.iter().map(|name| format!("{name} = null"))).join(separator)
}

/// Adds `name = null` for each name to the braces of `vars`.
fn add_nulls(vars: Node<'_>, names: &BTreeSet<String>) -> Option<Edit> {
    (!names.is_empty()).then(|| match vars.items().next().filter(|_| !vars.is_multiline()) {
        Some(first) => Edit::insert(vars.tree, first.start(), nulls(names, ", ") + ", "),
        None => Edit::prepend_item(vars, nulls(names, "\n")),
    })
}

struct Renderer<'c, 'a> {
    cx: &'c Context<'c, 'a>,
    data: Node<'a>,
    read_raw: &'c FilesReadRaw,
    vars: Option<Node<'a>>,
    /// The variables that must stay strings, since the template would notice a number: `size` in `size == "1"`.
    /// `None` stands for all of them, when the template cannot be read.
    typed: Option<FxHashSet<String>>,
    /// The variables that `vars` may lack, and that only a branch reads. The provider looked for one when it took
    /// that branch, but `templatefile()` wants them all.
    absent: BTreeSet<String>,
    files: Vec<Alteration>,
    is_respelled: bool,
}

impl<'a> Renderer<'_, 'a> {
    fn template(&mut self, template: Node<'a>) -> Result<Code, Obstacle> {
        let file_path = |node: Node<'a>| node.call_of("file")?.exact_arguments().map(|[path]| path);
        let local = self.cx.model.local_behind(template).map(Node::unwrapped);
        match template.as_conditional() {
            _ if let Some(path) = file_path(template) => self.file(path, path.into()),
            _ if let Some(path) = local.and_then(file_path) => self.file(path, path.text().into()),
            Some(conditional) => {
                let [yes, no] = conditional.branches().map(Node::unwrapped);
                let (yes, no) = (self.template(yes)?, self.template(no)?);
                Ok(code!["(\n", conditional.condition(), "\n? ", yes, "\n: ", no, "\n)"])
            }
            _ => {
                let inline = inline::Template::read(
                    self.cx,
                    template,
                    self.vars.is_some_and(|vars| !vars.is_braces() || !vars.is_childless()),
                    self.has_old_provider(),
                )?;
                self.is_respelled |= inline.is_respelled;
                let absent = self.inspect(&inline.tree)?;
                if !absent.is_empty() && self.vars.is_none_or(Node::is_braces) {
                    return Err(NOT_GIVEN);
                }
                inline.substitute(self.cx, self.vars)
            }
        }
    }

    fn file(&mut self, path: Node<'a>, spelled: Code) -> Result<Code, Obstacle> {
        let (mut is_one_expression, mut absent) = (false, BTreeSet::new());
        match paths::read(self.cx, path).and_then(|(file, bytes)| Some((file, String::from_utf8(bytes).ok()?))) {
            Some((file, before)) => {
                let tree = read_template(&before, self.has_old_provider()).ok_or(OLD_LANGUAGE)?;
                self.is_respelled |= tree.text != before;
                absent = self.inspect(&tree)?;
                is_one_expression = is_computed(&tree);
                if tree.text != before && !self.is_private(&file) {
                    return Err(OLD_LANGUAGE);
                } else if tree.text != before {
                    self.files.push(Alteration::OtherFile { path: file, before: Some(before), after: tree.text });
                }
            }
            None if self.has_old_provider() => return Err(OLD_LANGUAGE),
            None if self.cx.assumes(Assumption::PlainTemplates, self.data) => self.typed = None,
            None => return Err(UNSEEN),
        }
        let vars = match self.vars {
            None if absent.is_empty() => "{}".into(),
            None => format!("{{ {} }}", nulls(&absent, ", ")).into(),
            Some(vars)
                if !vars.is_braces()
                    && self.cx.value(vars).entries().iter().any(|entry| !strings::is_identifier(&entry.key)) =>
            {
                return Err("`vars` has a key that `templatefile()` rejects");
            }
            Some(vars) if vars.is_braces() || self.typed.as_ref().is_some_and(FxHashSet::is_empty) => vars.into(),
            Some(vars) if self.cx.value(vars).entry(None).is(Kinds::STRING) => vars.into(),
            Some(vars) => convert::to_map_of_strings(vars),
        };
        let is_computed = self.vars.is_some_and(|vars| !vars.is_braces());
        let vars = if is_computed && !absent.is_empty() {
            code![format!("merge({{ {} }}, ", nulls(&absent, ", ")), vars, ")"]
        } else {
            vars
        };
        self.absent.append(&mut absent);
        let call = code!["templatefile(", spelled, ", ", vars, ")"];
        Ok(if is_one_expression { Code::call("tostring", call) } else { call })
    }

    /// Before 2.0 the provider read templates as 0.11 did.
    fn has_old_provider(&self) -> bool {
        self.data.item("filename").is_some()
            || !self.cx.model.provider_constraint(self.cx.module, "template").reaches_major(2)
    }

    /// Whether a template may be respelled: it lies in this module's folder, and nothing reads it as it stands.
    fn is_private(&self, template: &Path) -> bool {
        template.starts_with(&self.cx.module.outline.folder)
            && !self.read_raw.get_or_init(|| RawReads::in_group(self.cx)).contains(template)
    }

    /// Checks that a template renders the same without the provider, and notes which variables must stay strings.
    /// Gives the variables that `vars` may lack.
    fn inspect(&mut self, tree: &Tree) -> Result<BTreeSet<String>, Obstacle> {
        let root = tree.root(0);
        if root.descendants().any(|node| node.is_call("templatefile")) {
            return Err("it renders another template, which `templatefile()` cannot");
        }
        let entries = || self.vars.into_iter().flat_map(Node::items);
        let has_computed_keys = self.vars.is_some_and(|vars| !vars.is_braces())
            || entries().any(|entry| !(entry.key().is(Kind::Name) || entry.key().literal().is_some()));
        let value = self.vars.map(|vars| self.cx.value(vars)).unwrap_or_default();
        let always = value.entries().iter().filter(|entry| entry.always).map(|entry| &*entry.key);
        let given: FxHashSet<&str> = entries().map(Node::name).chain(always).collect();
        let (branches, mut absent) = (directive_bodies(root), BTreeSet::new());
        let variables = free_variables(root);
        let is_in_branch = |variable: &Traversal<'_>| {
            let around = branches.get(branches.partition_point(|branch| branch.end <= variable.start()));
            around.is_some_and(|branch| branch.covers(variable.span()))
                || variable.ancestors().any(|node| matches!(node.place(), Place::Branch(_)))
        };
        let needed: FxHashSet<&str> = variables
            .iter()
            .filter(|variable| !is_in_branch(variable))
            .map(|variable| variable.base().text())
            .collect();
        for variable in &variables {
            let name = variable.base().text();
            match (given.contains(name), needed.contains(name)) {
                (false, true) if !has_computed_keys => return Err(NOT_GIVEN),
                (false, false) => drop(absent.insert(name.to_owned())),
                _ => {}
            }
            let is_converted = match variable.place() {
                Place::Interpolated(part) => part.parent().is_some_and(|string| string.children().len() > 1),
                Place::Argument(call, position) => functions::demand(call.name(), position) == Some(Demand::Text),
                Place::Operand(binary) => !binary.op().is_equality() && !binary.op().is_logical(),
                _ => false,
            };
            if let Some(typed) = self.typed.as_mut().filter(|_| !is_converted) {
                typed.insert(name.to_owned());
            }
        }
        Ok(absent)
    }
}

/// What lies between each outermost `%{ if }` or `%{ for }` and its end, and so may never be rendered.
fn directive_bodies(root: Node<'_>) -> Vec<Span> {
    let (mut bodies, mut open) = (Vec::new(), Vec::new());
    for directive in root.children().filter(|part| part.is(Kind::Directive)) {
        let words = directive.text().trim_start_matches(['%', '{', '~']).trim_start();
        if words.starts_with("end") {
            bodies.extend(open.pop().filter(|_| open.is_empty()).map(|start| Span::new(start, directive.start())));
        } else if !words.starts_with("else") {
            open.push(directive.end());
        }
    }
    bodies
}

/// Whether the whole template is one expression, such as `${1 + 1}`. `templatefile()` then gives a number, where the
/// provider gave a string.
pub(super) fn is_computed(tree: &Tree) -> bool {
    let sole = tree.root(0).sole_child().and_then(Node::as_interpolation);
    sole.is_some_and(|part| part.inner().as_traversal().and_then(Traversal::root_name).is_none())
}

/// The references in a template to anything but the names that its own `for`s bind.
pub(super) fn free_variables(root: Node<'_>) -> Vec<Traversal<'_>> {
    let in_expressions = root.descendants().filter_map(Node::as_for).flat_map(For::bound_names);
    let in_directives = root.descendants().filter(|node| node.is(Kind::Directive)).flat_map(Node::children);
    let bound: FxHashSet<&str> =
        in_expressions.chain(in_directives.filter(|name| name.is(Kind::Name))).map(Node::text).collect();
    let traversals = root.descendants().filter_map(Node::as_traversal);
    traversals.filter(|traversal| traversal.root_name().is_some_and(|name| !bound.contains(name))).collect()
}
