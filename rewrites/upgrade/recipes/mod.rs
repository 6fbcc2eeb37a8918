//! The recipes in `rewrites/recipes`, as data. `docs/provider-recipes.md` describes their format.

#[cfg(test)]
mod check;
mod read;
#[cfg(test)]
mod table;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::terms::Term;
use crate::api::provider_choice::UPGRADABLE;
use crate::model::version::Version;

/// One change that a major release made to one type.
#[derive(Clone)]
pub(super) struct Recipe {
    pub major: u32,
    /// The release that made the change, if it was a later one than MAJOR.0.
    pub since: Option<Version>,
    /// The type as a schema names it: `resource.aws_eip`, `data.aws_ami` or `provider`.
    pub key: String,
    /// The nested block that it works in. Empty for the top of the resource.
    pub inside: Vec<String>,
    pub when: Option<Term<'static>>,
    /// Unlike `when`, a condition that cannot be decided does not hold the recipe back.
    pub unless: Option<Term<'static>>,
    /// The major release that undid the change. The recipe is void for that target and later ones.
    pub until: Option<u32>,
    /// What to tell a person where no rewrite is made.
    pub message: Option<String>,
    pub operation: Operation,
    /// The guide or changelog entry that it rests on, for the table in the manual.
    #[cfg(test)]
    pub source: String,
}

#[derive(Clone)]
pub(super) enum Operation {
    Rename {
        from: String,
        to: String,
        value: Option<Term<'static>>,
        read: Option<Term<'static>>,
    },
    Drop {
        name: String,
    },
    /// With `ignores_case`, the old spellings are in lower case.
    MapValues {
        name: String,
        spellings: Vec<(String, Term<'static>)>,
        ignores_case: bool,
    },
    Convert {
        name: String,
        to: Term<'static>,
    },
    Unset {
        name: String,
        values: Vec<Term<'static>>,
    },
    /// With no value, the default is an empty block.
    Default {
        name: String,
        value: Option<Term<'static>>,
    },
    Ignore {
        name: String,
    },
    Reshape(Reshape),
    Reference {
        name: String,
        read: Term<'static>,
        same_in: Vec<Term<'static>>,
        only_indexed: bool,
    },
    ReplaceType {
        to: String,
        state: StateChange,
        /// The arguments that the new type stands for, such as a `type` that chose among several.
        drop: Vec<String>,
    },
    Report {
        subject: Subject,
        level: Level,
        same_in: Vec<Term<'static>>,
    },
}

#[derive(Clone)]
pub(super) struct Reshape {
    pub take: Vec<Vec<String>>,
    pub write: Vec<Written>,
    /// The old and the new path of each value that `write` only moves.
    pub moves: Vec<(Vec<String>, Vec<String>)>,
    /// The same for `ignore_changes` alone.
    pub ignored_moves: Vec<(Vec<String>, Vec<String>)>,
    /// For a `split`, whose `write` goes into a new resource.
    pub split: Option<Split>,
}

/// The resource that takes over what a `split` takes.
#[derive(Clone)]
pub(super) struct Split {
    pub to: String,
    pub write: Vec<Written>,
    /// Whether the old arguments made anything. Without it, they always did.
    pub exists: Option<Term<'static>>,
    pub import_id: Term<'static>,
    /// The attributes that references read from the new resource from now on.
    pub attributes: Vec<String>,
}

/// An item of a recipe's `write` block.
#[derive(Clone)]
pub(super) enum Written {
    Argument { name: String, value: Term<'static> },
    Block { name: String, items: Vec<Written> },
    Dynamic { name: String, iterator: String, for_each: Term<'static>, items: Vec<Written> },
}

/// How the state follows a resource to its new type.
#[derive(Clone)]
pub(super) enum StateChange {
    /// A data source has no state to keep.
    None,
    Moved,
    /// With no template, the resource is imported by the `id` that the state has.
    Import(Option<Term<'static>>),
}

#[derive(Clone)]
pub(super) enum Subject {
    Block,
    Argument(String),
    Attribute(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Note,
    Finding,
    Replaces,
}

impl Recipe {
    /// The release that made the change, for a message: `5`, or `5.25`.
    pub fn release(&self) -> String {
        self.since.map_or(self.major.to_string(), |Version([major, minor, _])| format!("{major}.{minor}"))
    }

    /// The path from the top of the resource to one of its subjects.
    pub fn path_to(&self, subject: &[String]) -> Vec<String> {
        [&self.inside, subject].concat()
    }

    /// The old arguments, blocks or attributes that it is about, as paths from `inside`.
    pub fn subjects(&self) -> Vec<&[String]> {
        match &self.operation {
            Operation::Rename { from: name, .. }
            | Operation::Drop { name }
            | Operation::MapValues { name, .. }
            | Operation::Convert { name, .. }
            | Operation::Unset { name, .. }
            | Operation::Reference { name, .. }
            | Operation::Report { subject: Subject::Argument(name) | Subject::Attribute(name), .. } => {
                vec![std::slice::from_ref(name)]
            }
            Operation::Reshape(reshape) => reshape.take.iter().map(Vec::as_slice).collect(),
            _ => Vec::new(),
        }
    }
}

/// Each file's name without `.hcl`, and its text. `build.rs` writes the list.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

type ByType = FxHashMap<String, Vec<Recipe>>;

/// The recipes for one type, by major release and then in the order of their files.
pub(super) fn of_type(provider: &str, key: &str) -> &'static [Recipe] {
    static READ: [OnceLock<ByType>; UPGRADABLE.len()] = [const { OnceLock::new() }; UPGRADABLE.len()];
    #[cfg(test)]
    if let Some(recipes) = STAND_IN.get() {
        return recipes.get(key).map_or(&[], Vec::as_slice);
    }
    let Some(position) = UPGRADABLE.iter().position(|&name| name == provider) else { return &[] };
    let is_own = |(name, _): &(&str, &str)| name.split('-').next() == Some(provider);
    READ[position].get_or_init(|| by_type(files().filter(is_own))).get(key).map_or(&[], Vec::as_slice)
}

fn by_type<'f>(files: impl Iterator<Item = (&'f str, &'f str)>) -> ByType {
    let mut all = ByType::default();
    for (name, text) in files {
        // The files are part of the program, and a test reads every one.
        for recipe in read::file(name, text).unwrap_or_else(|error| panic!("{name}.hcl: {error}")) {
            all.entry(recipe.key.clone()).or_default().push(recipe);
        }
    }
    all.values_mut().for_each(|recipes| recipes.sort_by_key(|recipe| recipe.major));
    all
}

fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}

#[cfg(test)]
thread_local! {
    static STAND_IN: std::cell::Cell<Option<&'static ByType>> = const { std::cell::Cell::new(None) };
}

/// Has this thread use only these files, so that the test of an operation can show its recipe.
#[cfg(test)]
pub(super) fn stand_in(files: &[(&str, &str)]) {
    STAND_IN.set(Some(Box::leak(Box::new(by_type(files.iter().copied())))));
}
