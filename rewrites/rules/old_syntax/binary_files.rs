//! Hashes and encodes files with the functions that take any bytes.

use std::cell::LazyCell;

use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;
use crate::rules::shared::paths;

pub(crate) const PASS: Pass = Pass {
    name: "binary-files",
    scope: Scope::Any,
    run,
    explanation: "Hashes and encodes files with the functions that take any bytes.

`file()` now reads only UTF-8, so `base64sha256(file(x))` becomes `filebase64sha256(x)`, and likewise for
`base64encode`, `md5` and the SHA functions. A file that is in the tree and is plain text needs nothing.
One that is not, and is used as text, gets a finding. A file outside the tree that is used as text is assumed
to be text, unless it is named like an archive.",
    example: r#"
output "digest" {
  value = "${base64sha256(file("lambda.zip"))}"
}
"#,
};

const ARCHIVES: [&str; 6] = [".zip", ".jar", ".gz", ".tgz", ".pfx", ".p12"];

fn run(cx: &Context<'_, '_>) {
    let is_in_use = LazyCell::new(|| is_in_use(cx));
    for call in cx.calls("file") {
        let Some([path]) = call.exact_arguments() else { continue };
        let content = paths::read(cx, path);
        let is_archive = ARCHIVES.iter().any(|extension| path.unwrapped().name().ends_with(extension));
        let is_altered = |bytes: &[u8]| {
            std::str::from_utf8(bytes)
                .map_or(true, |text| cx.dialect().is_old() && !unicode_normalization::is_nfc(text))
        };
        let needs_nothing = match &content {
            Some((_, bytes)) => !is_altered(bytes),
            None => cx.era(call) == Era::New && (!is_archive || *is_in_use),
        };
        if needs_nothing {
            continue;
        }
        let report = |problem: &str| {
            let message = format!("{problem}, which `file()` now rejects or alters; pass it on with `filebase64()`");
            Report::new(AnyDialect, call, message)
        };
        // The functions that take a path give the same result for text, so these two rewrites rest on no guess.
        if let Some((digest, function)) = digest_of(call.node()) {
            cx.propose(Fix::replace(AnyDialect, digest, Code::call(&function, path)));
        } else if let Some(edits) = through_local(cx, call, path) {
            cx.propose(Fix::new(AnyDialect, call, edits));
        } else if let Some((file, _)) = content {
            cx.propose(report(&format!("{} is not normalised UTF-8", file.file_name().unwrap_or_default().display())));
        } else if is_archive || !cx.assumes(Assumption::TextFiles, call) {
            cx.propose(report("this file is not in the tree, and may hold other bytes than UTF-8"));
        }
    }
}

/// The call that hashes or encodes an expression, and the function that does so for a path.
fn digest_of(content: Node<'_>) -> Option<(Call<'_>, String)> {
    let (call, _) = content.passed_to()?;
    match call.name() {
        "base64encode" => Some((call, "filebase64".to_owned())),
        name @ ("base64sha256" | "base64sha512" | "md5" | "sha1" | "sha256" | "sha512") => {
            Some((call, format!("file{name}")))
        }
        _ => None,
    }
}

/// `zip = file(path)` in `locals` becomes `zip = path` if every reader hashes it, as `md5(local.zip)` does.
fn through_local<'a>(cx: &Context<'_, 'a>, call: Call<'a>, path: Node<'a>) -> Option<Vec<Edit>> {
    let local =
        call.wrapped().parent().filter(|item| matches!(Address::declared_by(*item), Some(Address::Local(_))))?;
    let digests = cx.model.readers(local).into_iter().map(|reader| {
        digest_of(reader.traversal.node()).map(|(digest, function)| Edit::replace(digest.function(), function))
    });
    let mut edits: Vec<Edit> = digests.collect::<Option<_>>().filter(|edits: &Vec<Edit>| !edits.is_empty())?;
    edits.insert(0, Edit::replace(call, path));
    Some(edits)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    /// An `e` and a separate accent, which later releases join into one character when they read the file.
    const UNNORMALISED: &str = "--- menu.txt\ncafe\u{301}\n";

    fn output(expression: &str) -> String {
        format!("output \"a\" {{ value = \"${{{expression}}}\" }}\n")
    }

    #[test]
    fn keeps_the_hash_of_a_text_file_in_the_tree() {
        old(PASS, &(output(r#"md5(file("notes.txt"))"#) + "--- notes.txt\nplain\n")).unchanged();
    }

    #[test]
    fn keeps_newer_code_whose_file_is_not_in_the_tree() {
        newer(PASS, &output("md5(file(var.path))")).unchanged();
    }

    #[test]
    fn keeps_newer_code_that_already_got_normalised_text() {
        newer(PASS, &(output(r#"md5(file("menu.txt"))"#) + UNNORMALISED)).unchanged();
    }

    #[test]
    fn keeps_an_unseen_file_that_is_used_as_text() {
        old(PASS, &output(r#"trimspace(file("id.pub"))"#)).assuming(&[crate::Assumption::TextFiles]).unchanged();
    }

    #[test]
    fn keeps_code_that_a_later_release_has_run_whatever_the_file_is_named() {
        newer(PASS, &(output(r#"file("cert.pfx")"#) + "terraform { required_version = \">= 1.0\" }\n")).unchanged();
    }

    #[test]
    fn reports_an_unseen_archive_or_with_no_assumption_any_unseen_file() {
        old(PASS, &output(r#"file("code.zip")"#)).reports("not in the tree");
        old(PASS, &output(r#"file("id.pub")"#)).assuming_nothing().reports("not in the tree");
    }

    #[test]
    fn keeps_a_local_that_is_also_used_as_text() {
        let local = "locals { body = \"${file(var.path)}\" }\n";
        old(PASS, &(output("join(md5(local.body), local.body)") + local)).unchanged();
    }

    #[test]
    fn hashes_or_encodes_an_unseen_file_by_its_path() {
        old(PASS, &output("sha256(file(var.path))")).rewrites("sha256(file(var.path))", "filesha256(var.path)");
        old(PASS, &output("base64encode(file(var.path))"))
            .rewrites("base64encode(file(var.path))", "filebase64(var.path)");
    }

    #[test]
    fn gives_the_path_to_a_local_that_is_only_hashed() {
        old(PASS, &(output("md5(local.body)") + "locals { body = \"${file(var.path)}\" }\n"))
            .rewrites_each(&[("file(var.path)", "var.path"), ("md5(", "filemd5(")]);
    }

    #[test]
    fn reports_text_that_reading_would_alter() {
        old(PASS, &(output(r#"file("menu.txt")"#) + UNNORMALISED)).reports("menu.txt is not normalised UTF-8");
    }
}
