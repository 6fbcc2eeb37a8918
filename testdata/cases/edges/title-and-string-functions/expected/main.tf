variable "on" {
  default = "0" # 0.11 read false as "0"
}

output "all" {
  value = "${upper(var.on)} ${length(var.on)} ${lower(true)} ${base64encode(1.0)} ${format("%s-%v", var.on, true)} ${format("%.2f", 1.005)}"
}
