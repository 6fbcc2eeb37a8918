use pretty_assertions::assert_eq;

use super::*;
use crate::syntax::{Format, Grammar, read, splice};

/// Lays out a text in which an edit wrote what stands between `«` and `»`.
fn laid_out(marked: &str) -> String {
    let text = marked.replace(['«', '»'], "");
    let written = Span::new(marked.find('«').unwrap(), marked.find('»').unwrap() - '«'.len_utf8());
    let tree = read(text.clone(), Format::Configuration, Grammar::Modern).unwrap();
    splice::apply(&tree, Layout::new(&tree, &[written], &indentation_unit(&text)).edits).unwrap().text
}

#[test]
fn lines_away_from_an_edit_stay_as_they_are() {
    assert_eq!(
        laid_out("x {\n  a =   1\n     bb = 2\n\n  «c» = 3\n}\n"),
        "x {\n  a =   1\n     bb = 2\n\n  c = 3\n}\n"
    );
}

#[test]
fn neighbours_that_their_author_did_not_line_up_stay_so() {
    assert_eq!(laid_out("x {\n  a = 1\n  bb = 2\n  «ccc» = 3\n}\n"), "x {\n  a = 1\n  bb = 2\n  ccc = 3\n}\n");
}

#[test]
fn the_lines_of_a_heredoc_are_not_indented() {
    assert_eq!(laid_out("x {\n  a = 1\n«\nb = <<E\ntext\nE»\n}\n"), "x {\n  a = 1\n\n  b = <<E\ntext\nE\n}\n");
}

#[test]
fn new_lines_take_the_files_own_indentation() {
    assert_eq!(laid_out("x {\n\ta = 1«\ny {\nb = 2\n}»\n}\n"), "x {\n\ta = 1\n\ty {\n\t\tb = 2\n\t}\n}\n");
}

#[test]
fn a_new_argument_lines_up_its_neighbours() {
    assert_eq!(laid_out("x {\n  a = 1«\nlonger = 2»\n}\n"), "x {\n  a      = 1\n  longer = 2\n}\n");
}
