output "lines" {
  # TODO(tflift): binary-files: motd.txt is not normalised UTF-8, so `file()`
  #   now rejects or alters it; convert it, or pass it on with `filebase64()`
  value = length(split("\n", file("${path.module}/motd.txt")))
}

output "shouted" {
  # TODO(tflift): binary-files: motd.txt is not normalised UTF-8, so `file()`
  #   now rejects or alters it; convert it, or pass it on with `filebase64()`
  value = upper(file("${path.module}/motd.txt"))
}
