# archive, from 1 to 2. Both releases make the same bytes from the same files.

report "archive_file" "data.archive_file" {
  id       = "file-excludes"
  argument = "excludes"
  when     = length(old.excludes) > 0 && (strcontains(join("", old.excludes), "*") || strcontains(join("", old.excludes), "?") || strcontains(join("", old.excludes), "[") || strcontains(join("", old.excludes), "{"))
  message  = "An entry with *, ?, [ or { is now a pattern, and leaves out every file that matches. It used to name only a file of that very name. Remove such an entry to keep the archive as it is."
  source   = "Changelog 2.5.0"
}
