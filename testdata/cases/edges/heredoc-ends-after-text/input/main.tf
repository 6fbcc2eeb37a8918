locals {
  flags = <<END
--a
--bEND

  motd = <<1ST
hello
1ST

  spaced = <<END
one
END 
two
END
}

output "all" {
  value = "${jsonencode(list(local.flags, local.motd, local.spaced))}"
}
