//! Rewrites a splat over a resource type as a `concat()` over every resource of that type.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "type-splats",
    scope: Scope::Any,
    run,
    explanation: "Rewrites a splat over a resource type as a `concat()` over every resource of that type.

`aws_instance.*.private_ip` and `length(aws_instance.*.*)` were never valid. They become a list over the
module's resources of that type, counted or not, in declaration order. A list that is used more than once
is named in a local.",
    example: r#"
resource "aws_instance" "queue" {
  count = 3
}

resource "aws_instance" "gate" {}

output "addresses" {
  value = aws_instance.*.private_ip
}
"#,
};

/// One use of `TYPE.*`.
struct Splat<'a> {
    node: Traversal<'a>,
    /// The steps applied to each instance. Empty for the instances themselves.
    steps: &'a str,
    end: usize,
    resources: Vec<Address<'a>>,
}

fn run(cx: &Context<'_, '_>) {
    let mut splats: Vec<Splat<'_>> = cx.all::<Traversal>().filter_map(|node| splat(cx, node)).collect();
    // `length(aws_instance.*.*)` can count the list that `aws_instance.*.id` needs anyway, so one local serves both.
    for position in 0..splats.len() {
        let this = &splats[position];
        let is_counted =
            this.steps.is_empty() && this.node.wrapped().parent().is_some_and(|call| call.is_call("length"));
        if let Some(other) =
            splats.iter().find(|other| is_counted && other.resources == this.resources && !other.steps.is_empty())
        {
            splats[position].steps = other.steps;
        }
    }
    let mut names: Vec<String> = Vec::new();
    while let Some(first) = splats.first() {
        let key = (first.steps, first.resources.clone());
        let (same, rest): (Vec<_>, Vec<_>) =
            splats.into_iter().partition(|splat| splat.steps == key.0 && splat.resources == key.1);
        splats = rest;
        rewrite(cx, &same, &mut names);
    }
}

fn splat<'a>(cx: &Context<'_, 'a>, node: Traversal<'a>) -> Option<Splat<'a>> {
    let (mode, kind, star) = match node.root_name()? {
        "data" => (BlockKind::Data, node.first_step()?.dotted_name()?, node.first_step()?.next()?),
        kind => (BlockKind::Resource, kind, node.first_step()?),
    };
    if !star.is_splat() || !kind.contains('_') {
        return None;
    }
    // A resource that listed itself would be a cycle.
    let blocks =
        cx.module.blocks(mode).filter(|block| block.first_label() == Some(kind) && block.node() != node.top_level());
    let declared = blocks.filter_map(|block| {
        Address::declared_by(block).filter(|address| cx.module.declaration(*address) == Some(block.node()))
    });
    let resources: Vec<Address<'a>> = declared.collect();
    let last = star.following().take_while(|step| !step.is_index()).last().unwrap_or(star);
    // In `aws_instance.*.*.id` the second star stands for the instances of each resource, which are listed anyway.
    let star = star.next().filter(|step| step.is_splat()).unwrap_or(star);
    let steps = if last.is_splat() { "" } else { &node.tree.text[star.end()..last.end()] };
    (!resources.is_empty() && !node.is_bound(kind)).then_some(Splat { node, steps, end: last.end(), resources })
}

fn rewrite<'a>(cx: &Context<'_, 'a>, uses: &[Splat<'a>], names: &mut Vec<String>) {
    let Splat { node, steps, resources, .. } = &uses[0];
    let lists =
        resources.iter().map(|&address| match (cx.module.is_counted(address), cx.module.has_instances(address)) {
            (true, _) if steps.is_empty() => address.to_string(),
            (true, _) => format!("{address}[*]{steps}"),
            (_, true) if steps.is_empty() => format!("values({address})"),
            (_, true) => format!("values({address})[*]{steps}"),
            _ => format!("[{address}{steps}]"),
        });
    let lists: Vec<String> = lists.collect();
    let replace =
        |splat: &Splat<'a>, text: String| Edit::span(splat.node.tree, Span::new(splat.node.start(), splat.end), text);
    if uses.len() == 1 || cx.model.file_of(*node).is_json {
        return cx.propose(Fix::new(
            AnyDialect,
            *node,
            uses.iter().map(|splat| replace(splat, format!("concat({})", lists.join(", ")))),
        ));
    }
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let wanted =
        format!("{}{}s", resources[0].resource_type().unwrap_or_default(), steps.replace(|c| !is_in_name(c), "_"));
    let name = cx.module.free_local_name(&wanted, |name| names.iter().any(|taken| taken == name));
    let local = format!("locals {{\n{name} = concat(\n{},\n)\n}}\n\n", lists.join(",\n"));
    let block = node.top_level();
    let above =
        block.comments().0.last().filter(|comment| comment.end + 1 == block.start()).and(block.comments().0.first());
    let declaration = Edit::insert(node.tree, above.map_or(block.start(), |comment| comment.start), local);
    cx.propose(Fix::new(
        AnyDialect,
        *node,
        uses.iter().map(|splat| replace(splat, format!("local.{name}"))).chain([declaration]),
    ));
    names.push(name);
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::newer;

    fn module(expression: &str) -> String {
        format!(
            "resource \"aws_instance\" \"queue\" {{ count = 3 }}\nresource \"aws_instance\" \"gate\" {{}}\n\n\
             output \"a\" {{ value = {expression} }}"
        )
    }

    #[test]
    fn keeps_a_splat_over_one_resource() {
        newer(PASS, &module("aws_instance.queue.*.id")).unchanged();
    }

    #[test]
    fn keeps_a_type_that_the_module_has_no_resource_of() {
        newer(PASS, &module("aws_vpc.*.id")).unchanged();
        newer(PASS, &module("data.aws_instance.*.id")).unchanged();
    }

    #[test]
    fn keeps_a_name_that_a_for_expression_binds() {
        newer(PASS, &module("[for aws_instance in var.groups : aws_instance.*.id]")).unchanged();
    }

    #[test]
    fn lists_counted_and_single_resources_in_declaration_order() {
        newer(PASS, &module("aws_instance.*.id"))
            .rewrites("aws_instance.*.id", "concat(aws_instance.queue[*].id, [aws_instance.gate.id])");
    }

    #[test]
    fn takes_the_values_of_a_resource_with_for_each() {
        newer(PASS, "data \"aws_ami\" \"all\" { for_each = var.names }\noutput \"a\" { value = data.aws_ami.*.id[0] }")
            .rewrites("data.aws_ami.*.id", "concat(values(data.aws_ami.all)[*].id)");
    }

    #[test]
    fn leaves_out_the_resource_that_holds_the_splat() {
        newer(
            PASS,
            "resource \"aws_instance\" \"a\" {}\nresource \"aws_instance\" \"b\" { ami = aws_instance.*.ami[0] }",
        )
        .rewrites("aws_instance.*.ami", "concat([aws_instance.a.ami])");
    }

    #[test]
    fn names_a_list_that_is_read_and_counted_in_one_local() {
        let local = "locals {\n  aws_instance_ids = concat(\n    aws_instance.queue[*].id,\n    [aws_instance.gate.id],\n  )\n}";
        newer(PASS, &module("[aws_instance.*.id, length(aws_instance.*.*)]")).rewrites_each(&[
            ("aws_instance.*.id", "local.aws_instance_ids"),
            ("aws_instance.*.*", "local.aws_instance_ids"),
            ("output", &format!("{local}\n\noutput")),
        ]);
    }
}
