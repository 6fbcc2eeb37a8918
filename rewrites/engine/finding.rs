//! Findings on their way out.

use crate::StateStep;
use crate::model::Address;
use crate::syntax::Node;

/// A finding whose place is not yet final.
#[derive(Clone)]
pub(super) struct Pending {
    pub document: usize,
    pub version: usize,
    pub offset: usize,
    pub rule: &'static str,
    pub id: Option<String>,
    pub subject: Option<String>,
    pub message: String,
    pub suggestion: Option<String>,
    pub steps: Vec<StateStep>,
    pub has_todo: bool,
}

/// The address of the declaration that holds a node.
pub(super) fn subject_of(node: Node<'_>) -> Option<String> {
    Address::around(node).map(|address| one_line(&address.to_string()))
}

/// A name from the user's text must not end a comment, or reach a terminal as a control code.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// A message as one line, with the commands for the state after it.
pub(super) fn with_commands(message: &str, steps: &[StateStep]) -> String {
    one_line(&if steps.is_empty() {
        message.to_owned()
    } else {
        format!("{message}: {}", StateStep::command_line(steps))
    })
}
