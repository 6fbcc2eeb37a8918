variable "site" {
  default {
    db "p" {
      a = "1"
    }
    db "q" {
      a = "2"
    }
  }
}

output "site" {
  value = "${jsonencode(var.site)}"
}
