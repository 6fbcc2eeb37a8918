output "policy" {
  value = <<EOT
{"allow": true}
  ${""~}
EOT
}
