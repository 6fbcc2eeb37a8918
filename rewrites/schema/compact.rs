//! Decodes the embedded schemas on demand. `docs/schemas.md` describes their format.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{BlockSchema, Member, Type};

/// The member that stands for a type itself, in the releases that deprecate it.
const ITSELF: &str = "!";

/// All the embedded releases of one provider. Nothing is read until a block is asked for.
pub(super) struct Table {
    pub provider: &'static str,
    text: &'static str,
    releases: OnceLock<Vec<Release>>,
    lines: OnceLock<Vec<Line>>,
    /// Each line's place, by its key.
    places: OnceLock<FxHashMap<&'static str, usize>>,
}

/// One block in all the releases.
pub(super) struct Line {
    key: &'static str,
    members: &'static str,
    words: OnceLock<Vec<Word>>,
}

/// One release of one provider.
pub(crate) struct Release {
    pub major: u32,
    pub version: [u32; 3],
    table: &'static Table,
    /// The letter that stands for this release after an `@` in the table.
    letter: char,
    /// One slot for each line of the table.
    decoded: OnceLock<Vec<OnceLock<Option<BlockSchema>>>>,
}

/// One form of a member as a table spells it: `vpc:C:b@ab`.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub name: &'static str,
    flags: &'static str,
    pub ty: &'static str,
    /// The letters of the releases that have this form. Empty if all that have the parent do.
    pub letters: &'static str,
}

impl Table {
    pub const fn new(provider: &'static str, text: &'static str) -> Self {
        Self { provider, text, releases: OnceLock::new(), lines: OnceLock::new(), places: OnceLock::new() }
    }

    /// Oldest first.
    pub fn releases(&'static self) -> &'static [Release] {
        self.releases.get_or_init(|| {
            let versions = self.text.lines().next().unwrap_or_default().split(' ');
            let release = |(text, letter): (&str, char)| {
                let mut numbers = text.split('.').map(|number| number.parse().unwrap_or(0));
                let version = [(); 3].map(|()| numbers.next().unwrap_or(0));
                Release { major: version[0], version, table: self, letter, decoded: OnceLock::new() }
            };
            versions.zip('a'..).map(release).collect()
        })
    }

    fn lines(&self) -> &[Line] {
        self.lines.get_or_init(|| {
            let line = |(start, end): (usize, usize)| {
                let text = &self.text[start + 1..end];
                let (key, members) = text.split_once('\t').unwrap_or((text, ""));
                Line { key, members, words: OnceLock::new() }
            };
            let breaks = Vec::from_iter(memchr::memchr_iter(b'\n', self.text.as_bytes()));
            breaks.iter().copied().zip(breaks.iter().copied().skip(1)).map(line).collect()
        })
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.places.get_or_init(|| self.lines().iter().map(|line| line.key).zip(0..).collect()).get(key).copied()
    }

    pub fn line(&self, key: &str) -> Option<&Line> {
        Some(&self.lines()[self.position(key)?])
    }
}

impl Line {
    /// The letters of the releases that have the block. Empty if all do.
    pub fn letters(&self) -> &'static str {
        self.members.strip_prefix('@').and_then(|rest| rest.split(' ').next()).unwrap_or_default()
    }

    /// Every form of every member, sorted by name.
    pub fn words(&self) -> &[Word] {
        self.words.get_or_init(|| self.members.split(' ').filter_map(Word::parse).collect())
    }
}

impl Release {
    /// The block with a key such as `provider` or `resource.aws_instance`.
    pub fn get(&'static self, key: &str) -> Option<&'static BlockSchema> {
        let (lines, position) = (self.table.lines(), self.table.position(key)?);
        let slots = self.decoded.get_or_init(|| lines.iter().map(|_| OnceLock::new()).collect());
        slots[position].get_or_init(|| self.block(&lines[position])).as_ref()
    }

    /// The member that a path such as `["ingress", "from_port"]` leads to, in the block with this key.
    pub fn member_at(&'static self, key: &str, path: &[impl AsRef<str>]) -> Option<&'static Member> {
        self.get(key)?.member_at(path)
    }

    /// The versions that this schema may describe: its whole major release. Where a major has two schemas, each
    /// reaches up to the other, since the change lies somewhere between them.
    pub fn versions(&self) -> Range<[u32; 3]> {
        let same_major = || self.table.releases().iter().filter(|other| other.major == self.major);
        let earlier = same_major().rfind(|other| other.letter < self.letter);
        let later = same_major().find(|other| other.letter > self.letter);
        let start = [self.major, earlier.map_or(0, |earlier| earlier.version[1] + 1), 0];
        start..later.map_or([self.major + 1, 0, 0], |later| [self.major, later.version[1], 0])
    }

    fn block(&'static self, line: &Line) -> Option<BlockSchema> {
        if !line.letters().is_empty() && !line.letters().contains(self.letter) {
            return None;
        }
        let members = line.words().chunk_by(|a, b| a.name == b.name).filter_map(|forms| self.member(forms));
        let (itself, members): (Vec<_>, _) = members.partition(|member| member.name == ITSELF);
        Some(BlockSchema::new(members, !itself.is_empty()))
    }

    /// `forms` holds every form that one member has had.
    fn member(&'static self, forms: &[Word]) -> Option<Member> {
        let own = self.form(forms)?;
        let mut later = self.table.releases().iter().filter(|other| other.letter > self.letter);
        let reshaped = later.find(|later| later.form(forms).is_some_and(|form| form.spelling() != own.spelling()));
        Some(Member {
            name: own.name,
            ty: self.ty(own.ty)?,
            is_block: own.flags.contains('B'),
            is_nested_attribute: own.flags.contains('N'),
            required: own.flags.contains('R'),
            read_only: own.is_read_only(),
            sensitive: own.flags.contains('S'),
            at_most_one: own.flags.contains('1'),
            deprecated: own.flags.contains('D'),
            reshaped_in: reshaped.map(|release| release.major),
        })
    }

    fn form(&self, forms: &[Word]) -> Option<Word> {
        forms.iter().copied().find(|form| form.letters.is_empty() || form.letters.contains(self.letter))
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

/// What decides how a member is written in a configuration.
#[derive(PartialEq)]
enum Spelling {
    Block,
    SequenceOfObjects,
    Sequence,
    Mapping,
    Anything,
    Scalar,
}

impl Word {
    fn parse(text: &'static str) -> Option<Self> {
        let (name, rest) = text.split_once(':')?;
        let (flags, rest) = rest.split_once(':')?;
        let (ty, letters) = rest.split_once('@').unwrap_or((rest, ""));
        Some(Self { name, flags, ty, letters })
    }

    pub fn is_read_only(self) -> bool {
        self.flags.contains('C')
    }

    fn spelling(self) -> Spelling {
        match self.ty.as_bytes() {
            _ if self.flags.contains('B') => Spelling::Block,
            [b'L' | b'S', b'#', ..] => Spelling::SequenceOfObjects,
            [b'L' | b'S', ..] => Spelling::Sequence,
            [b'M' | b'#', ..] => Spelling::Mapping,
            [b'd'] => Spelling::Anything,
            _ => Spelling::Scalar,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::embedded::{LANGUAGE, TABLES};
    use super::*;

    static SHOP: Table = Table::new(
        "shop",
        "1.4.0 2.0.1 3.9.0\n\
         #0\tkey:R:s weight::n@c\n\
         resource.shop_cart\tlabels::Ms@a labels:B:S#0@bc size::n@ab size:R:n@c tax::b@a\n\
         resource.shop_till\t@ab !:D:b@b drawer::s@a drawer:D:s@b\n",
    );

    fn member(position: usize, name: &str) -> Option<&'static Member> {
        SHOP.releases()[position].get("resource.shop_cart")?.get(name)
    }

    #[test]
    fn a_release_has_only_the_types_and_members_marked_with_its_letter() {
        let has_till = SHOP.releases().iter().map(|release| release.get("resource.shop_till").is_some());
        assert_eq!(has_till.collect::<Vec<_>>(), [true, true, false]);
        assert!(member(0, "tax").is_some() && member(1, "tax").is_none());
        let has_weight = |position| member(position, "labels").unwrap().ty.object().unwrap().get("weight").is_some();
        assert!(!has_weight(1) && has_weight(2));
    }

    #[test]
    fn a_member_knows_the_first_later_release_that_spells_it_differently() {
        assert_eq!(member(0, "labels").unwrap().reshaped_in, Some(2));
        assert_eq!(member(1, "labels").unwrap().reshaped_in, None);
        assert_eq!(member(0, "size").unwrap().reshaped_in, None, "being required is no other spelling");
    }

    #[test]
    fn every_embedded_member_decodes_and_can_be_found() {
        for table in TABLES.iter().chain([&LANGUAGE]) {
            assert!(table.text.ends_with('\n'), "the last line of {} would be missed", table.provider);
            for line @ Line { key, .. } in table.lines() {
                let blocks: Vec<_> = table.releases().iter().filter_map(|release| release.get(key)).collect();
                for Word { name, .. } in line.words() {
                    let is_found = blocks.iter().any(|block| block.get(name).is_some()) || *name == ITSELF;
                    assert!(is_found, "{} {key} lacks {name}", table.provider);
                }
            }
        }
    }

    #[test]
    fn a_type_and_a_member_are_deprecated_only_in_the_releases_that_say_so() {
        let till = |position: usize| SHOP.releases()[position].get("resource.shop_till").unwrap();
        assert!(!till(0).deprecated && !till(0).members[0].deprecated);
        assert!(till(1).deprecated && till(1).members[0].deprecated && till(1).members.len() == 1);
    }
}
