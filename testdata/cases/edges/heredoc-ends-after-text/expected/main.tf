locals {
  flags = <<END
--a
--b${""~}
END

  motd = <<EOT
hello
EOT

  spaced = <<EOT
one
END 
two
EOT
}

output "all" {
  value = jsonencode([local.flags, local.motd, local.spaced])
}
