//! Writes the expression that renders a template.

use super::{Obstacle, inline};
use crate::analysis::functions;
use crate::rules::prelude::*;
use crate::rules::shared::{convert, paths};
use crate::syntax::{Format, Grammar, Tree, read};

pub(super) const OLD_LANGUAGE: Obstacle =
    "its text is in 0.11's template language, which the provider's 2.x releases read differently";
pub(super) const COMPUTED: Obstacle = "its text is only known at run time";

/// `edits` gains the changes to `vars` that the expression counts on.
pub(super) fn rendered<'a>(cx: &Context<'_, 'a>, data: Node<'a>, edits: &mut Vec<Edit>) -> Result<Code, Obstacle> {
    let mut renderer = Renderer { cx, data, vars: data.argument("vars").map(Node::unwrapped), typed: Some(Vec::new()) };
    let code = match (data.argument("template"), data.argument("filename")) {
        (Some(template), _) => renderer.template(template.unwrapped())?,
        (None, Some(path)) => renderer.file(path, path.into())?,
        (None, None) => return Err("it has no template"),
    };
    for entry in renderer.vars.into_iter().flat_map(Node::items) {
        let is_literal_key = entry.key().is(Kind::Name) || entry.key().literal().is_some();
        let is_typed = renderer
            .typed
            .as_ref()
            .is_none_or(|names| !is_literal_key || names.iter().any(|name| name == entry.name()));
        // No template can read a variable named `"a.b"`, and `templatefile` rejects such a name.
        if is_literal_key && !strings::is_identifier(entry.name()) {
            edits.push(Edit::remove(entry));
        } else if let Some(string) = convert::to_string(cx, entry.value()).filter(|_| is_typed) {
            edits.push(Edit::replace(entry.value(), string));
        }
    }
    Ok(code)
}

struct Renderer<'c, 'a> {
    cx: &'c Context<'c, 'a>,
    data: Node<'a>,
    vars: Option<Node<'a>>,
    /// The variables that must stay strings, since the template would notice a number: `size` in `size == "1"`.
    /// `None` stands for all of them, when the template cannot be read.
    typed: Option<Vec<String>>,
}

impl<'a> Renderer<'_, 'a> {
    fn template(&mut self, template: Node<'a>) -> Result<Code, Obstacle> {
        let file_path = |node: Node<'a>| node.call_of("file")?.exact_arguments().map(|[path]| path);
        let local = paths::local_behind(self.cx, template).map(|local| local.value().unwrapped());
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
                )?;
                self.inspect(&inline.tree)?;
                inline.substitute(self.cx, self.vars)
            }
        }
    }

    fn file(&mut self, path: Node<'a>, spelled: Code) -> Result<Code, Obstacle> {
        let mut is_one_expression = false;
        match paths::read(self.cx, path).and_then(|(_, bytes)| String::from_utf8(bytes).ok()) {
            Some(text) => {
                let tree = read(text, Format::Template, Grammar::Modern).map_err(|_| OLD_LANGUAGE)?;
                self.inspect(&tree)?;
                is_one_expression = is_computed(&tree);
            }
            None if self.has_old_provider() => return Err(OLD_LANGUAGE),
            None => self.typed = None,
        }
        let vars = match self.vars {
            None => "{}".into(),
            Some(vars)
                if !vars.is_braces()
                    && self.cx.value(vars).entries().iter().any(|entry| !strings::is_identifier(&entry.key)) =>
            {
                return Err("`vars` has a key that `templatefile()` rejects");
            }
            Some(vars) if vars.is_braces() || self.typed.as_ref().is_some_and(Vec::is_empty) => vars.into(),
            Some(vars) if self.cx.value(vars).entry(None).is(Kinds::STRING) => vars.into(),
            Some(vars) => convert::to_map_of_strings(vars),
        };
        let call = code!["templatefile(", spelled, ", ", vars, ")"];
        Ok(if is_one_expression { Code::call("tostring", call) } else { call })
    }

    /// Before 2.0 the provider read templates as 0.11 did.
    fn has_old_provider(&self) -> bool {
        self.data.item("filename").is_some()
            || !self.cx.model.provider_constraint(self.cx.module, "template").reaches_major(2)
    }

    /// Checks that a template renders the same without the provider, and notes which variables must stay strings.
    fn inspect(&mut self, tree: &Tree) -> Result<(), Obstacle> {
        let root = tree.root(0);
        let reads_alike = |part: Node<'_>| match part.kind() {
            Kind::Text => {
                !part.text().replace("$${", "").contains("$$")
                    && !part.text().contains("$$${")
                    && !part.text().contains("%{")
            }
            _ => part
                .as_interpolation()
                .and_then(|part| part.inner().as_traversal())
                .is_some_and(Traversal::is_bare_name),
        };
        if self.has_old_provider() && !root.children().all(reads_alike) {
            return Err(OLD_LANGUAGE);
        }
        if root.descendants().any(|node| node.is_call("templatefile")) {
            return Err("it renders another template, which `templatefile()` cannot");
        }
        for variable in free_variables(root) {
            let name = variable.base().text();
            let is_named = |entry: Node<'_>| {
                entry.name() == name || !(entry.key().is(Kind::Name) || entry.key().literal().is_some())
            };
            if self.vars.is_none_or(|vars| vars.is_braces() && !vars.items().any(is_named)) {
                return Err("it uses a variable that `vars` does not give");
            }
            let is_converted = match variable.place() {
                Place::Interpolated(part) => part.parent().is_some_and(|string| string.children().len() > 1),
                Place::Argument(call, position) => functions::demand(call.name(), position) == Some(Demand::Text),
                Place::Operand(binary) => !binary.op().is_equality() && !binary.op().is_logical(),
                _ => false,
            };
            if let Some(typed) = self.typed.as_mut().filter(|_| !is_converted) {
                typed.push(name.to_owned());
            }
        }
        Ok(())
    }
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
    let bound: Vec<&str> =
        in_expressions.chain(in_directives.filter(|name| name.is(Kind::Name))).map(Node::text).collect();
    let traversals = root.descendants().filter_map(Node::as_traversal);
    traversals.filter(|traversal| traversal.root_name().is_some_and(|name| !bound.contains(&name))).collect()
}
