//! Makes a destroy-time provisioner read through `self` what its resource already stores.

mod connection;
mod stored;
#[cfg(test)]
mod tests;

use self::stored::Stored;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "destroy-provisioners",
    scope: Scope::Any,
    run,
    explanation: "Makes a destroy-time provisioner read through `self` what its resource already stores.

From 0.13 on, such a provisioner and its connection may refer to nothing else. For those targets a local
is written out if it is made of such values, and a `connection` that only the other provisioners use moves
into them. Any other value gets a finding, since adding it to `triggers` replaces the resource and runs the
provisioner. So does one under `ignore_changes`, of which the state holds an older value.",
    example: r#"
variable "cluster" {}

resource "null_resource" "member" {
  triggers {
    cluster = "${var.cluster}"
  }

  provisioner "local-exec" {
    when    = "destroy"
    command = "leave ${var.cluster}"
  }
}
"#,
};

/// How many locals are written out for one resource. It ends a walk through locals that repeat each other.
const MOST_LOCALS: usize = 100;

fn run(cx: &Context<'_, '_>) {
    for resource in cx.module.blocks(BlockKind::Resource) {
        let provisioners: Vec<Node<'_>> =
            resource.items_of(BlockKind::Provisioner).filter(|provisioner| runs_on_destroy(*provisioner)).collect();
        if provisioners.is_empty() {
            continue;
        }
        let mut rewriter = Rewriter { cx, resource, stored: Stored::by(cx, resource), locals_left: MOST_LOCALS };
        let mut outcome = Outcome::default();
        provisioners.into_iter().for_each(|provisioner| rewriter.visit(provisioner, &mut outcome));
        if let Some(shared) = resource.item("connection") {
            let mut inside = Outcome::default();
            rewriter.visit(shared, &mut inside);
            let is_rejected = !inside.foreign.is_empty() && cx.target >= Target::V0_13;
            match is_rejected.then(|| connection::hand_down(cx, resource, shared)).flatten() {
                Some(edits) => cx.propose(Fix::new(AnyDialect, shared, edits)),
                None => {
                    outcome.replacements.extend(inside.replacements);
                    outcome.foreign.extend(inside.foreign);
                }
            }
        }
        for Replacement { node, span, text } in outcome.replacements {
            cx.propose(Fix::new(AnyDialect, node, [Edit::span(node.tree, span, text)]));
        }
        if cx.target >= Target::V0_13 {
            outcome.foreign.chunk_by(|a, b| share_a_line(*a, *b)).for_each(|line| report(cx, line));
        }
    }
}

fn runs_on_destroy(provisioner: Node<'_>) -> bool {
    provisioner.argument("when").is_some_and(|when| when.name() == "destroy")
}

fn share_a_line(first: Traversal<'_>, second: Traversal<'_>) -> bool {
    let between = first.tree.text.get(first.start()..second.start());
    between.is_some_and(|text| !text.contains('\n'))
}

/// The finding stands at the line that Terraform rejects.
fn report<'a>(cx: &Context<'_, 'a>, line: &[Traversal<'a>]) {
    let name =
        |read: &Traversal<'a>| Reference::new(*read).map_or("`each.value`".into(), |it| format!("`{}`", it.address));
    let mut names: Vec<String> = line.iter().map(name).collect();
    names.sort();
    names.dedup();
    let message = format!(
        "0.13 rejects {} in a destroy-time provisioner; store it in the resource and read it through `self` \
         (new `triggers` replace the resource)",
        names.join(", ")
    );
    cx.propose(Report::new(AnyDialect, line[0], message));
}

struct Replacement<'a> {
    node: Node<'a>,
    span: Span,
    text: String,
}

#[derive(Default)]
struct Outcome<'a> {
    /// In the order of the text.
    replacements: Vec<Replacement<'a>>,
    /// What is left that 0.13 rejects.
    foreign: Vec<Traversal<'a>>,
}

struct Rewriter<'c, 'a> {
    cx: &'c Context<'c, 'a>,
    resource: Block<'a>,
    stored: Stored,
    locals_left: usize,
}

impl<'a> Rewriter<'_, 'a> {
    fn foreign(&self, node: Node<'a>) -> Option<Traversal<'a>> {
        let is_declared = Reference::new(node).is_some_and(|it| self.cx.model.declaration_of(it).is_some());
        node.as_traversal().filter(|read| is_declared || (read.starts_with("each", "value") && !read.is_bound("each")))
    }

    fn visit(&mut self, node: Node<'a>, outcome: &mut Outcome<'a>) {
        if !node.descendants().any(|inner| self.foreign(inner).is_some()) {
            return;
        }
        let whole = self.stored.read_back(self.cx, node).map(|text| (node.span(), text));
        match whole.or_else(|| self.own_attribute(node)).or_else(|| self.written_out(node)) {
            Some((span, text)) => {
                outcome.replacements.push(Replacement { node, span, text });
                node.children().filter(|child| child.start() >= span.end).for_each(|child| self.visit(child, outcome));
            }
            None => {
                outcome.foreign.extend(self.foreign(node));
                node.children().for_each(|child| self.visit(child, outcome));
            }
        }
    }

    /// `self` for the instance that is being destroyed, as in `aws_instance.web[count.index].id` or
    /// `element(aws_instance.web.*.id, count.index)`, and `each.key` for the `each.value` of a set.
    fn own_attribute(&self, node: Node<'a>) -> Option<(Span, String)> {
        let (cx, resource) = (self.cx, self.resource.node());
        let own = |node| Reference::new(node).filter(|it| cx.model.declaration_of(*it) == Some(resource));
        let is_own_index = |index: Node<'a>| {
            let is_only_one =
                || resource.argument("count").is_some_and(|count| cx.analysis.bounds(count).certain().1 <= 1.0);
            index.as_traversal().is_some_and(|it| it.is_exactly("count", "index") || it.is_exactly("each", "key"))
                || (index.text() == "0" && is_only_one())
        };
        if let Some([list, index]) = node.call_of("element").and_then(Call::exact_arguments) {
            let splat = own(list).filter(|splat| splat.is_splat() && is_own_index(index))?;
            let attribute = splat.attribute().filter(|step| step.next().is_none())?;
            return Some((node.span(), format!("self{}", attribute.text())));
        }
        if node.as_traversal()?.is_exactly("each", "value") {
            return cx.value(resource.argument("for_each")?).is(Kinds::SET).then(|| (node.span(), "each.key".into()));
        }
        let own = own(node)?;
        let instance = match own.selector() {
            Some(selector) => selector.index().is_some_and(is_own_index).then_some(selector)?,
            None => (!cx.module.has_instances(own.address)).then(|| own.name_step())?,
        };
        Some((instance.span_through(), "self".into()))
    }

    /// The value of a local such as `"${path.module}/scripts"`, if nothing that 0.13 rejects is left in it.
    fn written_out(&mut self, node: Node<'a>) -> Option<(Span, String)> {
        let value = single_local(self.cx, node).filter(|_| self.cx.target >= Target::V0_13)?;
        self.locals_left = self.locals_left.checked_sub(1)?;
        // A second call would give another value, and a `for path in ...` around the node would hide `path.module`.
        let differs_here = |part: Node<'a>| {
            part.as_call().is_some_and(|call| matches!(call.name(), "uuid" | "timestamp" | "bcrypt"))
                || part.as_traversal().and_then(Traversal::root_name).is_some_and(|root| node.is_bound(root))
        };
        if value.is_multiline() || value.descendants().any(differs_here) {
            return None;
        }
        let mut inside = Outcome::default();
        self.visit(value, &mut inside);
        let (mut text, mut copied) = (String::new(), value.start());
        for replacement in inside.foreign.is_empty().then_some(inside.replacements)? {
            text.extend([&value.tree.text[copied..replacement.span.start], &replacement.text]);
            copied = replacement.span.end;
        }
        text += &value.tree.text[copied..value.end()];
        let needs_parentheses = value.precedence() < node.required_precedence();
        Some(
            as_plain_text(node, value, &text)
                .unwrap_or((node.span(), if needs_parentheses { format!("({text})") } else { text })),
        )
    }
}

/// The value of the local that an expression is a plain reference to, unless an override file replaces it.
fn single_local<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Option<Node<'a>> {
    let is_single = |reference: Reference<'a>| cx.module.declarations(reference.address).len() == 1;
    cx.model.local_behind(node).filter(|_| Reference::new(node).is_some_and(is_single))
}

/// Puts a string in place of the `${...}` that holds `node`, so that `"${"bin"}/stop"` is written `"bin/stop"`.
fn as_plain_text(node: Node<'_>, value: Node<'_>, text: &str) -> Option<(Span, String)> {
    let part = node.parent().filter(|part| part.is(Kind::Interpolation) && !part.text().contains('~'))?;
    let inner = text.strip_prefix('"')?.strip_suffix('"').filter(|_| value.is(Kind::Quoted))?;
    // These would join the text beside them to form `${` or `%{`, or strip its spaces.
    let joins = inner.is_empty()
        || inner.starts_with('{')
        || inner.ends_with(['$', '%'])
        || inner.contains('~')
        || part.tree.text[..part.start()].ends_with(['$', '%']);
    // A heredoc has no backslash escapes, and may strip the spaces that start a line.
    let suits = part.parent()?.is(Kind::Quoted) || !(inner.contains('\\') || inner.starts_with(char::is_whitespace));
    (suits && !joins).then(|| (part.span(), inner.to_owned()))
}
