//! Version constraints, as `required_version` and providers' `version` spell them.

use crate::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version(pub [u32; 3]);

/// The versions from `lowest` up to, but not including, `limit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Constraint {
    pub lowest: Version,
    pub limit: Option<Version>,
}

impl Version {
    pub const V0_12: Self = Self([0, 12, 0]);
    pub const V0_13: Self = Self([0, 13, 0]);
    /// The first release that writes a lock file.
    pub const V0_14: Self = Self([0, 14, 0]);
    /// The first release that treats what is computed from a sensitive attribute as sensitive.
    pub const V0_15: Self = Self([0, 15, 0]);

    /// The oldest release of Terraform that a target stands for.
    pub fn oldest_of(target: Target) -> Self {
        match target {
            Target::V0_12 => Self::V0_12,
            Target::V0_13 => Self::V0_13,
            Target::V1 => Self([1, 0, 0]),
        }
    }

    /// The newest release of Terraform that a target stands for.
    pub fn newest_of(target: Target) -> Self {
        match target {
            Target::V0_12 => Self([0, 12, 31]),
            Target::V0_13 => Self([0, 13, 7]),
            Target::V1 => Self([1, u32::MAX, 0]),
        }
    }

    /// The version, and how many of its numbers were written.
    pub fn parse(text: &str) -> Option<(Self, usize)> {
        let release = text.trim().trim_start_matches('v').split(['-', '+']).next()?;
        let mut numbers = [0; 3];
        let mut written = 0;
        for (slot, number) in numbers.iter_mut().zip(release.split('.')) {
            *slot = number.parse().ok()?;
            written += 1;
        }
        Some((Self(numbers), written))
    }

    /// The first version that differs from this one at `position`.
    fn next(mut self, position: usize) -> Self {
        self.0[position] = self.0[position].saturating_add(1);
        self.0[position + 1..].fill(0);
        self
    }
}

/// As people write it in a constraint: `2.7` or `0.12.20`.
impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            [major, minor, 0] => write!(f, "{major}.{minor}"),
            [major, minor, patch] => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}

impl Constraint {
    /// Terms that cannot be read allow everything.
    pub fn parse(text: &str) -> Self {
        text.split(',').filter_map(Self::term).fold(Self::default(), Self::and)
    }

    fn term(term: &str) -> Option<Self> {
        let term = term.trim();
        let number = term.trim_start_matches(['<', '>', '=', '~', '!']);
        let (version, written) = Version::parse(number)?;
        let (lowest, limit) = match &term[..term.len() - number.len()] {
            "" | "=" => (version, Some(version.next(2))),
            ">=" => (version, None),
            ">" => (version.next(2), None),
            "<" => (Version::default(), Some(version)),
            "<=" => (Version::default(), Some(version.next(2))),
            // Only the last number written may grow: `~> 2.7` ends before 3.0, and `~> 2.7.1` before 2.8.
            "~>" => (version, Some(version.next(written.saturating_sub(2)))),
            _ => return None,
        };
        Some(Self { lowest, limit })
    }

    pub fn and(self, other: Self) -> Self {
        Self { lowest: self.lowest.max(other.lowest), limit: self.limit.into_iter().chain(other.limit).min() }
    }

    /// Whether it allows this version or a later one.
    pub fn reaches(self, version: Version) -> bool {
        self.limit.is_none_or(|limit| version < limit)
    }

    /// Whether it allows no version at all.
    pub fn is_empty(self) -> bool {
        !self.reaches(self.lowest)
    }

    pub fn reaches_major(self, major: u32) -> bool {
        self.reaches(Version([major, 0, 0]))
    }

    /// Whether every 0.11 release is shut out. `> 0.11.14` counts: nobody meant 0.11.15 by it.
    pub fn excludes_0_11(self) -> bool {
        self.lowest > Version([0, 11, 14]) && self.reaches(Version::V0_12)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pessimistic_constraint_lets_only_its_last_number_grow() {
        assert_eq!(Constraint::parse("~> 0.11.7").limit, Some(Version::V0_12));
        assert_eq!(Constraint::parse("~> 0.11").limit, Some(Version([1, 0, 0])));
    }

    #[test]
    fn only_a_floor_past_0_11_marks_newer_code() {
        for newer in [">= 0.12", "~> 1.5", "0.12.31", "> 0.11.14", ">= 0.12.0-beta1, < 2"] {
            assert!(Constraint::parse(newer).excludes_0_11(), "{newer}");
        }
        for older in [">= 0.10.3, < 0.12", "~> 0.11", "0.11.15", "> 0.11", "= 0.9.11", "nonsense"] {
            assert!(!Constraint::parse(older).excludes_0_11(), "{older}");
        }
    }
}
