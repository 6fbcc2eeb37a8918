//! Lets a copy of some code work out the same absolute paths as the original, which lies in another folder.

use crate::syntax::{self, Format, Grammar, Kind, LineEndings, Node, strings};

/// Puts `replace(..., FROM, TO)` for each pair around every `abspath(...)` and `path.cwd`. No line moves.
/// `None` if the code has neither, or is not valid.
pub fn replace_in_absolute_paths(code: &str, pairs: &[(&str, &str)]) -> Option<String> {
    (code.contains("abspath") || code.contains("path.cwd")).then_some(())?;
    let tree = syntax::read(LineEndings::strip(code).0, Format::Configuration, Grammar::Modern).ok()?;
    let is_absolute = |node: &Node<'_>| {
        node.is_call("abspath") || node.as_traversal().is_some_and(|path| path.is_exactly("path", "cwd"))
    };
    // A file that is only read has to be the copy's, which may have been migrated.
    let reads_a_file = |node: Node<'_>| {
        node.as_call().is_some_and(|call| call.name().starts_with("file") || call.is_named("templatefile"))
    };
    let paths = tree.nodes(0, |kind| matches!(kind, Kind::Call | Kind::Traversal)).filter(is_absolute);
    let opening = "replace(".repeat(pairs.len());
    let closing: String =
        pairs.iter().map(|(from, to)| format!(", {}, {})", strings::quote(from), strings::quote(to))).collect();
    let wanted = paths.filter(|path| !path.ancestors().any(reads_a_file));
    let mut insertions = Vec::from_iter(wanted.flat_map(|path| [(path.start(), &opening), (path.end(), &closing)]));
    insertions.sort_by_key(|(offset, _)| std::cmp::Reverse(*offset));
    let mut text = tree.text.clone();
    insertions.iter().for_each(|(offset, inserted)| text.insert_str(*offset, inserted));
    // A heredoc keeps the line breaks that its file has.
    let text = if code.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
    (!insertions.is_empty()).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::replace_in_absolute_paths;

    fn replaced(value: &str) -> Option<String> {
        replace_in_absolute_paths(&format!("locals {{\n  a = {value}\n}}\n"), &[("/copy", "")])
    }

    #[test]
    fn text_and_a_file_that_is_only_read_stay() {
        assert_eq!(replaced("\"abspath(path.cwd)\""), None);
        assert_eq!(replaced("templatefile(\"${path.cwd}/a\", {})"), None);
    }

    #[test]
    fn each_absolute_path_is_wrapped() {
        let wrapped = r#""${replace(abspath(replace(path.cwd, "/copy", "")), "/copy", "")}/a""#;
        assert_eq!(replaced("\"${abspath(path.cwd)}/a\""), Some(format!("locals {{\n  a = {wrapped}\n}}\n")));
    }
}
