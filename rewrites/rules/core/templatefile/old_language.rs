//! Reads a template that was written for the template provider 1.x, which rendered it by 0.11's rules: `%{` was plain
//! text, and `$$` was one `$` anywhere.

use crate::rules::prelude::*;
use crate::syntax::{Format, Grammar, Tree, read};

/// The template as later releases must be given it. Its text differs from `text` if it had to be respelled.
///
/// With no pin to the old provider, only a text that no later release can read is known to be written for it.
pub(super) fn read_template(text: &str, has_old_provider: bool) -> Option<Tree> {
    let modern = |text: String| read(text, Format::Template, Grammar::Modern).ok();
    if !has_old_provider {
        if let Some(tree) = modern(text.to_owned()) {
            return Some(tree);
        }
        // An `%{ if }` that lacks its `%{ endif }` is a mistake in a newer template.
        if has_directive(text) {
            return None;
        }
    }
    modern(respelled(text)?)
}

fn has_directive(text: &str) -> bool {
    text.split("%{").skip(1).any(|rest| {
        let mut words = rest.trim_start_matches('~').trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
        matches!(words.next(), Some("if" | "else" | "endif" | "for" | "endfor"))
    })
}

/// The same text by HCL2's rules, if it interpolates only names. Operators and functions have changed meaning.
fn respelled(mut text: &str) -> Option<String> {
    let (mut result, mut plain) = (String::new(), String::new());
    while let Some((before, after)) = text.split_once('$') {
        plain.push_str(before);
        if let Some(code) = after.strip_prefix('{') {
            let (name, rest) = code.split_once('}').filter(|(name, _)| strings::is_identifier(name.trim()))?;
            result.extend([&strings::encode(&std::mem::take(&mut plain), false, true), "${", name, "}"]);
            text = rest;
        } else {
            plain.push('$');
            text = after.strip_prefix('$').unwrap_or(after);
        }
    }
    Some(result + &strings::encode(&(plain + text), false, false))
}

#[cfg(test)]
mod tests {
    use super::read_template;

    fn text(template: &str, has_old_provider: bool) -> Option<String> {
        read_template(template, has_old_provider).map(|tree| tree.text)
    }

    #[test]
    fn keeps_a_text_that_the_provider_2_x_reads() {
        assert_eq!(text("$$ %%{a} ${1 + 1}", false).as_deref(), Some("$$ %%{a} ${1 + 1}"));
    }

    #[test]
    fn refuses_a_broken_directive() {
        assert_eq!(text("%{~ if a } %{time}", false), None);
    }

    #[test]
    fn refuses_an_old_expression_whose_meaning_may_differ() {
        assert_eq!(text("${a / 2}", true), None);
        assert_eq!(text("%{time} ${a / 2}", false), None);
    }

    #[test]
    fn respells_the_signs() {
        assert_eq!(
            text("%{time} $$PID $${HOME} $5 ${ a }", false).as_deref(),
            Some("%%{time} $PID $${HOME} $5 ${ a }")
        );
        assert_eq!(text("$$${price}", true).as_deref(), Some("${\"$\"}${price}"));
    }
}
