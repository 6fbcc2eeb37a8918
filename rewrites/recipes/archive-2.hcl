# archive, from 1 to 2. Both releases make the same bytes from the same files.

report "archive_file" "data.archive_file" {
  id       = "file-excludes"
  argument = "excludes"
  level    = "note"
  message  = "An entry with *, ? or [ is now a pattern, and leaves out every file that matches."
  source   = "Changelog 2.5.0"
}
