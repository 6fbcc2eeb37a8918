//! Respells numbers that only 0.11 reads, or reads differently.

use super::prelude::*;
use crate::legacy::number_value;

pub(super) const PASS: Pass = Pass {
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
        let is_key = number.parent().is_some_and(|item| item.is_item() && item.key() == number);
        let is_rejected =
            text.starts_with('.') || text.ends_with('.') || text.contains(['x', 'X']) || text.contains(".e");
        let Some(old) = number_value(text).filter(|_| !is_key) else { continue };
        if is_rejected {
            cx.replace(number, old.to_string());
        } else if !number.in_template() && number.number() != Some(old) {
            cx.fix_meaning(number, [Edit::replace(number, old.to_string())]);
        }
    }
}
