//! Keeps the value of heredocs whose indentation or end 0.11 read differently.

use crate::legacy::respelled;
use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::syntax::Tree;

pub(crate) const PASS: Pass = Pass {
    name: "heredocs",
    scope: Scope::Syntax,
    run,
    explanation: r#"Keeps the value of heredocs whose indentation or end 0.11 read differently.

`<<-` removed the indentation of the closing marker, and none if any line lacked it; it now removes
that of the least indented line. What stood before the closing marker was part of the value, which
`${""~}` keeps by dropping the line break after it. 0.11 also turned CRLF into LF, so a file that git
checks out with CRLF gets a finding. An AWS policy is left
alone, since the provider ignores its whitespace, and so is the description of a variable or an output.

In a module that shows signs of both releases, the heredoc stays as it is and gets a finding."#,
    example: r#"
output "config" {
  value = <<-EOT
    server:
      port: 80
  EOT
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for heredoc in cx.nodes_with_values(|kind| kind == Kind::Heredoc).filter(|heredoc| cx.era(*heredoc) != Era::New) {
        let edits = repairs(heredoc);
        if heredoc.is_legacy_string() || cx.era(heredoc) == Era::Old {
            cx.propose(Fix { applies: AnyDialect, origin: heredoc, alteration: Alteration::LineFeeds(bodies) });
        }
        if heredoc.is_legacy_string() {
            cx.propose(Fix::new(AnyDialect, heredoc, edits));
        } else if !edits.is_empty() && !respelled::is_marked(heredoc.tree) {
            let message = "0.11 kept other whitespace in this heredoc; if 0.11 wrote the state, check that the plan keeps its value";
            cx.propose(Report::new(AnyDialect, heredoc, message));
        }
    }
    for file in &cx.module.files {
        let mut heredocs = file.root.tree.nodes(cx.module.id, |kind| kind == Kind::Heredoc);
        let first = heredocs.find(|heredoc| cx.era(*heredoc) == Era::Old && !ignores_whitespace(*heredoc));
        if let Some(heredoc) = first.filter(|_| cx.files().is_checked_out_with_crlf(file.path)) {
            let message = "git checks this file out with CRLF, which 0.11 read as LF and which a heredoc now keeps; put \
                           `*.tf text eol=lf` and `*.tfvars text eol=lf` in .gitattributes";
            cx.propose(Report::new(OldMeaning, heredoc, message).with_id("crlf-checkout"));
        }
    }
}

/// The lines of every heredoc, whose CRLF 0.11 read as LF.
fn bodies(tree: &Tree) -> Vec<Span> {
    let heredocs = tree.nodes(0, |kind| kind == Kind::Heredoc);
    heredocs.filter_map(|heredoc| Some(Span::new(heredoc.children().next()?.start(), heredoc.end()))).collect()
}

fn repairs(heredoc: Node<'_>) -> Vec<Edit> {
    let (tree, text) = (heredoc.tree, heredoc.text());
    let (opener, body) = text.split_once('\n').unwrap_or_default();
    let (flush, marker) = (opener.starts_with("<<-"), opener.trim_start_matches(['<', '-']));
    let last_line = body.rsplit('\n').next().unwrap_or(body);
    let tail = &last_line[..last_line.len() - marker.len()];
    let (tail_start, marker_start) = (heredoc.end() - last_line.len(), heredoc.end() - marker.len());
    let is_indented = flush && body.split('\n').all(|line| line.starts_with(tail));
    // What 0.11 kept of the text before the closing marker.
    let kept = match (flush, is_indented) {
        (true, true) => "",
        (true, false) => tail[..tail.floor_char_boundary(tail.len() - 1)].trim_end_matches([' ', '\t']),
        (false, _) => tail,
    };
    let is_marker_alone = tail.trim().is_empty();
    let is_marker_sound = strings::is_identifier(marker)
        && body.lines().filter(|line| line.trim() == marker).count() <= usize::from(is_marker_alone);
    if is_marker_alone && is_marker_sound && (ignores_whitespace(heredoc) || (!flush && is_command(heredoc))) {
        return Vec::new();
    }

    let old_margin = if is_indented { tail.len() } else { 0 };
    let lines = || strings::heredoc_lines(heredoc).filter(|&(start, _)| start < tail_start);
    let indentation = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let new_margin = lines().filter(|(_, line)| !strings::is_blank_line(line)).map(|(_, line)| indentation(line)).min();
    let stays_flush = flush && kept.is_empty() && new_margin.is_none_or(|margin| margin == old_margin);
    // HCL2 leaves lines of spaces as they are.
    let unindented = lines().filter(|(_, line)| old_margin > 0 && (!stays_flush || strings::is_blank_line(line)));
    let mut edits: Vec<Edit> =
        unindented.map(|(start, _)| Edit::delete(tree, Span::new(start, start + old_margin))).collect();

    let fresh =
        || (1..).map(|count| format!("EOT{}", "_".repeat(count - 1))).find(|name| !body.contains(name.as_str()));
    let new_marker = if is_marker_sound { marker.to_owned() } else { fresh().unwrap_or_default() };
    if flush != stays_flush || !is_marker_sound {
        let dash = if stays_flush { "-" } else { "" };
        edits.push(Edit::span(
            tree,
            Span::new(heredoc.start(), heredoc.start() + opener.len()),
            format!("<<{dash}{new_marker}"),
        ));
    }
    if !kept.is_empty() || !is_marker_alone || flush != stays_flush || !is_marker_sound {
        let ending = if kept.is_empty() { "" } else { "${\"\"~}\n" };
        let from = if stays_flush && is_marker_alone { marker_start } else { tail_start + kept.len() };
        let closer = Edit::span(tree, Span::new(from, heredoc.end()), format!("{ending}{new_marker}"));
        edits.push(Edit { lays_out: false, ..closer });
    }
    edits
}

/// Whether a provisioner runs the heredoc. No plan shows a command, and the spaces after its last line do nothing.
fn is_command(heredoc: Node<'_>) -> bool {
    let item = heredoc.ancestors().skip(1).find(|outer| !outer.is(Kind::Tuple)).filter(|item| item.is(Kind::Attribute));
    item.is_some_and(|item| {
        matches!(item.name(), "command" | "inline")
            && item.owner().map(Node::block_kind) == Some(BlockKind::Provisioner)
    })
}

/// Whether the heredoc's whitespace reaches no plan: in a description, or in what the AWS provider compares as JSON.
fn ignores_whitespace(heredoc: Node<'_>) -> bool {
    let Some(item) = heredoc.parent().filter(|item| item.is(Kind::Attribute)) else { return false };
    if item.is_named("description") && matches!(item.owner_kind(), Some(BlockKind::Variable | BlockKind::Output)) {
        return true;
    }
    let Some(Address::Resource(kind, _)) = item.owner().and_then(Address::declared_by) else { return false };
    match item.name() {
        "policy" | "assume_role_policy" => {
            matches!(kind, "aws_iam_policy" | "aws_iam_role" | "aws_iam_role_policy" | "aws_iam_user_policy")
                || matches!(
                    kind,
                    "aws_kms_key" | "aws_s3_bucket" | "aws_s3_bucket_policy" | "aws_sns_topic" | "aws_sns_topic_policy"
                )
                || matches!(kind, "aws_sqs_queue" | "aws_sqs_queue_policy")
        }
        "container_definitions" => kind == "aws_ecs_task_definition",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{detected, newer, old};

    fn output(heredoc: &str) -> String {
        format!("output \"a\" {{\n  value = {heredoc}\n}}\n")
    }

    #[test]
    fn keeps_heredocs_that_every_release_reads_alike() {
        old(PASS, &output("<<EOT\n  text\nEOT")).unchanged();
        old(PASS, &output("<<-EOT\n  top\n    nested\n  EOT")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &output("<<-EOT\n    text\n  EOT")).unchanged();
    }

    #[test]
    fn keeps_a_policy_whose_whitespace_aws_ignores() {
        old(PASS, "resource \"aws_iam_policy\" \"a\" {\n  policy = <<EOT\n  {}\n  EOT\n}\n").unchanged();
    }

    #[test]
    fn keeps_a_description_unless_it_reaches_a_plan() {
        let described = |block: &str| format!("{block} {{\n  description = <<EOT\n  Zones\n  EOT\n}}\n");
        old(PASS, &described("variable \"a\"")).unchanged();
        old(PASS, &described("output \"a\"")).unchanged();
        old(PASS, &described("resource \"aws_kms_key\" \"a\"")).rewrites("  EOT", "  ${\"\"~}\nEOT");
    }

    #[test]
    fn keeps_the_indentation_beyond_that_of_the_marker() {
        old(PASS, &output("<<-EOT\n    text\n  EOT")).gives(&output("<<EOT\n  text\nEOT"));
    }

    #[test]
    fn keeps_all_indentation_if_a_line_lacks_that_of_the_marker() {
        old(PASS, &output("<<-EOT\n  one\n\n  two\n  EOT")).gives(&output("<<EOT\n  one\n\n  two\nEOT"));
    }

    #[test]
    fn keeps_the_spaces_before_the_closing_marker() {
        old(PASS, &output("<<EOT\ntext\n  EOT")).gives(&output("<<EOT\ntext\n  ${\"\"~}\nEOT"));
    }

    #[test]
    fn renames_a_marker_that_starts_with_a_digit() {
        old(PASS, &output("<<1ST\ntext\n1ST")).rewrites("1ST", "EOT");
    }

    #[test]
    fn reports_a_heredoc_in_a_module_with_signs_of_both_releases() {
        let both = "locals {\n  old = \"${var.a}\"\n  new = var.a\n}\n";
        detected(PASS, &(output("<<-EOT\n    text\n  EOT") + both)).reports("whitespace");
    }

    #[test]
    fn keeps_a_command_whose_only_difference_is_spaces_after_its_last_line() {
        let provisioner = |kind: &str, name: &str| {
            format!(
                "resource \"null_resource\" \"a\" {{\n  provisioner \"{kind}\" {{\n    {name} = <<EOT\nls\n  EOT\n  }}\n}}\n"
            )
        };
        old(PASS, &provisioner("local-exec", "command")).unchanged();
        old(PASS, &provisioner("file", "content")).rewrites("  EOT", "  ${\"\"~}\nEOT");
    }
}
