//! Spells a string of Terragrunt's old settings in HCL2, with today's functions.

use crate::legacy::Decoder;
use crate::legacy::terragrunt::{NEW_NAME, OLD_NAME};
use crate::rules::prelude::*;

const FIND: &str = "find_in_parent_folders";

/// Each function of Terragrunt 0.18 whose result is a string, and today's name for it.
const FUNCTIONS: [(&str, &str); 8] = [
    (FIND, FIND),
    ("get_aws_account_id", "get_aws_account_id"),
    ("get_env", "get_env"),
    ("get_parent_tfvars_dir", "get_parent_terragrunt_dir"),
    ("get_tfvars_dir", "get_terragrunt_dir"),
    ("path_relative_from_include", "path_relative_from_include"),
    ("path_relative_to_include", "path_relative_to_include"),
    ("run_cmd", "run_cmd"),
];

/// The ways to write the folder that Terragrunt is run in, with a closing slash.
const OWN_FOLDER: [&str; 2] =
    ["${get_terragrunt_dir()}/", "${get_parent_terragrunt_dir()}/${path_relative_to_include()}/"];

/// Whether a node is `"${get_terraform_commands_that_need_vars()}"` or one of its kind.
pub(super) fn gives_a_list(node: Node<'_>) -> bool {
    node.unwrapped().as_call().is_some_and(|call| call.name().starts_with("get_terraform_commands_that_need_"))
}

#[derive(Default)]
pub(super) struct Strings {
    pub doubts: Vec<String>,
}

impl Strings {
    pub fn string(&mut self, string: Node<'_>) -> Option<String> {
        let (is_quoted, mut decoder) = (string.is(Kind::Quoted), Decoder::new(string, false));
        let mut parts = String::new();
        // The call that the whole string comes to, if it is nothing else.
        let mut whole = None;
        for part in string.children() {
            let Some(interpolation) = part.as_interpolation() else {
                let value = String::from_utf8(decoder.decode(part.text())).ok()?;
                let value =
                    if is_in(string, "include") && part.next_sibling().is_none() { renamed(value) } else { value };
                parts.push_str(&strings::encode(&value, is_quoted, part.next_sibling().is_some()));
                whole = None;
                continue;
            };
            let call = interpolation.inner().as_call()?;
            let spelled = if call.is_named(FIND) { self.search(call, &mut parts)? } else { self.call(call, None)? };
            whole = parts.is_empty().then(|| spelled.clone());
            parts.push_str(&format!("${{{spelled}}}"));
        }
        let (Some(first), Some(last)) = (string.children().next(), string.children().next_back()) else {
            return Some("\"\"".into());
        };
        let text = &string.tree.text;
        let quoted = || format!("{}{parts}{}", &text[string.start()..first.start()], &text[last.end()..string.end()]);
        Some(whole.filter(|_| is_quoted).unwrap_or_else(quoted))
    }

    /// `fallback_in` is the folder that a relative second argument has to be joined to.
    fn call(&mut self, call: Call<'_>, fallback_in: Option<&str>) -> Option<String> {
        let known = FUNCTIONS.iter().find(|(old, _)| call.is_named(old)).map(|(_, new)| *new);
        let name = known.or(gives_a_list(call.node()).then(|| call.name()))?;
        let mut arguments = Vec::new();
        for (position, argument) in call.arguments().enumerate() {
            let spelled = self.string(Some(argument).filter(|argument| argument.is(Kind::Quoted))?)?;
            arguments.push(match (fallback_in.filter(|_| position == 1), spelled.strip_prefix('"')) {
                (Some(folder), Some(rest)) => format!("\"{folder}{rest}"),
                (Some(folder), None) => format!("\"{folder}${{{spelled}}}\""),
                (None, _) => spelled,
            });
        }
        Some(format!("{name}({})", arguments.join(", ")))
    }

    /// `find_in_parent_folders()` gave a relative path, and now gives an absolute one. So the folder is taken off the
    /// text `before` it, or `"${get_tfvars_dir()}/${find_in_parent_folders("a")}"` would name no file.
    fn search(&mut self, call: Call<'_>, before: &mut String) -> Option<String> {
        if let Some(rest) = OWN_FOLDER.iter().find_map(|folder| before.strip_suffix(folder)) {
            before.truncate(rest.len());
            return self.call(call, Some(OWN_FOLDER[0]));
        }
        if before.ends_with('/') || is_in(call.node(), "remote_state") {
            let setting = call.enclosing_item().map_or("", Node::name);
            self.doubts.push(format!(
                "`{FIND}()` gave a relative path and now gives an absolute one, which changes `{setting}`; spell out \
                 the old value"
            ));
        }
        self.call(call, None)
    }
}

fn is_in(node: Node<'_>, block: &str) -> bool {
    node.ancestors().any(|outer| outer.is_item() && outer.is_named(block))
}

/// The name that an included tfvars file's settings now have.
fn renamed(path: String) -> String {
    match (path.strip_suffix(OLD_NAME), path.strip_suffix(".tfvars")) {
        (Some(folder), _) if folder.is_empty() || folder.ends_with('/') => format!("{folder}{NEW_NAME}"),
        (_, Some(stem)) => format!("{stem}.hcl"),
        _ => path,
    }
}
