//! What Terraform's functions convert their arguments to, and what sort of value they return.

use crate::model::version::Version;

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
