//! What a pass hands back, as data: a fix, a report or a notice. The engine decides what becomes of each.

use std::path::PathBuf;

use crate::StateStep;
use crate::syntax::{Code, Edit, Node, SpanFinder};

/// When a fix or a report holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Applies {
    /// Only where the text has 0.11's meaning, as `7 / 2` to `floor(7 / 2)`. In newer code it is dropped. Where the
    /// dialect is unclear, a fix is not made and becomes a finding.
    OldMeaning,
    /// Whichever release the code was written for, as `list("a")` to `["a"]`. A run with `--only OTHER` leaves it for
    /// a later run.
    AnyDialect,
    /// Like `AnyDialect`, but also in a run with `--only OTHER`. It rests on 0.11's text, and that run marks the module
    /// as migrated: no later one could know that `ignore_changes = ["tag"]` also covered `tags`.
    CannotWait,
}

pub(crate) enum Proposal<'a> {
    Fix(Fix<'a>),
    Report(Report<'a>),
    Notice(Notice<'a>),
    Outside(Outside),
    /// This place keeps its value only if the assumption holds. `Context::assumes` proposes it.
    Assumed(crate::Assumption, Node<'a>),
}

/// Something about a file that is no part of any module, such as a Makefile, and so has no node to stand at.
pub(crate) enum Outside {
    /// A finding with no TODO, at a line of the text that `Context::current_text` gives.
    Finding {
        path: PathBuf,
        line: usize,
        message: String,
    },
    /// A new text in place of the one that `Context::current_text` gives.
    Text {
        path: PathBuf,
        before: String,
        after: String,
    },
    Wait(crate::Wait),
}

/// A change to the code.
pub(crate) struct Fix<'a> {
    pub applies: Applies,
    /// What the change is for. Its dialect counts, a `tflift-ignore` above it stops the change, and a finding goes
    /// there if the change cannot be made.
    pub origin: Node<'a>,
    pub alteration: Alteration,
}

pub(crate) enum Alteration {
    /// Edits, in any files of the group, that stand or fall together.
    Edits(Vec<Edit>),
    /// A new text for a file that is no part of any module, such as a template. With no `before` it is created,
    /// with the permissions of the origin's file.
    OtherFile { path: PathBuf, before: Option<String>, after: String },
    /// In the origin's file, the spans that this finds in the final tree end their lines with LF and not CRLF.
    LineFeeds(SpanFinder),
}

impl<'a> Fix<'a> {
    pub fn new(applies: Applies, origin: impl Into<Node<'a>>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { applies, origin: origin.into(), alteration: Alteration::Edits(edits.into_iter().collect()) }
    }

    /// The usual fix, with one edit that replaces its origin.
    pub fn replace(applies: Applies, node: impl Into<Node<'a>>, code: impl Into<Code>) -> Self {
        let node = node.into();
        Self::new(applies, node, [Edit::replace(node, code)])
    }
}

/// A decision that only a person can make. It becomes a finding, and a `TODO(tflift)` comment above its origin.
pub(crate) struct Report<'a> {
    pub applies: Applies,
    pub origin: Node<'a>,
    /// Which of its rule's kinds of finding this is, if a later run can find another kind in the same place.
    pub id: Option<String>,
    /// What will differ, and what to write.
    pub message: String,
    /// Code to use instead.
    pub suggestion: Option<String>,
    /// What Terraform has to do to the state. The commands are added to the message, after a colon.
    pub steps: Vec<StateStep>,
    pub has_todo: bool,
}

impl<'a> Report<'a> {
    pub fn new(applies: Applies, origin: impl Into<Node<'a>>, message: impl Into<String>) -> Self {
        Self {
            applies,
            origin: origin.into(),
            id: None,
            message: message.into(),
            suggestion: None,
            steps: Vec::new(),
            has_todo: true,
        }
    }

    /// Users keep the id in their TODOs, so it never changes. A TODO stands only for the findings whose ids it has.
    pub fn with_id(self, id: impl AsRef<str>) -> Self {
        Self { id: Some(id.as_ref().replace(|c: char| c.is_whitespace() || c.is_control() || c == ']', "-")), ..self }
    }

    /// For a finding about something outside the code, which the next run looks at afresh.
    pub fn without_todo(self) -> Self {
        Self { has_todo: false, ..self }
    }

    pub fn suggesting(self, suggestion: Option<String>) -> Self {
        Self { suggestion, ..self }
    }

    pub fn with_steps(self, steps: impl IntoIterator<Item = StateStep>) -> Self {
        Self { steps: steps.into_iter().collect(), ..self }
    }
}

/// Something to know, which needs no decision. It becomes a note.
pub(crate) struct Notice<'a> {
    /// `None` if it is about the whole module.
    pub origin: Option<Node<'a>>,
    /// It names no place, so that the same note in many places is shown once.
    pub message: String,
    pub items: Vec<String>,
    /// As for a `Report`.
    pub steps: Vec<StateStep>,
}

impl<'a> Notice<'a> {
    pub fn new(message: impl Into<String>) -> Self {
        Self { origin: None, message: message.into(), items: Vec::new(), steps: Vec::new() }
    }

    pub fn at(origin: impl Into<Node<'a>>, message: impl Into<String>) -> Self {
        Self { origin: Some(origin.into()), ..Self::new(message) }
    }

    /// The items follow the message, after a colon. Notes that differ only in their items are shown as one.
    pub fn listing(self, items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { items: items.into_iter().map(Into::into).collect(), ..self }
    }

    pub fn with_steps(self, steps: impl IntoIterator<Item = StateStep>) -> Self {
        Self { steps: steps.into_iter().collect(), ..self }
    }
}

impl Proposal<'_> {
    pub fn applies(&self) -> Applies {
        match self {
            Self::Fix(Fix { applies, .. }) | Self::Report(Report { applies, .. }) => *applies,
            Self::Notice(_) | Self::Outside(_) | Self::Assumed(..) => Applies::AnyDialect,
        }
    }
}

impl<'a> From<Fix<'a>> for Proposal<'a> {
    fn from(fix: Fix<'a>) -> Self {
        Self::Fix(fix)
    }
}

impl<'a> From<Report<'a>> for Proposal<'a> {
    fn from(report: Report<'a>) -> Self {
        Self::Report(report)
    }
}

impl<'a> From<Notice<'a>> for Proposal<'a> {
    fn from(notice: Notice<'a>) -> Self {
        Self::Notice(notice)
    }
}

impl From<Outside> for Proposal<'_> {
    fn from(outside: Outside) -> Self {
        Self::Outside(outside)
    }
}
