use pretty_assertions::assert_eq;

use super::*;
use crate::syntax::{Code, Format, Grammar, Node, code, read};

fn tree(text: &str) -> Tree {
    read(text.to_owned(), Format::Configuration, Grammar::Modern).unwrap()
}

/// The innermost node with this text.
fn node<'t>(tree: &'t Tree, text: &str) -> Node<'t> {
    tree.root(0).descendants().find(|node| node.text() == text).unwrap()
}

fn wrap(tree: &Tree, text: &str, function: &str) -> Edit {
    Edit::replace(node(tree, text), Code::call(function, node(tree, text)))
}

#[test]
fn edits_that_overlap_without_nesting_are_an_error() {
    let tree = tree("a = 1 + 2 + 3\n");
    let edits = vec![Edit::span(&tree, Span::new(4, 9), "x"), Edit::span(&tree, Span::new(8, 13), "y")];
    assert_eq!(apply(&tree, edits).err().unwrap().message, "two rewrites collide");
}

#[test]
fn an_edit_inside_a_kept_part_still_applies() {
    let tree = tree("a = 7 / 2\n");
    let edits = vec![wrap(&tree, "7 / 2", "floor"), Edit::replace(node(&tree, "7"), "9")];
    assert_eq!(apply(&tree, edits).unwrap().text, "a = floor(9 / 2)\n");
}

#[test]
fn the_later_of_two_edits_on_one_node_wraps_the_earlier() {
    let tree = tree("a = 7\n");
    assert_eq!(
        apply(&tree, vec![wrap(&tree, "7", "inner"), wrap(&tree, "7", "outer")]).unwrap().text,
        "a = outer(inner(7))\n"
    );
}

#[test]
fn loose_code_gets_parentheses_only_where_its_place_needs_them() {
    let tree = tree("a = 1 * 2\nb = 3\n");
    let choice = |text| Edit::replace(node(&tree, text), Code::choice("c", "4", "5"));
    assert_eq!(apply(&tree, vec![choice("2"), choice("3")]).unwrap().text, "a = 1 * (c ? 4 : 5)\nb = c ? 4 : 5\n");
}

#[test]
fn a_comment_that_an_edit_leaves_out_moves_above_it() {
    let tree = tree("x {\n  a = f(1, /* why */ 2)\n}\n");
    let edit = Edit::replace(node(&tree, "f(1, /* why */ 2)"), node(&tree, "2"));
    assert_eq!(apply(&tree, vec![edit.clone()]).unwrap().text, "x {\n  /* why */\n  a = 2\n}\n");
    assert_eq!(apply(&tree, vec![Edit { drops_comments: true, ..edit }]).unwrap().text, "x {\n  a = 2\n}\n");
}

#[test]
fn nothing_follows_a_heredocs_marker_on_its_line() {
    let tree = tree("a = <<E\nx\nE\n");
    assert_eq!(apply(&tree, vec![wrap(&tree, "<<E\nx\nE", "chomp")]).unwrap().text, "a = chomp(<<E\nx\nE\n)\n");
}

#[test]
fn two_removed_neighbours_share_the_blank_line_between_them() {
    let tree = tree("a = 1\n\nb = 2\n");
    assert_eq!(apply(&tree, tree.root(0).children().map(Edit::remove).collect()).unwrap().text, "");
}

#[test]
fn offsets_follow_the_text_both_ways() {
    let tree = tree("a = 7\nb = 8\n");
    let offsets =
        apply(&tree, vec![Edit::replace(node(&tree, "7"), code!["(", node(&tree, "7"), ")"])]).unwrap().offsets;
    assert_eq!((offsets.forward(6), offsets.backward(8)), (8, 6));
    assert_eq!((offsets.origin(4), offsets.origin(5)), (None, Some(4)));
}
