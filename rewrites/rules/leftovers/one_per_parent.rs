//! Reports several instances of a resource of which its parent can have only one.

use crate::analysis::Basis;
use crate::rules::prelude::*;
use crate::schema::facts;
use rustc_hash::FxHashMap;

pub(crate) const PASS: Pass = Pass {
    name: "one-per-parent",
    scope: Scope::Tidying,
    run,
    explanation: "Reports several instances of a resource of which its parent can have only one.

A bucket has one policy and one replication configuration. With `count`, `for_each` or two resources for
the same parent, the instances overwrite each other on every apply. Where the resource has a block that
may be repeated, the finding shows the single resource to write instead.",
    example: r#"
variable "targets" {
  type = list(string)
}

resource "aws_s3_bucket_replication_configuration" "copies" {
  count  = length(var.targets)
  bucket = "ledger"

  rule {
    destination {
      bucket = var.targets[count.index]
    }
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let mut single: FxHashMap<(&str, Vec<Option<String>>), Address<'_>> = FxHashMap::default();
    for resource in cx.module.blocks(BlockKind::Resource) {
        let Some(address @ Address::Resource(kind, _)) = Address::declared_by(resource) else { continue };
        let Some(names) =
            facts::parent_arguments(kind).filter(|_| cx.module.declaration(address) == Some(resource.node()))
        else {
            continue;
        };
        let parent = || names.iter().chain(&["provider", "region"]).map(|name| resource.argument(name));
        if parent().flatten().any(varies) {
            continue;
        }
        let advice = match facts::repeatable_block(kind) {
            Some(block) => format!("write one resource with a `{block}` block for each"),
            None => "merge them into one resource".to_owned(),
        };
        let limit = format!("each `{}` can have only one {kind}", names[0]);
        match resource.item("count").or(resource.item("for_each")) {
            Some(repetition) if may_be_several(cx, repetition) => {
                let message = format!("{limit}, so these overwrite each other; {advice}");
                let suggestion = facts::repeatable_block(kind).map(|block| merged(resource, repetition, block));
                cx.propose(Report::new(AnyDialect, resource, message).suggesting(suggestion));
            }
            Some(_) => {}
            None => {
                if let Some(other) = single.insert((kind, parent().map(|value| value.map(identity)).collect()), address)
                {
                    cx.propose(Report::new(
                        AnyDialect,
                        resource,
                        format!("{limit}, so this and {other} overwrite each other; {advice}"),
                    ));
                }
            }
        }
    }
}

/// What stands for the parent. `aws_s3_bucket.logs.id` and `aws_s3_bucket.logs.bucket` both give `aws_s3_bucket.logs`.
fn identity(parent: Node<'_>) -> String {
    let named = Reference::new(parent.unwrapped()).filter(|reference| reference.address.resource_type().is_some());
    match named.and_then(Reference::attribute) {
        Some(name) if matches!(name.name(), "id" | "bucket" | "name") && name.end() == parent.end() => {
            parent.tree.slice(Span::new(parent.start(), name.start())).to_owned()
        }
        _ => parent.text().to_owned(),
    }
}

fn varies(node: Node<'_>) -> bool {
    node.descendants().filter_map(Node::as_traversal).any(|inner| matches!(inner.root_name(), Some("count" | "each")))
}

/// Whether a `count` or a `for_each` can make more than one instance. `count = var.on ? 1 : 0` cannot.
fn may_be_several<'a>(cx: &Context<'_, 'a>, repetition: Node<'a>) -> bool {
    let is_used = repetition.top_level().items().any(varies);
    let value = repetition.value().unwrapped();
    // A length has no upper limit, whatever the lists in the tree hold.
    let bounds = cx.analysis.bounds(value);
    let is_open = bounds.basis == Basis::Certain && bounds.certain().1 > 1.0;
    match (repetition.name(), cx.analysis.range(value)) {
        ("count", Some((low, high))) => low > 1.0 || ((high > 1.0 || is_open) && is_used),
        ("count", None) => is_used,
        _ => {
            is_used
                && !value.descendants().any(|node| {
                    node.is(Kind::Conditional)
                        && node.children().any(|branch| branch.is(Kind::Tuple) && branch.children().len() == 1)
                })
        }
    }
}

/// The resource without its repetition, and with a `dynamic` block that takes it over.
fn merged(resource: Block<'_>, repetition: Node<'_>, block: &str) -> String {
    let source = repetition.value().text();
    let collection = if repetition.name() == "count" { format!("range({source})") } else { source.to_owned() };
    let mut text = format!("{} {{\n", resource.tree.text[resource.start()..resource.body().start()].trim_end());
    for item in resource.items().filter(|item| *item != repetition) {
        if item.name() == block && item.is(Kind::Block) {
            let body = item
                .value()
                .text()
                .replace("count.index", &format!("{block}.key"))
                .replace("each.", &format!("{block}."));
            text += &format!(
                "\n  dynamic \"{block}\" {{\n    for_each = {collection}\n    content {}\n  }}\n",
                body.replace('\n', "\n  ")
            );
        } else {
            let remark = if varies(item) { " # choose one value for all" } else { "" };
            text += &format!("  {}{remark}\n", item.text());
        }
    }
    text + "}"
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::MemoryFiles;
    use crate::rules::testing::newer;

    fn policy(name: &str, arguments: &[&str]) -> String {
        format!("resource \"aws_s3_bucket_policy\" \"{name}\" {{\n  {}\n}}\n", arguments.join("\n  "))
    }

    const LEDGER: &str = "bucket = \"ledger\"";

    #[test]
    fn accepts_a_type_of_which_a_parent_can_have_many() {
        newer(PASS, &policy("a", &["count = 2", LEDGER]).replace("policy", "object")).unchanged();
    }

    #[test]
    fn accepts_instances_that_each_have_their_own_parent() {
        newer(PASS, &policy("a", &["count = 2", "bucket = \"ledger-${count.index}\""])).unchanged();
    }

    #[test]
    fn accepts_a_count_that_is_a_switch() {
        newer(PASS, &policy("a", &["count = var.on ? 1 : 0", LEDGER, "policy = var.all[count.index]"])).unchanged();
        newer(PASS, &policy("a", &["count = var.on", LEDGER])).unchanged();
    }

    #[test]
    fn accepts_a_for_each_that_is_a_switch() {
        newer(PASS, &policy("a", &["for_each = toset(var.on ? [\"a\"] : [])", LEDGER, "policy = each.key"]))
            .unchanged();
    }

    #[test]
    fn accepts_two_resources_for_two_parents_or_two_providers() {
        newer(PASS, &(policy("a", &[LEDGER]) + &policy("b", &["bucket = \"audit\""]))).unchanged();
        newer(PASS, &(policy("a", &[LEDGER]) + &policy("b", &[LEDGER, "provider = aws.west"]))).unchanged();
    }

    #[test]
    fn accepts_an_override_of_the_one_resource() {
        newer(PASS, &format!("{0}--- override.tf\n{0}", policy("a", &[LEDGER]))).unchanged();
    }

    #[test]
    fn reports_several_instances_for_one_parent() {
        newer(PASS, &policy("a", &["count = 2", LEDGER])).reports("merge them");
        newer(PASS, &policy("a", &["for_each = var.all", LEDGER, "policy = each.value"])).reports("merge them");
    }

    #[test]
    fn reports_two_resources_that_name_one_parent_in_two_ways() {
        let text = policy("a", &["bucket = aws_s3_bucket.b.id"]) + &policy("b", &["bucket = aws_s3_bucket.b.bucket"]);
        newer(PASS, &text).reports("aws_s3_bucket_policy.a");
    }

    #[test]
    fn suggests_a_dynamic_block_in_place_of_the_count() {
        let files = MemoryFiles::from_iter([("/main.tf", PASS.example)]);
        let findings = crate::migrate(&files, &crate::group(&files, &["/".into()])[0], &Default::default()).findings;
        let suggestion = findings.iter().find_map(|finding| finding.suggestion.as_deref()).unwrap();
        assert!(suggestion.contains("dynamic \"rule\" {\n    for_each = range(length(var.targets))"), "{suggestion}");
        assert!(suggestion.contains("var.targets[rule.key]") && !suggestion.contains("count"), "{suggestion}");
    }
}
