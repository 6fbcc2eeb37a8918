//! Writes out the `host` that a provisioner's connection used to get from its resource.

use crate::model::Role;
use crate::rules::prelude::*;
use crate::schema::facts;

pub(crate) const PASS: Pass = Pass {
    name: "connection-host",
    scope: Scope::Any,
    run,
    explanation: "Writes out the `host` that a provisioner's connection used to get from its resource.

Every `connection` block now needs one, and a remote provisioner needs a `connection`. For a resource
type that exports no address, there is a finding.",
    example: r#"
resource "aws_instance" "web" {
  provisioner "remote-exec" {
    inline = ["uptime"]

    connection {
      user = "admin"
    }
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for resource in
        cx.module.blocks(BlockKind::Resource).filter(|resource| cx.model.file_of(*resource).role == Role::Primary)
    {
        let provisioners = || resource.items_of(BlockKind::Provisioner).filter(|item| item.first_label().is_some());
        let shared = resource.item("connection").filter(|connection| connection.value().is_braces());
        let own = || {
            provisioners()
                .filter_map(|provisioner| provisioner.item("connection"))
                .filter(|connection| connection.value().is_braces())
        };
        for host in shared.into_iter().chain(own()).filter_map(|connection| connection.item("host")) {
            fill_placeholder(cx, host, resource);
        }
        let remote = || provisioners().filter(|provisioner| provisioner.first_label() != Some("local-exec"));
        let unconnected =
            remote().find(|provisioner| provisioner.item("connection").is_none()).filter(|_| shared.is_none());
        let hostless: Vec<Node<'_>> =
            shared.into_iter().chain(own()).filter(|connection| connection.item("host").is_none()).collect();
        let Some(first) = hostless.first().copied().or(unconnected) else { continue };

        let given = |connection: Node<'_>| connection.argument("host").map(Code::from);
        let needs_implied = remote().any(|provisioner| provisioner.item("connection").and_then(given).is_none());
        let implied = || resource.first_label().and_then(facts::implied_host).map(Code::from);
        // A connection that nothing would use still needs some host.
        let unused = || (!needs_implied).then(|| own().find_map(given).unwrap_or("\"localhost\"".into()));
        let Some(host) = shared.and_then(given).or_else(implied).or_else(unused) else {
            cx.propose(Report::new(
                AnyDialect,
                first,
                format!(
                    "a connection now needs a `host`, and none can be derived from {}; set it to the machine's address",
                    resource.first_label().unwrap_or_default()
                ),
            ));
            continue;
        };
        let argument = || code!["host = ", host.clone()];
        cx.propose(Fix::new(
            AnyDialect,
            first,
            hostless.iter().map(|connection| Edit::prepend_item(connection.value(), argument())),
        ));
        if let Some(provisioner) = unconnected {
            cx.propose(Fix::new(
                AnyDialect,
                provisioner,
                [Edit::append_item(resource.value(), code!["\nconnection {\n", argument(), "\n}"])],
            ));
        }
    }
}

/// `terraform 0.12upgrade` wrote an empty host, with a TODO beside it, where it knew of none.
fn fill_placeholder<'a>(cx: &Context<'_, 'a>, host: Node<'a>, resource: Block<'a>) {
    let todo = host.comments().1.first().filter(|comment| host.tree.slice(**comment).contains("TF-UPGRADE-TODO"));
    if host.value().text() == "\"\""
        && let Some((todo, implied)) = todo.zip(resource.first_label().and_then(facts::implied_host))
    {
        let edit = Edit::span(host.tree, Span::new(host.value().start(), todo.end), implied);
        cx.propose(Fix::new(AnyDialect, host, [Edit { drops_comments: true, ..edit }]));
    }
}
