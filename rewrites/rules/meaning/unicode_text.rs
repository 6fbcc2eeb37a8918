//! Reports non-ASCII text that later releases treat differently.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "unicode-text",
    scope: Scope::Meaning,
    run,
    explanation: "Reports non-ASCII text that later releases treat differently.

They normalise every string to Unicode NFC, so an accent written as two characters changes its bytes.
`length` and `substr` count characters, where 0.11 counted bytes.",
    example: r#"
output "size" {
  value = "${length("Zürich")}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let may_be_non_ascii = |text: &str| !text.is_ascii() || text.contains("\\u") || text.contains("\\U");
    let files = cx.module.files.iter().filter(|file| may_be_non_ascii(file.root.text()));
    let texts = files.flat_map(|file| file.root.descendants()).filter(|node| node.is(Kind::Text));
    for text in texts.filter(|text| may_be_non_ascii(text.text())) {
        let is_prose = text.section().is_some_and(|item| item.name() == "description")
            && text.top_level_kind() != BlockKind::Resource;
        if !is_prose && !unicode_normalization::is_nfc(&strings::decode(text)) {
            let message =
                "later releases convert this text to Unicode NFC, so whatever stores or hashes it will change";
            cx.propose(Report::new(OldMeaning, text.parent().unwrap_or(text), message));
        }
    }
    for call in cx.module.function_calls().filter(|call| matches!(call.name(), "length" | "substr")) {
        if call
            .first_argument()
            .map(|text| cx.value(text))
            .is_some_and(|text| text.has(Traits::NON_ASCII) && text.seen.contains(Kinds::STRING))
        {
            cx.propose(Report::new(
                OldMeaning,
                call,
                format!(
                    "`{}` counted bytes and now counts characters, and this text is not ASCII; check the result",
                    call.name()
                ),
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    #[test]
    fn keeps_composed_text() {
        old(PASS, r#"locals { city = "Zürich" }"#).unchanged();
    }

    #[test]
    fn keeps_a_description_which_no_state_holds() {
        old(PASS, "variable \"city\" { description = \"Zu\u{308}rich\" }").unchanged();
    }

    #[test]
    fn keeps_the_length_of_ascii_text_and_of_a_list() {
        old(PASS, &with_output("", r#"length("Bern")"#)).unchanged();
        old(PASS, &with_output(r#"locals { cities = ["Zürich"] }"#, "length(local.cities)")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &with_output("", r#"length("Zürich")"#)).unchanged();
    }

    #[test]
    fn reports_an_accent_that_is_a_character_of_its_own() {
        old(PASS, "locals { city = \"Zu\u{308}rich\" }").reports("NFC");
        old(PASS, r#"locals { city = "Zu\u0308rich" }"#).reports("NFC");
    }

    #[test]
    fn reports_counting_in_text_that_is_not_ascii() {
        old(PASS, &with_output(r#"locals { city = "Zürich" }"#, "substr(local.city, 0, 3)"))
            .reports("`substr` counted bytes");
    }
}
