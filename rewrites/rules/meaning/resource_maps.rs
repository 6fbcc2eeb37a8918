//! Keeps, or reports, the two oddities of reading a resource's map attribute in 0.11.

use crate::analysis::Within;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "resource-maps",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps, or reports, the two oddities of reading a resource's map attribute in 0.11.

A splat skipped the instances whose map lacks the key, where it now fails. Reading the map whole, as
`lookup` and `["key"]` do, turned `"true"` into `1`; that gets a finding."#,
    example: r#"
variable "roles" {
  type = "list"
}

resource "null_resource" "db" {
  count    = 2
  triggers = "${map(var.roles[count.index], "db")}"
}

output "replicas" {
  value = "${null_resource.db.*.triggers.replica}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for reference in
        cx.all::<Traversal>().filter_map(Reference::new).filter(|reference| reference.address.resource_type().is_some())
    {
        let Some(read) = cx.analysis.member_read(reference.traversal).filter(|read| read.ty.is_map()) else {
            continue;
        };
        let is_splat = reference.is_splat();
        let whole = cx.analysis.value_after(read.step);
        let map = if is_splat { whole.item() } else { whole };
        match cx.analysis.map_key(reference.traversal) {
            Some(key) if is_splat && cx.era(reference.traversal) == Era::Old => {
                let is_configured = !map.other_entry().is_nothing()
                    && cx.module.argument(reference.address, read.member.name).is_some();
                let entry = map.entries().iter().find(|entry| *entry.key == key.name);
                if entry.map_or(is_configured, |entry| !entry.always) {
                    skip_missing(cx, reference, read.step, &key.name, key.span);
                }
            }
            Some(_) => {}
            None => report_bool_words(cx, reference.traversal, read.step, &map),
        }
    }
}

fn skip_missing<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, map: Step<'a>, key: &str, key_span: Span) {
    let (node, address) = (reference.traversal, reference.address);
    let path = &node.tree.text[reference.selector().unwrap_or(reference.name_step()).end()..map.end()];
    let instances = if cx.module.is_counted(address) { address.to_string() } else { format!("[{address}]") };
    let (step, quoted) = (strings::key_step(key), strings::quote(key));
    let filtered = format!("[for item in {instances} : item{path}{step} if contains(keys(item{path}), {quoted})]");
    cx.propose(Fix::new(OldMeaning, node, [Edit::span(node.tree, Span::new(node.start(), key_span.end), filtered)]));
}

fn report_bool_words<'a>(cx: &Context<'_, 'a>, traversal: Traversal<'a>, map_step: Step<'a>, map: &Value) {
    let shown = Uses::TEXT | Uses::LEAVES;
    let lookup = traversal
        .passed_to()
        .filter(|(call, position)| call.is_named("lookup") && *position == 0)
        .map(|(call, _)| call);
    let differs = match map_step.next().map(|_| traversal.node()).or(lookup.map(Node::from)) {
        Some(entry) => {
            let key = match lookup {
                Some(call) => call.leading_arguments().map(|[_, key]| key),
                None => traversal.last_step().and_then(Step::index),
            };
            let key = key.and_then(Node::literal);
            map.entry(key.as_deref()).has(Traits::BOOL_WORD) && cx.uses(entry, &[]).intersects(shown)
        }
        None => map.entry(None).has(Traits::BOOL_WORD) && cx.uses(traversal, &[Within::Key(None)]).intersects(shown),
    };
    if differs {
        let message = "0.11 turned \"true\" and \"false\" in this map into 1 and 0 when it was read whole, and later releases do not; \
                       where the old text matters, follow the entry with `? 1 : 0`";
        cx.propose(Report::new(OldMeaning, traversal, message));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(triggers: &str, expression: &str) -> String {
        let declarations = format!(
            "variable \"m\" {{ type = \"map\" }}\nresource \"null_resource\" \"db\" {{\n  count    = 2\n  triggers = {triggers}\n}}"
        );
        with_output(&declarations, expression)
    }

    const FIXED: &str = r#"{ role = "db", managed = "true" }"#;

    #[test]
    fn keeps_a_splat_over_a_key_that_every_instance_has() {
        old(PASS, &module(FIXED, "null_resource.db.*.triggers.role")).unchanged();
    }

    #[test]
    fn keeps_a_dotted_key_which_0_11_read_as_it_was() {
        old(PASS, &module(FIXED, "null_resource.db.0.triggers.managed")).unchanged();
    }

    #[test]
    fn keeps_an_entry_that_is_no_bool() {
        old(PASS, &module(FIXED, r#"lookup(null_resource.db.0.triggers, "role")"#)).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_is_only_a_condition() {
        old(PASS, &module(FIXED, r#"null_resource.db.0.triggers["managed"] ? 2 : 3"#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module(r#""${var.m}""#, "null_resource.db.*.triggers.role")).unchanged();
    }

    #[test]
    fn skips_the_instances_that_lack_a_key() {
        old(PASS, &module(r#""${var.m}""#, "null_resource.db.*.triggers.role")).rewrites(
            "null_resource.db.*.triggers.role",
            r#"[for item in null_resource.db : item.triggers.role if contains(keys(item.triggers), "role")]"#,
        );
    }

    #[test]
    fn reports_a_bool_word_in_a_map_that_is_read_whole() {
        old(PASS, &module(FIXED, r#"lookup(null_resource.db.0.triggers, "managed")"#)).reports("1 and 0");
        old(PASS, &module(FIXED, "null_resource.db.0.triggers")).reports("1 and 0");
    }
}
