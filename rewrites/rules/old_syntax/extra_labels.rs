//! Rewrites labels that only 0.11 accepted, and removes the `atlas` block.

use crate::rules::prelude::*;
use crate::rules::shared::literals::labels_as_keys;

pub(crate) const PASS: Pass = Pass {
    name: "extra-labels",
    scope: Scope::Syntax,
    run,
    explanation: "Rewrites labels that only 0.11 accepted, and removes the `atlas` block.

A label on a map was one more key. A second label on an `output` or a `provider` was ignored. A provider
labelled `NAME.ALIAS` acted as an alias. `atlas` configured `terraform push`, which is gone.",
    example: r#"
provider "aws.backup" {
  region = "eu-north-1"
}

variable "sizes" {
  default "small" {
    cpu = "1"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for block in cx.nodes_with_values(|kind| kind == Kind::Block).filter_map(Node::as_block) {
        if block.is_top_level() && !cx.model.is_in_values_file(block) {
            top_level(cx, block);
        } else if block.first_label().is_some() && is_map(cx, block) {
            cx.propose(Fix::new(AnyDialect, block, [labels_as_keys(block, "\n")]));
        }
    }
}

fn top_level<'a>(cx: &Context<'_, 'a>, block: Block<'a>) {
    if block.name() == "atlas" && !cx.model.file_of(block).is_json {
        return cx.propose(Fix::new(AnyDialect, block, [Edit::remove(block)]));
    }
    let Some(label) =
        block.labels().next().filter(|_| matches!(block.block_kind(), BlockKind::Output | BlockKind::Provider))
    else {
        return;
    };
    if let Some(last) = block.labels().skip(1).next_back() {
        cx.propose(Fix::new(AnyDialect, block, [Edit::delete(block.tree, Span::new(label.end(), last.end()))]));
    }
    if let Some((name, alias)) = label.name().split_once('.').filter(|_| block.block_kind() == BlockKind::Provider) {
        let argument =
            block.item("alias").is_none().then(|| Edit::prepend_item(block.value(), format!("alias = \"{alias}\"")));
        cx.propose(Fix::new(
            AnyDialect,
            block,
            argument.into_iter().chain([Edit::replace(label, format!("\"{name}\""))]),
        ));
    }
}

fn is_map<'a>(cx: &Context<'_, 'a>, block: Block<'a>) -> bool {
    let in_map = |item: Node<'a>| {
        let holds_values = matches!(item.owner_kind(), Some(BlockKind::Locals | BlockKind::Module));
        item.is_item()
            && (holds_values
                || item.is(Kind::Attribute)
                || cx.analysis.member(item).is_some_and(|member| !member.takes_blocks()))
    };
    cx.model.is_in_values_file(block) || (block.block_kind() != BlockKind::Dynamic && block.ancestors().any(in_map))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    #[test]
    fn keeps_the_labels_that_a_block_needs() {
        old(PASS, "resource \"null_resource\" \"a\" {\n  provisioner \"local-exec\" {}\n}\n").unchanged();
        old(PASS, "terraform {\n  required_version = \">= 0.12\"\n  backend \"local\" {}\n}\n").unchanged();
    }

    #[test]
    fn keeps_the_label_of_a_dynamic_block() {
        newer(PASS, "resource \"aws_instance\" \"a\" {\n  dynamic \"tags\" {\n    for_each = []\n  }\n}\n").unchanged();
    }

    #[test]
    fn makes_a_key_of_a_label_on_a_map() {
        old(PASS, "locals {\n  sizes \"small\" {\n    cpu = \"1\"\n  }\n}\n")
            .gives("locals {\n  sizes = {\n    \"small\" = {\n      cpu = \"1\"\n    }\n  }\n}\n");
    }

    #[test]
    fn drops_the_second_label_of_an_output() {
        old(PASS, r#"output "id" "spare" { value = "1" }"#).rewrites(r#" "spare""#, "");
    }

    #[test]
    fn makes_an_alias_of_a_dotted_provider_label() {
        old(PASS, "provider \"aws.backup\" {\n  token = \"a\"\n}\n")
            .gives("provider \"aws\" {\n  alias = \"backup\"\n  token = \"a\"\n}\n");
    }

    #[test]
    fn adds_no_second_alias() {
        old(PASS, "provider \"aws.backup\" {\n  alias = \"backup\"\n}\n").rewrites("aws.backup", "aws");
    }

    #[test]
    fn removes_the_atlas_block() {
        old(PASS, "atlas {\n  name = \"acme/web\"\n}\n\nvariable \"a\" {}\n").gives("variable \"a\" {}\n");
    }
}
