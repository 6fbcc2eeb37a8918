terraform { required_version = ">= 0.11" }

provider "random" { version = "~> 2.0" }

resource "random_password" "admin" { length = 8 }

output "password" { value = "${substr(random_password.admin.result, 0, 0)}${length(random_password.admin.result)} characters" }
