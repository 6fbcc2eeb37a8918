//! Makes a destroy-time provisioner read through `self` what its resource already stores.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "destroy-provisioners",
    scope: Scope::Any,
    run,
    explanation: "Makes a destroy-time provisioner read through `self` what its resource already stores.

From 0.13 on, such a provisioner and its connection may refer to nothing else. A value that is not stored
gets a finding on those targets, since adding it to `triggers` replaces the resource and runs the
provisioner.",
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

fn run(cx: &Context<'_, '_>) {
    for resource in cx.module.blocks(BlockKind::Resource) {
        let on_destroy =
            |provisioner: &Node<'_>| provisioner.argument("when").is_some_and(|when| when.name() == "destroy");
        let mut blocks: Vec<Node<'_>> = resource.items_of(BlockKind::Provisioner).filter(on_destroy).collect();
        if blocks.is_empty() {
            continue;
        }
        blocks.extend(resource.item("connection"));
        let stored = stored_values(cx, resource);
        let mut foreign = Vec::new();
        for block in blocks {
            rewrite(cx, block, &stored, &mut foreign);
        }
        if let Some(first) = foreign.first().filter(|_| cx.target >= Target::V0_13) {
            let mut names: Vec<String> = foreign.iter().map(|reference| format!("`{}`", reference.address)).collect();
            names.sort();
            names.dedup();
            cx.propose(Report::new(AnyDialect, first.traversal.section().unwrap_or(resource.node()), format!(
                "from 0.13 on, a destroy-time provisioner may use only `self`, and this uses {}; store each in the resource and \
                 read it through `self`, but mind that changing `triggers` replaces the resource and runs the provisioner",
                names.join(", ")
            )));
        }
    }
}

/// The text of each expression that the resource stores as a scalar, and how to read it back.
fn stored_values<'a>(cx: &Context<'_, 'a>, resource: Block<'a>) -> Vec<(&'a str, String)> {
    let schema = cx.analysis.provider_schema(resource);
    let mut stored = Vec::new();
    for item in resource.items() {
        let Some(member) = schema.and_then(|schema| schema.get(item.name())) else { continue };
        // Some providers keep only a hash of these.
        if member.ty.is_scalar() && !member.sensitive && !item.name().contains("user_data") {
            stored.push((item.value().text(), format!("self.{}", item.name())));
        }
        let entries = item
            .items()
            .filter(|entry| member.ty.is_map() && (entry.key().is(Kind::Name) || entry.key().literal().is_some()));
        let key = |entry: Node<'a>| entry.key().literal().unwrap_or(entry.name().into());
        stored
            .extend(entries.map(|entry| {
                (entry.value().text(), format!("self.{}{}", item.name(), strings::key_step(&key(entry))))
            }));
    }
    stored
}

fn rewrite<'a>(cx: &Context<'_, 'a>, node: Node<'a>, stored: &[(&str, String)], foreign: &mut Vec<Reference<'a>>) {
    let declared =
        |node: Node<'a>| Reference::new(node).filter(|reference| cx.model.declaration_of(*reference).is_some());
    if !node.descendants().any(|inner| declared(inner).is_some()) {
        return;
    }
    // What is read back is a string, so it must not stand where the type matters.
    let keeps_meaning = || cx.value(node).is(Kinds::STRING) || cx.analysis.demand(node).is_some();
    let own = declared(node).filter(|reference| {
        cx.model.declaration_of(*reference) == Some(node.top_level()) && reference.selector().is_none()
    });
    if let Some((_, read)) = stored.iter().find(|(text, _)| *text == node.text() && keeps_meaning()) {
        cx.propose(Fix::replace(AnyDialect, node, read.as_str()));
    } else if let Some(own) = own {
        cx.propose(Fix::new(
            AnyDialect,
            node,
            [Edit::span(node.tree, Span::new(node.start(), own.name_step().end()), "self")],
        ));
    } else {
        foreign.extend(declared(node));
        node.children().for_each(|child| rewrite(cx, child, stored, foreign));
    }
}
