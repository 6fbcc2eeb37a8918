//! Names the cause when a file cannot be read, since a parser's own message seldom does.

use crate::Problem;
use crate::model::Unread;
use crate::syntax::SyntaxError;

pub(super) struct Unreadable {
    pub problem: Problem,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// The file becomes HCL later, when it is decrypted or rendered.
    Unread(Unread),
    Syntax,
    Other,
}

impl From<Problem> for Unreadable {
    fn from(problem: Problem) -> Self {
        Self { problem, cause: Cause::Other }
    }
}

/// How git-crypt, Ansible Vault, OpenSSL (as bytes and as base64), PGP and age begin their files.
const HEADERS: [&[u8]; 7] = [
    b"\0GITCRYPT\0",
    b"$ANSIBLE_VAULT;",
    b"Salted__",
    b"U2FsdGVkX1",
    b"-----BEGIN PGP MESSAGE-----",
    b"-----BEGIN AGE ENCRYPTED FILE-----",
    b"age-encryption.org/",
];

pub(super) fn is_encrypted(bytes: &[u8]) -> bool {
    let holds = |text: &[u8]| memchr::memmem::find(bytes, text).is_some();
    // SOPS writes JSON, with each value encrypted.
    HEADERS.iter().any(|header| bytes.starts_with(header))
        || (bytes.starts_with(b"{") && holds(b"\"sops\"") && holds(b"\"ENC["))
}

/// Where the fault is in a text that does not parse, and what it is. CRLF has been taken off the text.
pub(super) fn cause(text: &str, error: SyntaxError) -> (usize, String) {
    let marker = |sign| text.starts_with(sign).then_some(0).or(text.find(&format!("\n{sign}")).map(|at| at + 1));
    let rest_of_line = text.get(error.offset..).and_then(|rest| rest.lines().next());
    let no_break_space =
        rest_of_line.and_then(|line| line.split('"').next()?.find('\u{a0}')).map(|at| error.offset + at);
    match marker("<<<<<<<").or(marker(">>>>>>>")) {
            Some(at) => (at, "this file has merge-conflict markers; resolve the conflict".into()),
            None if text.contains('\0') => {
                (0, "this file is not UTF-8 text (it may be UTF-16); save it as UTF-8".into())
            }
            None if text.contains('\r') && !text.contains('\n') => {
                (0, "this file ends its lines with CR alone, which Terraform does not accept; save it with LF".into())
            }
            None if let Some(at) = text.find('\r') => {
(at, "this is a carriage return that ends no line, as when line ends are converted twice; only 0.11 accepted it, so save the file with LF or CRLF".into())
}
None if let Some(at) = no_break_space => {
                (at, "this is a no-break space; replace it with a plain one".into())
            }
            None => (error.offset, format!("cannot parse this file: {}", error.message)),
}
}
