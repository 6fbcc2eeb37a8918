# 0.11 read true as "1"
locals {
  script = <<EOT
echo $${HOME} ${upper("web")} ${3 + 1} 1
%{if "1" == "1"}yes%{endif}
EOT
}

output "script" {
  value = local.script
}
