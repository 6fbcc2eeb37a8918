//! Decodes the embedded schemas on demand. `docs/schemas.md` describes their format.

use std::sync::OnceLock;

use super::{BlockSchema, Member, Type};

/// One major release of one provider.
pub(crate) struct Release {
    pub provider: &'static str,
    pub major: u32,
    text: &'static str,
    lines: OnceLock<Vec<Line>>,
}

struct Line {
    key: &'static str,
    members: &'static str,
    decoded: OnceLock<BlockSchema>,
}

impl Release {
    pub(super) const fn new(provider: &'static str, major: u32, text: &'static str) -> Self {
        Self { provider, major, text, lines: OnceLock::new() }
    }

    /// The block with a key such as `provider` or `resource.aws_instance`.
    pub fn get(&'static self, key: &str) -> Option<&'static BlockSchema> {
        let lines = self.lines.get_or_init(|| {
            let split = self.text.lines().map(|line| line.split_once('\t').unwrap_or((line, "")));
            split.map(|(key, members)| Line { key, members, decoded: OnceLock::new() }).collect()
        });
        let line = &lines[lines.binary_search_by_key(&key, |line| line.key).ok()?];
        let decode =
            || BlockSchema { members: line.members.split_whitespace().filter_map(|text| self.member(text)).collect() };
        Some(line.decoded.get_or_init(decode))
    }

    fn member(&'static self, text: &'static str) -> Option<Member> {
        let (name, rest) = text.split_once(':')?;
        let (flags, ty) = rest.split_once(':')?;
        let (flags, reshaped_in) = flags.split_once('@').unwrap_or((flags, ""));
        Some(Member {
            name,
            ty: self.ty(ty)?,
            is_block: flags.contains('B'),
            is_nested_attribute: flags.contains('N'),
            required: flags.contains('R'),
            read_only: flags.contains('C'),
            sensitive: flags.contains('S'),
            at_most_one: flags.contains('1'),
            reshaped_in: reshaped_in.parse().ok(),
        })
    }

    fn ty(&'static self, text: &str) -> Option<Type> {
        Some(match text.split_at_checked(1)? {
            ("s", _) => Type::STRING,
            ("n", _) => Type::NUMBER,
            ("b", _) => Type::BOOL,
            ("d", _) => Type::ANY,
            ("L", element) => self.ty(element)?.list(),
            ("S", element) => self.ty(element)?.set(),
            ("M", element) => self.ty(element)?.map(),
            _ => Type::of_object(self.get(text)?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::embedded::{LANGUAGE, RELEASES};

    #[test]
    fn every_embedded_member_decodes_and_can_be_found() {
        for release in RELEASES.iter().chain([&LANGUAGE]) {
            for line in release.text.lines() {
                let (key, members) = line.split_once('\t').unwrap_or((line, ""));
                let block = release.get(key).unwrap_or_else(|| panic!("{} lacks {key}", release.provider));
                for member in members.split_whitespace() {
                    let name = member.split(':').next().unwrap();
                    assert!(block.get(name).is_some(), "{} {key} lacks {name}", release.provider);
                }
            }
        }
    }
}
