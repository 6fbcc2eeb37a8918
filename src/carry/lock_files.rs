//! Hands the user the `.terraform.lock.hcl` of a rehearsal, so that they go on with the providers that wrote the state.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

pub const NAME: &str = ".terraform.lock.hcl";
const HASHES: &str = "  hashes = [";

/// The `provider` blocks of a lock file as Terraform writes it, each with the lines before it.
fn blocks(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive("\n}")
}

fn quoted_after<'t>(block: &'t str, start: &str) -> Option<&'t str> {
    block.lines().find(|line| line.trim_start().starts_with(start))?.split('"').nth(1)
}

/// A lock file without some providers, which `init` then picks anew. `-upgrade` would move all the others too.
pub fn without(text: &str, is_unwanted: impl Fn(&str) -> bool) -> String {
    let rest_of = |block: &'_ str| match quoted_after(block, "provider ").is_some_and(&is_unwanted) {
        true => block.split("provider \"").next().unwrap_or_default().to_owned(),
        false => block.to_owned(),
    };
    blocks(text).map(rest_of).collect()
}

/// The longest list of checksums that this run has seen for each release of a provider.
///
/// The root that downloads a provider gets those of every platform. A root that finds it in the plugin cache gets only
/// this machine's, and its lock file would be refused on any other kind.
#[derive(Default)]
pub struct Checksums(Mutex<HashMap<(String, String), String>>);

impl Checksums {
    pub fn complete(&self, text: &str) -> String {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut complete = |block: &str| {
            let release = (quoted_after(block, "provider ")?.to_owned(), quoted_after(block, "version")?.to_owned());
            let (head, own) = block.split_once(HASHES)?;
            let longest = known.entry(release).or_default();
            if own.len() > longest.len() {
                own.clone_into(longest);
            }
            (!own.contains("\"zh:")).then(|| format!("{head}{HASHES}{longest}"))
        };
        blocks(text).map(|block| complete(block).unwrap_or(block.to_owned())).collect()
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn block(name: &str, version: &str, hashes: &str) -> String {
        format!("\nprovider \"{name}\" {{\n  version = \"{version}\"\n  hashes = [\n    {hashes},\n  ]\n}}\n")
    }

    #[test]
    fn a_provider_from_the_cache_gets_the_checksums_of_its_download() {
        let (checksums, all) = (Checksums::default(), "\"h1:a\", \"zh:b\"");
        checksums.complete(&block("aws", "6.0.0", all));
        let other_release = block("aws", "5.0.0", "\"h1:c\"");
        assert_eq!(checksums.complete(&other_release), other_release);
        assert_eq!(checksums.complete(&block("aws", "6.0.0", "\"h1:a\"")), block("aws", "6.0.0", all));
    }

    #[test]
    fn only_the_named_provider_is_unlocked() {
        let text = format!("# Ours.\n{}{}", block("aws", "2.0.0", "\"h1:a\""), block("tls", "2.0.0", "\"h1:b\""));
        assert_eq!(without(&text, |name| name == "aws"), format!("# Ours.\n\n\n{}", block("tls", "2.0.0", "\"h1:b\"")));
    }
}
