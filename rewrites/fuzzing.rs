//! The fuzzer's way in to the reader, which is not public. Only `cargo fuzz` builds this.

use crate::legacy::flaws;
use crate::syntax::{self, Format, Grammar};

pub fn read(text: &str) {
    for format in [Format::Configuration, Format::Values, Format::Template] {
        for grammar in [Grammar::Legacy, Grammar::Modern] {
            let Ok(tree) = syntax::read(text.to_owned(), format, grammar) else { continue };
            for node in tree.root(0).descendants() {
                assert!(node.children().all(|child| node.span().covers(child.span())), "{}", node.text());
                node.literal();
            }
            flaws::find(tree.root(0), format);
        }
    }
}
