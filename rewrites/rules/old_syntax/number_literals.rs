//! Respells numbers that only 0.11 reads, or reads differently.

use crate::rules::prelude::*;
use crate::syntax::old_literals::number_value;

pub(crate) const PASS: Pass = Pass {
    name: "number-literals",
    scope: Scope::Syntax,
    run,
    explanation: "Respells numbers that only 0.11 reads, or reads differently.

Outside `${...}`, 0.11 took `0644` for octal and `0x1F` for hex. Later releases read the first as
644 and reject the second, as they do `.5` and `1.`.",
    example: r#"
variable "mode" {
  default = 0644
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for number in cx.nodes_with_values(|kind| kind == Kind::Number) {
        let text = number.text();
        let is_key = matches!(number.place(), Place::Key(_));
        let is_rejected =
            text.starts_with('.') || text.ends_with('.') || text.contains(['x', 'X']) || text.contains(".e");
        let Some(old) = number_value(text).filter(|_| !is_key) else { continue };
        if is_rejected {
            cx.propose(Fix::replace(AnyDialect, number, old.to_string()));
        } else if !number.in_template() && number.number() != Some(old) {
            cx.propose(Fix::new(OldMeaning, number, [Edit::replace(number, old.to_string())]));
        }
    }
}
