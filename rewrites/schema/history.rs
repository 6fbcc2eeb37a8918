//! Which releases of a provider have a block or a member. The table says so for all of them at once, which spares
//! decoding each release.

use super::compact::{Table, Word};

/// One bit for each embedded release of a provider, oldest first.
pub(crate) type ReleaseSet = u32;

/// One block, such as `resource.aws_eip`, through all the embedded releases of its provider.
#[derive(Clone, Copy)]
pub(crate) struct History {
    table: &'static Table,
    words: &'static [Word],
    /// The releases that have the block.
    releases: ReleaseSet,
}

impl History {
    pub(super) fn of(table: &'static Table, key: &str) -> Option<Self> {
        let line = table.line(key)?;
        let all = (1 << table.releases().len()) - 1;
        Some(Self { table, words: line.words(), releases: all & release_set(line.letters()) })
    }

    /// The releases that have the member at a path such as `["ingress", "from_port"]`, or the block itself if the path
    /// is empty. With `is_set`, a release counts only if the member can be set there.
    pub fn releases_with(self, path: &[&str], is_set: bool) -> ReleaseSet {
        let Some((name, rest)) = path.split_first() else { return self.releases };
        let from_name = &self.words[self.words.partition_point(|word| word.name < *name)..];
        let releases_of = |form: &Word| {
            let inside = match rest {
                [] if is_set && form.is_read_only() => 0,
                [] => ReleaseSet::MAX,
                _ => Self::of(self.table, form.ty.strip_prefix(['L', 'S']).unwrap_or(form.ty))
                    .map_or(0, |block| block.releases_with(rest, is_set)),
            };
            self.releases & release_set(form.letters) & inside
        };
        from_name.iter().take_while(|word| word.name == *name).map(releases_of).fold(0, |all, more| all | more)
    }
}

/// The table writes no letters for what every release has.
fn release_set(letters: &str) -> ReleaseSet {
    if letters.is_empty() { ReleaseSet::MAX } else { letters.bytes().map(|letter| 1 << (letter - b'a')).sum() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{BlockSchema, history, releases};

    fn paths_in(block: &'static BlockSchema) -> Vec<Vec<&'static str>> {
        let with_inner = |member: &'static crate::schema::Member| {
            let inner = member.ty.object().into_iter().flat_map(paths_in);
            inner.chain([Vec::new()]).map(|rest| [vec![member.name], rest].concat())
        };
        block.members.iter().flat_map(with_inner).collect()
    }

    #[test]
    fn an_unknown_type_has_no_history_and_an_unknown_member_no_release() {
        assert!(history("aws", "resource.aws_teapot").is_none());
        let address = history("aws", "resource.aws_eip").unwrap();
        assert_eq!(address.releases_with(&["spout"], false), 0);
        assert_eq!(address.releases_with(&["tags", "Name"], false), 0);
    }

    #[test]
    fn it_agrees_with_each_release_as_decoded() {
        for (provider, key) in [
            ("aws", "resource.aws_eip"),
            ("aws", "data.aws_subnet_ids"),
            ("aws", "resource.aws_lb_listener_rule"),
            ("docker", "resource.docker_service"),
            ("helm", "provider"),
            ("google", "resource.google_container_cluster"),
        ] {
            let paths = releases(provider).filter_map(|release| release.get(key)).flat_map(paths_in);
            for (path, is_set) in paths.flat_map(|path| [(path.clone(), false), (path, true)]) {
                let has = releases(provider)
                    .map(|release| release.member_at(key, &path).is_some_and(|member| !(is_set && member.read_only)));
                let expected: ReleaseSet = has.zip(0..).map(|(has, bit)| ReleaseSet::from(has) << bit).sum();
                assert_eq!(history(provider, key).unwrap().releases_with(&path, is_set), expected, "{key} {path:?}");
            }
        }
    }
}
