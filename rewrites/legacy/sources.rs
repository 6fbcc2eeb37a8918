//! The `source` of a module from elsewhere, in a form that only 0.11 read.

/// `URL//db?ref=v1` for `URL?ref=v1//db`. Later releases ask git for a revision `v1//db`, which no revision can be
/// called. Other parameters, such as an `sshkey`, may well hold two slashes.
pub(crate) fn with_folder_before_query(source: &str) -> Option<String> {
    let (package, rest) = source.split_once('?')?;
    let (query, folder) = rest.split_once("//")?;
    let ends_in_revision = query.rsplit('&').next().is_some_and(|last| last.starts_with("ref="));
    let has_folder = package.split_once("://").map_or(package, |(_, path)| path).contains("//");
    (ends_in_revision && !has_folder && !folder.contains(['&', '?'])).then(|| format!("{package}//{folder}?{query}"))
}

#[cfg(test)]
mod tests {
    use super::with_folder_before_query;

    #[test]
    fn keeps_slashes_that_name_no_folder() {
        for source in ["git::ssh://h/r//db?ref=v1", "git::ssh://h/r?sshkey=ab//cd", "git::ssh://h/r?ref=v1&sshkey=a//b"]
        {
            assert_eq!(with_folder_before_query(source), None, "{source}");
        }
    }

    #[test]
    fn moves_a_folder_that_follows_the_revision() {
        assert_eq!(
            with_folder_before_query("git::ssh://h/r?ref=fix/a//db/b").unwrap(),
            "git::ssh://h/r//db/b?ref=fix/a"
        );
    }
}
