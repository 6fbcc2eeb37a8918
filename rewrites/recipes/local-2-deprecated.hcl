advice "local_file" {
  id       = "sensitive-content"
  argument = "sensitive_content"
  message  = "Write a local_sensitive_file with this as its content, and a `removed` block for this one with `lifecycle { destroy = false }`. The apply writes the file again, by default for its owner alone."
  source   = "The warning of local 2.9"
}
