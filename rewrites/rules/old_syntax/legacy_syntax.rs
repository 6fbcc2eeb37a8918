//! Repairs the layout that only 0.11 accepted.

use crate::legacy::flaws::{self, Flaw};
use crate::rules::prelude::*;
use crate::rules::shared::literals::labels_as_keys;
use crate::syntax::line_end;

pub(crate) const PASS: Pass = Pass {
    name: "legacy-syntax",
    scope: Scope::Syntax,
    run,
    explanation: "Repairs the layout that only 0.11 accepted.

Arguments go one to a line, without commas or quotes around their names. A value or a brace joins the
line of its name. A block inside a map becomes an entry, and a key with dots gets quotes. An argument
whose name cannot be written at all, as in the trick of asserting with one, becomes a comment and gets a
finding. Such a check can be a variable's `validation` from 0.13 on, or a `precondition` from 1.2 on.",
    example: r#"
variable "zone" { "default" = "a", description = "Zone letter" }
"#,
};

fn run(cx: &Context<'_, '_>) {
    for file in &cx.module.files {
        let mut flaws = flaws::find(file.root, file.role.format());
        // `tags { "a/b" = 1 }` needs only its `=`: in a map, the quoted key is valid.
        let maps: Vec<Node<'_>> = flaws.iter().filter_map(|flaw| map_block(cx, flaw)).collect();
        flaws.retain(|flaw| map_block(cx, flaw).is_none());
        let mut seen = rustc_hash::FxHashSet::default();
        for block in maps.iter().filter(|block| seen.insert(**block)) {
            cx.propose(Fix::new(AnyDialect, *block, [Edit::insert(block.tree, block.value().start(), "= ")]));
        }
        for flaw in flaws {
            repair(cx, file.root, &flaw);
        }
    }
}

/// A nested block with a key that only a map can have.
fn map_block<'a>(cx: &Context<'_, 'a>, flaw: &Flaw<'a>) -> Option<Node<'a>> {
    let Flaw::InvalidName(item) = flaw else { return None };
    item.owner()
        .filter(|owner| !owner.is_top_level() && cx.analysis.member(*owner).is_none_or(|member| !member.takes_blocks()))
}

fn repair<'a>(cx: &Context<'_, 'a>, root: Node<'a>, flaw: &Flaw<'a>) {
    let tree = root.tree;
    let byte = |at| Span::new(at, at + 1);
    let edit = match *flaw {
        Flaw::Comma(at) | Flaw::StrayComma(at) => Edit::delete(tree, byte(at)),
        Flaw::SharedLine(at) => Edit::break_line(tree, at),
        Flaw::MissingComma(at) => Edit::insert(tree, at, ","),
        Flaw::Colon(at) => {
            Edit::span(tree, byte(at), if tree.text[..at].ends_with(' ') { "=" } else { " =" }).laid_out()
        }
        Flaw::HeredocAtEnd => Edit::insert(tree, tree.text.len(), "\n"),
        Flaw::Quoting(name) if name.is(Kind::Quoted) => Edit::replace(name, name.name()).laid_out(),
        Flaw::AmbiguousKey(key)
            if ["var.", "local.", "each."].iter().any(|root| key.text().starts_with(root))
                && !cx.dialect().is_old() =>
        {
            Edit::replace(key, code!["(", key, ")"]).laid_out()
        }
        Flaw::Quoting(name) | Flaw::AmbiguousKey(name) => Edit::replace(name, strings::quote(name.text())).laid_out(),
        Flaw::BlockAsValue(block)
            if let Some(block) = block.as_block().filter(|block| block.first_label().is_some()) =>
        {
            labels_as_keys(block, " ")
        }
        Flaw::BlockAsValue(block) => Edit::insert(tree, block.key().end(), " =").laid_out(),
        Flaw::SplitItem(item) => return cx.propose(Fix::new(AnyDialect, item, join_lines(item))),
        Flaw::InvalidName(item) => return comment_out(cx, item),
    };
    let around = std::iter::successors(Some(root), |node| node.child_reaching(edit.span.start));
    cx.propose(Fix::new(AnyDialect, around.filter(|node| node.is_item()).last().unwrap_or(root), [edit]));
}

/// Brings a value up to the line of its name. Comments that stood between the two go after a one-line value.
fn join_lines(item: Node<'_>) -> Vec<Edit> {
    let (tree, value) = (item.tree, item.value());
    let head = Span::new(item.key().end(), value.start());
    let labels = item.as_block().into_iter().flat_map(Block::labels).map(|label| code![" ", label]);
    let mut edits = vec![
        Edit::span(tree, head, code![Code::join(labels, ""), if item.is(Kind::Block) { " " } else { " = " }])
            .laid_out(),
    ];
    let comments = tree.comments_in(head);
    if tree.text[value.start()..line_end(&tree.text, value.start())].trim_end() == value.text() && !comments.is_empty()
    {
        edits.push(Edit::insert(
            tree,
            value.end(),
            Code::join(comments.iter().map(|comment| code![" ", *comment]), ""),
        ));
    }
    if value.is_multiline() {
        edits.push(Edit::replace(value, value).laid_out());
    }
    edits
}

fn comment_out<'a>(cx: &Context<'_, 'a>, item: Node<'a>) {
    let lines: Vec<String> = item.text().lines().map(|line| format!("# {}", line.trim_start())).collect();
    let ends_line = item.tree.text[item.end()..].starts_with('\n');
    let edit = Edit::replace(item, lines.join("\n") + if ends_line { "" } else { "\n" });
    cx.propose(Fix::new(AnyDialect, item, [Edit { drops_comments: true, ..edit }]));
    let message =
        "this argument's name is invalid, so it is now a comment; if it was an assertion, write a `validation` block";
    cx.propose(Report::new(AnyDialect, item.owner().unwrap_or(item), message));
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    #[test]
    fn keeps_a_block_with_one_argument_on_one_line() {
        old(PASS, r#"variable "zone" { default = "a" }"#).unchanged();
    }

    #[test]
    fn keeps_the_commas_and_quoted_keys_of_a_map() {
        old(PASS, r#"locals { sizes = { "small" = 1, large = 2 } }"#).unchanged();
    }

    #[test]
    fn puts_arguments_on_lines_of_their_own_without_commas_or_quotes() {
        old(PASS, r#"variable "zone" { "default" = "a", description = "Zone" }"#)
            .gives("variable \"zone\" {\n  default     = \"a\"\n  description = \"Zone\"\n}");
    }

    #[test]
    fn brings_a_brace_or_a_value_up_to_its_name() {
        old(PASS, "variable \"zone\"\n{\n  default =\n    \"a\"\n}\n")
            .gives("variable \"zone\" {\n  default = \"a\"\n}\n");
    }

    #[test]
    fn separates_the_entries_of_a_map() {
        old(PASS, "locals { sizes = { a = 1 b = 2 } }").rewrites("1 b", "1, b");
    }

    #[test]
    fn makes_an_entry_of_a_block_in_a_map() {
        old(PASS, "locals {\n  sizes = {\n    small {}\n  }\n}\n").rewrites("small {}", "small = {}");
    }

    #[test]
    fn quotes_a_key_with_dots_which_0_11_took_for_text() {
        old(PASS, "locals { tags = { var.team = 1 } }").rewrites("var.team", "\"var.team\"");
    }

    #[test]
    fn takes_such_a_key_for_a_reference_in_newer_code() {
        newer(PASS, "locals { tags = { var.team = 1 } }").rewrites("var.team", "(var.team)");
    }

    #[test]
    fn makes_a_map_of_a_block_with_a_key_that_no_argument_can_have() {
        old(PASS, "resource \"acme_box\" \"a\" {\n  marks {\n    \"a/b\" = 1\n  }\n}\n")
            .rewrites("marks {", "marks = {");
    }

    #[test]
    fn comments_out_an_assertion_and_reports_it() {
        old(PASS, "resource \"null_resource\" \"a\" {\n  \"ERROR: no zone\" = true\n}\n")
            .reporting("now a comment")
            .rewrites("\"ERROR", "# \"ERROR");
    }
}
