//! Keeps, or reports, the two oddities of reading a resource's map attribute in 0.11.

use super::prelude::*;
use crate::module::Step;

pub(super) const PASS: Pass = Pass {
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
    for reference in cx
        .nodes(Kind::Traversal)
        .filter_map(Reference::new)
        .filter(|reference| reference.address.resource_type().is_some())
    {
        let Some(access) = cx.access(reference.node).filter(|access| access.ty.is_map()) else { continue };
        let is_splat = reference.selector().is_some_and(|step| step.is(Kind::Splat));
        let whole = cx.value_after(access.step);
        let map = if is_splat { whole.item() } else { whole };
        match cx.map_key(reference.node) {
            Some(key) if is_splat && cx.era(reference.node) == Era::Old => {
                let is_configured = !map.other_entry().is_nothing()
                    && cx.module.argument(reference.address, access.member.name).is_some();
                let entry = map.entries().iter().find(|entry| *entry.key == key.name);
                if entry.map_or(is_configured, |entry| !entry.always) {
                    skip_missing(cx, reference, access.step, &key.name, key.span);
                }
            }
            Some(_) => {}
            None => report_bool_words(cx, reference.node, access.step, &map),
        }
    }
}

fn skip_missing<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, map: Node<'a>, key: &str, key_span: Span) {
    let (node, address) = (reference.node, reference.address);
    let path = &node.tree.text[node.child(reference.length).end()..map.end()];
    let instances = if cx.module.is_counted(address) { address.to_string() } else { format!("[{address}]") };
    let (step, quoted) = (strings::key_step(key), strings::quote(key));
    let filtered = format!("[for item in {instances} : item{path}{step} if contains(keys(item{path}), {quoted})]");
    cx.fix(node, [Edit::span(node.tree, Span::new(node.start(), key_span.end), filtered)]);
}

fn report_bool_words<'a>(cx: &Context<'_, 'a>, traversal: Node<'a>, map_step: Node<'a>, map: &Value) {
    let shown = Uses::TEXT | Uses::LEAVES;
    let lookup =
        traversal.wrapped().parent().filter(|call| call.is_call("lookup") && call.child(1).unwrapped() == traversal);
    let differs = match traversal.get(map_step.position() + 1).map(|_| traversal).or(lookup) {
        Some(entry) => {
            let key = lookup.map_or(entry.value().get(0), |call| call.get(2)).and_then(Node::literal);
            map.entry(key.as_deref()).has(Traits::BOOL_WORD) && cx.uses(entry, &[]).intersects(shown)
        }
        None => map.entry(None).has(Traits::BOOL_WORD) && cx.uses(traversal, &[Step::Key(None)]).intersects(shown),
    };
    if differs {
        let message = "0.11 turned \"true\" and \"false\" in this map into 1 and 0 when it was read whole, and later releases do not; \
                       where the old text matters, follow the entry with `? 1 : 0`";
        cx.report(traversal, message);
    }
}
