terraform { required_version = ">= 0.12" }

provider "random" { version = "~> 2.0" }

resource "random_password" "admin" { length = 8 }

output "password" { value = "${""}${length(random_password.admin.result)} characters" }
