//! Removes the TODOs of an earlier run that a state shows to be settled.

use crate::rules::prelude::*;
use crate::syntax::line_start;

/// The edits that remove each TODO of this rule, in the module, whose text holds the phrase.
pub(in crate::rules) fn remove(cx: &Context<'_, '_>, rule: &str, phrase: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for tree in cx.module.configuration().filter(|file| !file.is_locked).map(|file| file.root.tree) {
        let goes_on = |above: &Span, below: &Span| {
            tree.slice(*below).starts_with("#   ")
                && tree.text[above.end..below.start].trim_end_matches([' ', '\t']) == "\n"
        };
        for lines in tree.comments.chunk_by(goes_on) {
            let words = lines.iter().flat_map(|line| tree.slice(*line)[1..].split_whitespace());
            let text = Vec::from_iter(words).join(" ");
            if text.starts_with(&format!("TODO(tflift): {rule}:")) && text.contains(phrase) {
                let end = (lines[lines.len() - 1].end + 1).min(tree.text.len());
                let whole = Span::new(line_start(&tree.text, lines[0].start), end);
                edits.push(Edit { drops_comments: true, ..Edit::delete(tree, whole) });
            }
        }
    }
    edits
}
