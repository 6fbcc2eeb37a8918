//! Rewrites labels that only 0.11 accepted, and removes the `atlas` block.

use super::prelude::*;
use super::shared::literals::labels_as_keys;

pub(super) const PASS: Pass = Pass {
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
    for block in cx.nodes_with_values(|kind| kind == Kind::Block) {
        if block.is_top_level() && !cx.is_in_values_file(block) {
            top_level(cx, block);
        } else if block.label(0).is_some() && is_map(cx, block) {
            cx.fix(block, [labels_as_keys(block, "\n")]);
        }
    }
}

fn top_level<'a>(cx: &Context<'_, 'a>, block: Node<'a>) {
    if block.name() == "atlas" && !cx.file(block).is_json {
        return cx.fix(block, [Edit::remove(block)]);
    }
    let Some(label) = block.labels().next().filter(|_| matches!(block.name(), "output" | "provider")) else { return };
    if let Some(last) = block.labels().skip(1).last() {
        cx.fix(block, [Edit::delete(block.tree, Span::new(label.end(), last.end()))]);
    }
    if let Some((name, alias)) = label.name().split_once('.').filter(|_| block.name() == "provider") {
        let argument =
            block.item("alias").is_none().then(|| Edit::prepend_item(block.value(), format!("alias = \"{alias}\"")));
        cx.fix(block, argument.into_iter().chain([Edit::replace(label, format!("\"{name}\""))]));
    }
}

fn is_map<'a>(cx: &Context<'_, 'a>, block: Node<'a>) -> bool {
    let in_map = |item: Node<'a>| {
        let holds_values =
            item.owner().is_some_and(|owner| owner.is_top_level() && matches!(owner.name(), "locals" | "module"));
        item.is_item()
            && (holds_values
                || item.is(Kind::Attribute)
                || cx.member(item).is_some_and(|member| !member.takes_blocks()))
    };
    cx.is_in_values_file(block) || (block.name() != "dynamic" && block.ancestors().any(in_map))
}
