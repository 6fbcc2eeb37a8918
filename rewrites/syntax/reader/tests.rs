use pretty_assertions::assert_eq;

use super::*;
use crate::syntax::Node;

fn tree(text: &str, grammar: Grammar) -> Result<Tree, SyntaxError> {
    read(text.to_owned(), Format::Configuration, grammar)
}

/// The value of `a = EXPRESSION`, with each node that has children as `Kind(child child)`.
fn shape(expression: &str, grammar: Grammar) -> String {
    fn show(node: Node<'_>) -> String {
        let children: Vec<String> = node.children().map(show).collect();
        if children.is_empty() { node.text().into() } else { format!("{:?}({})", node.kind(), children.join(" ")) }
    }
    show(tree(&format!("a = {expression}\n"), grammar).unwrap().root(0).child(0).value())
}

#[track_caller]
fn assert_refused(text: &str, offset: usize, message: &str) {
    let error = tree(text, Grammar::Modern).unwrap_err();
    assert_eq!((error.offset, error.message.as_str()), (offset, message));
}

#[test]
fn an_error_points_at_what_was_left_open() {
    assert_refused("a {\n  b = 1\n", 2, "this `{` is never closed");
    assert_refused("a = \"b\n", 4, "this string is never closed");
    assert_refused("a = 1 /* b", 6, "this comment is never closed");
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |depth| format!("a = {}{}", "[".repeat(depth), "]".repeat(depth));
    let read = |depth| stacker::grow(8 << 20, || tree(&nested(depth), Grammar::Modern).is_ok());
    assert_eq!([NESTING_LIMIT, NESTING_LIMIT + 1].map(read), [true, false]);
}

#[test]
fn a_carriage_return_is_not_white_space() {
    assert!(tree("a = 1\rb = 2\r", Grammar::Legacy).is_err());
}

#[test]
fn operators_bind_by_precedence_and_then_from_the_left() {
    assert_eq!(
        shape("1 - 2 - 3 * 4", Grammar::Modern),
        "Binary(Subtract)(Binary(Subtract)(1 2) Binary(Multiply)(3 4))"
    );
    assert_eq!(
        shape("1 <= 2 != true ? 3 : -4", Grammar::Modern),
        "Conditional(Binary(NotEqual)(Binary(LessOrEqual)(1 2) true) 3 Negate(4))"
    );
}

#[test]
fn a_hyphen_is_part_of_a_name_but_not_of_a_numeric_step() {
    assert_eq!(shape("var.a-1", Grammar::Modern), "Traversal(var .a-1)");
    assert_eq!(shape("a.0-1", Grammar::Modern), "Binary(Subtract)(Traversal(a .0) 1)");
}

#[test]
fn the_grammars_disagree_on_three_dollar_signs() {
    assert_eq!(shape("\"$$${1}\"", Grammar::Legacy), "Quoted($$ Interpolation(1))");
    assert_eq!(shape("\"$$${1}\"", Grammar::Modern), "Quoted($$${1})");
}

#[test]
fn only_0_11_ends_a_heredoc_after_text() {
    assert_eq!(shape("<<E\nxE", Grammar::Legacy), "Heredoc(x)");
    assert_eq!(shape("<<E\nxE\nE", Grammar::Modern), "Heredoc(xE\n)");
}

#[test]
fn a_default_is_not_interpolated_by_0_11() {
    let tree = tree("variable \"a\" { default = \"${b}\" }", Grammar::Legacy).unwrap();
    assert_eq!(tree.root(0).child(0).argument("default").unwrap().literal().unwrap(), "${b}");
}

#[test]
fn only_what_0_11_rejected_is_new_syntax() {
    let is_new = |text: &str| tree(text, Grammar::Legacy).unwrap().has_new_syntax;
    assert_eq!(["a = \"${b.c[0]}\"", "a = [1, -2]", "a { for = 1, b = 2 }"].map(is_new), [false; 3]);
    assert_eq!(["a = b.c", "a = null", "a = \"${[1]}\"", "a = \"${b[0].c}\""].map(is_new), [true; 4]);
    assert!(is_new("a = { b : 1 }"));
}

#[test]
fn a_comment_after_an_operand_is_recorded_once() {
    let tree = tree("a = (1 /* b */ ) # c\n", Grammar::Modern).unwrap();
    assert_eq!(tree.comments.iter().map(|span| tree.slice(*span)).collect::<Vec<_>>(), ["/* b */", "# c"]);
}

#[test]
fn a_name_is_bound_only_inside_its_own_for() {
    let tree =
        tree("a = [for x in y : x]\nb = \"%{ for z in y }${z}%{ endfor }\"\nc = \"${x}${z}\"\n", Grammar::Modern)
            .unwrap();
    let references = tree.nodes(0, |kind| kind == Kind::Traversal).filter(|node| node.text() != "y");
    assert_eq!(references.map(|node| node.is_bound(node.text())).collect::<Vec<_>>(), [true, true, false, false]);
}
