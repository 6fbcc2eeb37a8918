//! The provider recipes in this folder, as data. `docs/provider-recipes.md` describes their format.

pub(crate) mod book;
mod names;
pub(crate) mod read;
pub(crate) mod terms;

pub(crate) use self::book::Recipes;
use self::terms::Term;

/// One change that a major release made to one type.
#[derive(Clone)]
pub(crate) struct Recipe {
    /// The code of its findings. Users keep it in their TODOs, so it never changes.
    pub id: String,
    pub major: u32,
    /// It is for `--modernize`: the target still takes the old form, with a warning.
    pub is_deprecation: bool,
    /// The release that made the change, if that was not MAJOR.0.
    pub since: Option<[u32; 3]>,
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
    /// What to tell a person where it is made.
    pub afterwards: Option<String>,
    pub operation: Operation,
    /// The guide or changelog entry that it rests on, for the table in the manual.
    #[cfg(test)]
    pub source: String,
}

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "recipes are read once, and a box would stop patterns from reaching inside"
)]
pub(crate) enum Operation {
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
        take: Vec<String>,
    },
    Report {
        subject: Subject,
        level: Level,
        same_in: Vec<Term<'static>>,
    },
    /// Only gives its message to the finding for a deprecated argument, attribute or type.
    Advice {
        name: Option<String>,
    },
    /// An argument that a plan may fill in without changing the resource. The message is the reason.
    Harmless {
        name: String,
        when_filled: Filling,
    },
}

/// What it means if a plan gives a value to a harmless argument that had none.
#[derive(Clone, Copy)]
pub(crate) enum Filling {
    /// The default is what the resource has already.
    AsItWas,
    /// The provider never sends the argument to the service.
    StateOnly,
}

#[derive(Clone)]
pub(crate) struct Reshape {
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
pub(crate) struct Split {
    pub to: String,
    pub write: Vec<Written>,
    /// Whether the old arguments made anything. Without it, they always did.
    pub exists: Option<Term<'static>>,
    pub import_id: Term<'static>,
    /// The attributes that references read from the new resource from now on.
    pub attributes: Vec<String>,
    /// Lists of entries for the new resource's `ignore_changes`.
    pub ignores: Vec<Term<'static>>,
    /// The types that need the new resource to exist, wherever they refer to the old one.
    pub needed_by: Vec<String>,
    pub parts: Option<Parts>,
}

/// A further resource for each of the blocks or elements that a `split` takes, such as each inline policy of a role.
#[derive(Clone)]
pub(crate) struct Parts {
    pub to: String,
    /// The argument of `write` that tells one part from another.
    pub key: String,
    pub write: Vec<Written>,
    /// `part` stands for the arguments in `write`.
    pub import_id: Term<'static>,
}

/// An item of a recipe's `write` block.
#[derive(Clone)]
pub(crate) enum Written {
    Argument { name: String, value: Term<'static> },
    Block { name: String, items: Vec<Written> },
    Dynamic { name: String, iterator: String, for_each: Term<'static>, items: Vec<Written> },
}

/// How the state follows a resource to its new type.
#[derive(Clone)]
pub(crate) enum StateChange {
    /// A data source has no state to keep.
    None,
    Moved,
    /// With no template, the resource is imported by the `id` that the state has.
    Import(Option<Term<'static>>),
}

#[derive(Clone)]
pub(crate) enum Subject {
    Block,
    Argument(String),
    Attribute(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    Note,
    Finding,
    Replaces,
}

impl Recipe {
    /// The release that made the change, for a message: `5`, or `5.25`.
    pub fn release(&self) -> String {
        self.since.map_or(self.major.to_string(), |[major, minor, _]| format!("{major}.{minor}"))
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
            | Operation::Advice { name: Some(name) }
            | Operation::Report { subject: Subject::Argument(name) | Subject::Attribute(name), .. } => {
                vec![std::slice::from_ref(name)]
            }
            Operation::Reshape(reshape) => reshape.take.iter().map(Vec::as_slice).collect(),
            _ => Vec::new(),
        }
    }
}
