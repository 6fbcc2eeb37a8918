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
        // No release checks the connection of a resource that has no provisioner.
        if provisioners().next().is_none() && !cx.dialect().is_old() {
            continue;
        }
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
        let implied = || implied_host(resource).map(Code::from);
        // Later releases want a `host` even in a connection that no provisioner uses.
        let unused = || (!needs_implied).then(|| own().find_map(given).unwrap_or("\"localhost\"".into()));
        let Some(host) = shared.and_then(given).or_else(implied).or_else(unused) else {
            cx.propose(Report::new(
                AnyDialect,
                first,
                format!(
                    "a connection now needs a `host`, which {} does not give; set it to the machine's address",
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

/// The address that 0.11 connected to. Google's was the external address of the last network interface, which is the
/// first only if the resource has exactly one such block.
fn implied_host(resource: Block<'_>) -> Option<String> {
    let host = facts::implied_host(resource.first_label()?)?;
    let mut interfaces =
        resource.items().filter(|item| item.first_label().unwrap_or(item.name()) == "network_interface");
    let has_one = interfaces.next().is_some_and(|first| first.is(Kind::Block) && first.first_label().is_none())
        && interfaces.next().is_none();
    let last = if has_one { "0" } else { "length(self.network_interface) - 1" };
    Some(host.replace("network_interface[0].access_config", &format!("network_interface[{last}].access_config")))
}

/// `terraform 0.12upgrade` wrote an empty host, with a TODO beside it, where it knew of none.
/// For linode it wrote an index into a set, which no release takes.
fn fill_placeholder<'a>(cx: &Context<'_, 'a>, host: Node<'a>, resource: Block<'a>) {
    let is_linodes = resource.first_label() == Some("linode_instance") && host.value().text() == "self.ipv4[0]";
    if let Some(implied) = implied_host(resource).filter(|_| is_linodes) {
        cx.propose(Fix::replace(AnyDialect, host.value(), implied));
    }
    let todo = host.comments().1.first().filter(|comment| host.tree.slice(**comment).contains("TF-UPGRADE-TODO"));
    if host.value().text() == "\"\""
        && let Some((todo, implied)) = todo.zip(implied_host(resource))
    {
        let edit = Edit::span(host.tree, Span::new(host.value().start(), todo.end), implied);
        cx.propose(Fix::new(AnyDialect, host, [Edit { drops_comments: true, ..edit }]));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    const REMOTE: &str = "  provisioner \"remote-exec\" {\n    inline = [\"true\"]\n  }\n";
    const LOCAL: &str = "  provisioner \"local-exec\" {\n    command = \"true\"\n  }\n";
    const HOSTLESS: &str = "  connection {\n    user = \"admin\"\n  }\n";

    fn resource(kind: &str, blocks: &[&str]) -> String {
        format!("resource \"{kind}\" \"web\" {{\n{}}}\n", blocks.concat())
    }

    #[test]
    fn keeps_a_connection_that_has_a_host() {
        old(PASS, &resource("aws_instance", &[REMOTE, &HOSTLESS.replace("user", "host")])).unchanged();
    }

    #[test]
    fn adds_no_connection_for_a_local_command() {
        old(PASS, &resource("aws_instance", &[LOCAL])).unchanged();
    }

    #[test]
    fn keeps_an_override_which_has_only_part_of_the_resource() {
        let files = resource("aws_instance", &[]) + "--- override.tf\n" + &resource("aws_instance", &[REMOTE]);
        old(PASS, &files).unchanged();
    }

    #[test]
    fn keeps_an_empty_host_that_a_person_wrote() {
        newer(PASS, &resource("aws_instance", &[REMOTE, "  connection {\n    host = \"\"\n  }\n"])).unchanged();
    }

    #[test]
    fn writes_the_host_that_the_resource_implied() {
        old(PASS, &resource("digitalocean_droplet", &[REMOTE, HOSTLESS]))
            .rewrites("    user", "    host = self.ipv4_address\n    user");
    }

    #[test]
    fn connects_to_the_last_interface_of_a_google_instance() {
        const INTERFACE: &str = "  network_interface {}\n";
        let host = |last: &str| {
            format!(
                "    host = try(self.network_interface[{last}].access_config[0].nat_ip, self.network_interface[0].network_ip)\n    user"
            )
        };
        old(PASS, &resource("google_compute_instance", &[INTERFACE, HOSTLESS])).rewrites("    user", &host("0"));
        old(PASS, &resource("google_compute_instance", &[INTERFACE, INTERFACE, HOSTLESS]))
            .rewrites("    user", &host("length(self.network_interface) - 1"));
    }

    #[test]
    fn adds_a_connection_for_a_remote_provisioner() {
        old(PASS, &resource("digitalocean_droplet", &[REMOTE])).gives(&resource(
            "digitalocean_droplet",
            &[REMOTE, "\n  connection {\n    host = self.ipv4_address\n  }\n"],
        ));
    }

    #[test]
    fn gives_any_host_to_a_connection_that_nothing_uses() {
        old(PASS, &resource("null_resource", &[LOCAL, HOSTLESS]))
            .rewrites("    user", "    host = \"localhost\"\n    user");
    }

    #[test]
    fn fills_the_placeholder_of_0_12upgrade() {
        let connection = "  connection {\n    host = \"\" # TF-UPGRADE-TODO: Set this\n  }\n";
        newer(PASS, &resource("linode_instance", &[REMOTE, connection]))
            .rewrites("\"\" # TF-UPGRADE-TODO: Set this", "self.ip_address");
    }

    #[test]
    fn mends_the_host_that_0_12upgrade_wrote_for_linode() {
        let connection = "  connection {\n    host = self.ipv4[0]\n  }\n";
        newer(PASS, &resource("homemade_server", &[REMOTE, connection])).unchanged();
        newer(PASS, &resource("linode_instance", &[REMOTE, connection])).rewrites("ipv4[0]", "ip_address");
    }

    #[test]
    fn reports_a_resource_that_has_no_address() {
        old(PASS, &resource("null_resource", &[REMOTE, HOSTLESS])).reports("needs a `host`");
    }

    #[test]
    fn keeps_a_connection_of_newer_code_that_has_no_provisioner() {
        let text = "resource \"aws_instance\" \"a\" {\n  connection {\n    user = \"admin\"\n  }\n}";
        crate::rules::testing::newer(PASS, text).unchanged();
    }

    #[test]
    fn adds_a_connection_after_the_provisioners_of_a_json_file() {
        let provisioners = r#""provisioner": [{"file": {"source": "a"}}, {"remote-exec": {"script": "a"}}]"#;
        let file =
            format!("--- main.tf.json\n{{\"resource\": {{\"digitalocean_droplet\": {{\"a\": {{{provisioners}}}}}}}}}");
        old(PASS, &file).rewrites("}}]", r#"}}], "connection": {"host": "${self.ipv4_address}"}"#);
    }
}
