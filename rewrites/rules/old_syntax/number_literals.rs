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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn default(number: &str) -> String {
        format!("variable \"n\" {{ default = {number} }}")
    }

    #[test]
    fn keeps_numbers_that_every_release_reads_alike() {
        for number in ["644", "0", "07", "0.50", "1e3"] {
            old(PASS, &default(number)).unchanged();
        }
    }

    #[test]
    fn keeps_a_leading_zero_inside_an_interpolation_where_it_was_decimal() {
        old(PASS, r#"output "a" { value = "${010 + 1}" }"#).unchanged();
    }

    #[test]
    fn keeps_a_leading_zero_in_newer_code() {
        newer(PASS, &default("0644")).unchanged();
    }

    #[test]
    fn writes_octal_and_hex_as_decimal() {
        old(PASS, &default("0644")).rewrites("0644", "420");
        old(PASS, &default("0x1F")).rewrites("0x1F", "31");
    }

    #[test]
    fn completes_a_number_that_starts_or_ends_with_its_point() {
        old(PASS, &default(".5")).rewrites(".5", "0.5");
        old(PASS, &default("2.")).rewrites("2.", "2");
    }

    #[test]
    fn respells_values_files_too() {
        old(PASS, "variable \"mode\" {}\n--- terraform.tfvars\nmode = 0600\n").rewrites("0600", "384");
    }
}
