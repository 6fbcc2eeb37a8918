//! Removes the TODOs of an earlier run that a state or a provider upgrade has settled.

use crate::rules::prelude::*;
use crate::syntax::{Tree, line_start, starts_line};

/// The edits that remove each TODO of this rule, in the module, whose text holds the phrase.
pub(in crate::rules) fn remove(cx: &Context<'_, '_>, rule: &str, phrase: &str) -> Vec<Edit> {
    let files = cx.module.configuration().filter(|file| !file.is_locked);
    files.flat_map(|file| remove_in(file.root.tree, rule, |text| text.contains(phrase))).collect()
}

/// The same for one file. `is_settled` is given a TODO's lines, joined with spaces.
pub(in crate::rules) fn remove_in(tree: &Tree, rule: &str, is_settled: impl Fn(&str) -> bool) -> Vec<Edit> {
    let goes_on = |above: &Span, below: &Span| {
        tree.slice(*below).starts_with("#   ")
            && tree.text[above.end..below.start].trim_end_matches([' ', '\t']) == "\n"
    };
    let (heading, mut edits) = (format!("TODO(tflift): {rule}:"), Vec::new());
    for lines in tree.comments.chunk_by(goes_on).filter(|lines| starts_line(&tree.text, lines[0].start)) {
        let words = lines.iter().flat_map(|line| tree.slice(*line)[1..].split_whitespace());
        let text = Vec::from_iter(words).join(" ");
        if text.starts_with(&heading) && is_settled(&text) {
            let end = (lines[lines.len() - 1].end + 1).min(tree.text.len());
            let whole = Span::new(line_start(&tree.text, lines[0].start), end);
            edits.push(Edit { drops_comments: true, ..Edit::delete(tree, whole) });
        }
    }
    edits
}
