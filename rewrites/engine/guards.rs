//! What stands between a fault of tflift's own and the user: room on the stack, and the words for a panic or a broken result.

use crate::Options;

/// Runs `work` with enough stack for the deepest nesting that is accepted, also in a debug build.
pub(super) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    const NEEDED: usize = 8 << 20;
    stacker::maybe_grow(NEEDED, 2 * NEEDED, work)
}

pub(super) fn bug(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    // The rest of a panic's message may quote the file.
    let cause = text.unwrap_or_default().split(['`', '\n']).next().unwrap_or_default();
    format!("tflift has a bug that stopped it here ({})", cause.trim())
}

pub(super) fn would_not_parse(cause: &str, options: &Options) -> String {
    let hint = if options.skip.is_empty() { "" } else { "; a skipped rule may be needed" };
    format!("the migrated file would not parse ({cause}){hint}")
}
