# local, from 1 to 2.

default "local_file" {
  when     = old.sensitive_content == null && old.content_base64 == null
  argument = "content"
  value    = ""
  source   = "Changelog 2.2.3: exactly one kind of content"
}
