//! What Terraform's functions do with their arguments, and what sort of value they return.

use super::{Key, Within, key_of};
use crate::model::version::Version;
use crate::syntax::views::Call;

/// What a call does with the value of one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing<'a> {
    /// The result is computed from it, as in `upper(x)`.
    Used,
    /// The result may be the value itself, as in `try(x, "")`.
    Whole,
    /// The result is the value in another type, as in `toset(x)`.
    Converted,
    /// The result holds the value's elements, as in `concat(x, ["a"])`.
    Parts,
    /// The result is one of the value's elements, as in `lookup(x, "a")`.
    Picked(Key<'a>),
    /// The value becomes an element of the result, as in `list(x)`.
    Wrapped(Within<'a>),
    /// The value's elements move from a map to a list or the reverse, as in `values(x)`.
    Moved(Within<'a>),
    /// The value's elements end up in a list of lists, as in `chunklist(x, 2)`.
    Chunked,
    /// The lists in the value become one, as in `flatten(x)`.
    Flattened,
    /// Only the number or the keys of its elements count, as in `length(x)`.
    Measured,
}

/// What a call does with the argument at a position, counted from zero.
pub(crate) fn passing(call: Call<'_>, position: usize) -> Passing<'_> {
    let key_at = |position: usize| call.arguments().nth(position).and_then(key_of);
    match (call.name(), position) {
        ("try" | "coalesce" | "sensitive" | "nonsensitive", _) | ("lookup", 2) => Passing::Whole,
        ("tostring" | "tolist" | "toset" | "tomap", 0) => Passing::Converted,
        ("concat" | "coalescelist" | "merge" | "setunion", _) => Passing::Parts,
        ("slice" | "reverse" | "compact" | "distinct" | "sort" | "matchkeys" | "setsubtract", 0) => Passing::Parts,
        ("element" | "one", 0) => Passing::Picked(None),
        ("lookup", 0) => Passing::Picked(key_at(1)),
        ("list", _) => Passing::Wrapped(Within::Item),
        ("map", _) if position % 2 == 1 => Passing::Wrapped(Within::Key(key_at(position - 1))),
        ("values", 0) => Passing::Moved(Within::Item),
        ("zipmap", 1) => Passing::Moved(Within::Key(None)),
        ("chunklist", 0) | ("setproduct", _) => Passing::Chunked,
        ("flatten", 0) => Passing::Flattened,
        ("length" | "keys", 0) => Passing::Measured,
        _ => Passing::Used,
    }
}

/// Whether the function compares the elements that it passes on, so that their values decide its result.
pub(crate) fn compares_elements(function: &str) -> bool {
    matches!(function, "distinct" | "sort" | "setunion" | "setsubtract")
}

/// Whether the function never passes on `null` or `""`.
pub(super) fn drops_empty(function: &str) -> bool {
    matches!(function, "coalesce" | "compact")
}

/// The scalar that a value is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    Text,
    Whole,
    Number,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Returns {
    String,
    /// A string that is never empty and shows nothing of its input.
    Digest,
    Number,
    Bool,
    Strings,
    /// It depends on the arguments.
    Varies,
}

/// A letter for each parameter, the last repeating: `s` string, `S` list of strings, `i` whole
/// number, `f` any number, `*` passed as it is.
fn signature(function: &str) -> (&'static str, Returns) {
    match function {
        "abspath" | "base64decode" | "basename" | "chomp" | "dirname" | "file" | "lower" | "pathexpand" | "replace"
        | "rsadecrypt" | "title" | "trim" | "trimprefix" | "trimspace" | "trimsuffix" | "upper" | "urlencode"
        | "base64encode" | "filebase64" | "strrev" | "tostring" => ("s", Returns::String),
        "base64gzip" | "base64sha256" | "base64sha512" | "cidrnetmask" | "md5" | "sha1" | "sha256" | "sha512"
        | "timeadd" | "timestamp" | "uuid" | "filemd5" | "filesha1" | "filesha256" | "filesha512"
        | "filebase64sha256" | "filebase64sha512" | "formatdate" => ("s", Returns::Digest),
        "bcrypt" | "cidrhost" | "cidrsubnet" => ("si", Returns::Digest),
        "substr" => ("si", Returns::String),
        "indent" => ("is", Returns::String),
        "join" => ("sS", Returns::String),
        "format" | "templatefile" => ("s*", Returns::String),
        "jsonencode" | "yamlencode" => ("*", Returns::String),
        "split" => ("s", Returns::Strings),
        "formatlist" => ("s*", Returns::Strings),
        "compact" | "sort" => ("S", Returns::Strings),
        "keys" => ("*", Returns::Strings),
        "abs" | "ceil" | "floor" | "log" | "max" | "min" | "pow" | "tonumber" => ("f", Returns::Number),
        "signum" => ("i", Returns::Number),
        "length" | "index" => ("*", Returns::Number),
        "contains" | "can" | "alltrue" | "anytrue" | "tobool" => ("*", Returns::Bool),
        "fileexists" | "startswith" | "endswith" => ("s", Returns::Bool),
        "element" | "chunklist" | "slice" => ("*i", Returns::Varies),
        "lookup" => ("*s*", Returns::Varies),
        "zipmap" => ("S*", Returns::Varies),
        _ => ("*", Returns::Varies),
    }
}

fn parameter(function: &str, position: usize) -> u8 {
    let letters = signature(function).0.as_bytes();
    letters[position.min(letters.len() - 1)]
}

pub(crate) fn returns(function: &str) -> Returns {
    signature(function).1
}

/// What the argument at a position, counted from zero, is converted to.
pub(crate) fn demand(function: &str, position: usize) -> Option<Demand> {
    match parameter(function, position) {
        b's' => Some(Demand::Text),
        b'i' => Some(Demand::Whole),
        b'f' => Some(Demand::Number),
        _ if function == "map" && position.is_multiple_of(2) => Some(Demand::Text),
        _ if function == "tobool" => Some(Demand::Bool),
        _ => None,
    }
}

pub(crate) fn takes_strings(function: &str, position: usize) -> bool {
    parameter(function, position) == b'S'
}

/// Whether the argument at a position must be a list, and cannot be a set.
pub(crate) fn rejects_set(function: &str, position: usize) -> bool {
    match function {
        "concat" | "coalescelist" => true,
        "element" | "index" | "slice" => position == 0,
        "zipmap" => position == 1,
        _ => false,
    }
}

/// Whether the first argument is the path of a file that the function reads.
pub(crate) fn reads_file(function: &str) -> bool {
    function.starts_with("file") || function == "templatefile"
}

/// The release that brought a function, if 0.11 did not have it.
pub(crate) fn since(function: &str) -> Option<Version> {
    Some(Version(match function {
        "csvdecode" | "filebase64" | "fileexists" | "formatdate" | "jsondecode" | "reverse" | "setintersection"
        | "setproduct" | "setunion" | "strrev" | "templatefile" | "tobool" | "tolist" | "tomap" | "tonumber"
        | "toset" | "tostring" => [0, 12, 0],
        "range" | "yamldecode" | "yamlencode" => [0, 12, 2],
        "abspath" => [0, 12, 4],
        "regex" | "regexall" => [0, 12, 7],
        "fileset" => [0, 12, 8],
        "cidrsubnets" | "parseint" => [0, 12, 10],
        "trim" | "trimprefix" | "trimsuffix" => [0, 12, 17],
        "can" | "try" => [0, 12, 20],
        "setsubtract" => [0, 12, 21],
        "sum" => [0, 13, 0],
        "alltrue" | "anytrue" => [0, 14, 0],
        "nonsensitive" | "one" | "sensitive" => [0, 15, 0],
        "endswith" | "startswith" => [1, 3, 0],
        "strcontains" => [1, 5, 0],
        _ => return None,
    }))
}

pub(crate) fn is_newer(function: &str) -> bool {
    since(function).is_some()
}
