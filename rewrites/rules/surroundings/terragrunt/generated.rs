//! The Terraform code in the `generate` blocks of a Terragrunt file, which becomes part of each module that it runs.

use crate::rules::prelude::*;
use crate::rules::surroundings::loose_file::parse;

/// The file's text with spaces in place of all but that code, so that each line and column stays. What Terragrunt
/// interpolates, as in `region = "${local.region}"`, becomes a word of the same length.
pub(super) fn code_in(text: &str) -> Option<String> {
    let tree = parse(text.to_owned())?;
    let blank = |byte: &u8| if *byte == b'\n' { b'\n' } else { b' ' };
    let mut code = Vec::from_iter(text.as_bytes().iter().map(blank));
    let writes_code = |block: &Node<'_>| {
        block.is_named("generate") && block.argument("path").is_some_and(|path| path.name().ends_with(".tf"))
    };
    let contents = tree.root(0).children().filter(writes_code).filter_map(|block| block.argument("contents"));
    for part in contents.filter(|contents| contents.is(Kind::Heredoc)).flat_map(Node::children) {
        let place = &mut code[part.start()..part.end()];
        match part.kind() {
            Kind::Text => place.copy_from_slice(part.text().as_bytes()),
            Kind::Interpolation => place.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b'x'),
            _ => {}
        }
    }
    String::from_utf8(code).ok()
}

#[cfg(test)]
mod tests {
    use crate::Target;
    use crate::rules::later_releases::required_providers::PASS;
    use crate::rules::testing::detected;

    fn generating(path: &str, code: &str) -> String {
        format!("generate \"a\" {{\n  path = \"{path}\"\n  contents = <<EOT\n{code}\nEOT\n}}\n")
    }

    fn code_in(text: &str) -> String {
        super::code_in(text).unwrap().trim().to_owned()
    }

    #[test]
    fn a_file_that_terraform_does_not_load_holds_no_code() {
        assert_eq!(code_in(&generating("notes.txt", "locals {}")), "");
    }

    #[test]
    fn what_terragrunt_interpolates_is_a_word() {
        assert_eq!(code_in(&generating("a.tf", "locals { a = \"${b}\" }")), "locals { a = \"xxxx\" }");
    }

    #[test]
    fn a_module_gets_no_second_required_providers() {
        let required =
            "terraform {\n  required_providers {\n    cloudflare = { source = \"cloudflare/cloudflare\" }\n  }\n}";
        let unit = "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\nterraform {\n  source = \"../..\"\n}";
        let module = "resource \"cloudflare_zone\" \"a\" {}";
        let tree =
            format!("{module}\n--- live/root.hcl\n{}--- live/a/terragrunt.hcl\n{unit}", generating("a.tf", required));
        detected(PASS, &tree).target(Target::V1).unchanged();
    }
}
