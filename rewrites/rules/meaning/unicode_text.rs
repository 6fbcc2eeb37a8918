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
            let message = "this text is not in Unicode's composed form (NFC), to which later releases convert it; \
                           whatever stores or hashes it will change, so check the plan";
            cx.propose(Report::new(OldMeaning, text.parent().unwrap_or(text), message));
        }
    }
    for call in cx.module.function_calls().filter(|call| matches!(call.name(), "length" | "substr")) {
        if call
            .first_argument()
            .map(|text| cx.value(text))
            .is_some_and(|text| text.has(Traits::NON_ASCII) && text.seen.contains(Kinds::STRING))
        {
            cx.propose(Report::new(OldMeaning, call, format!(
                "`{}` counted bytes in 0.11 and now counts characters, and this text is not ASCII; check that the result is still right",
                call.name()
            )));
        }
    }
}
