# local, from 1 to 2.

default "local_file" {
  id       = "file-content"
  when     = old.sensitive_content == null && old.content_base64 == null && old.source == null
  argument = "content"
  value    = ""
  source   = "Changelog 2.2.3: exactly one kind of content"
}

# The state has no content at all, and "" would replace the file.
ignore "local_file" {
  id       = "file-content-ignore"
  when     = old.content == null && old.sensitive_content == null && old.content_base64 == null && old.source == null
  argument = "content"
  source   = "Observed with local 1.4 and 2.9"
}
