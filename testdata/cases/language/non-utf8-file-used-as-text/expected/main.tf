output "lines" {
  # TODO(tflift): binary-files: motd.txt is not normalised UTF-8, which `file()`
  #   now rejects or alters; pass it on with `filebase64()`
  value = length(split("\n", file("${path.module}/motd.txt")))
}

output "shouted" {
  # TODO(tflift): binary-files: motd.txt is not normalised UTF-8, which `file()`
  #   now rejects or alters; pass it on with `filebase64()`
  value = upper(file("${path.module}/motd.txt"))
}
