locals {
  ports = ["80", "443", "80"]
  mixed = ["a", 1, "1"] # 0.11 read true as "1"
}

output "all" {
  value = "${join(",", local.ports, local.mixed)} ${join(",", sort(local.ports))} ${join(",", distinct(concat(local.ports, ["80"])))} ${length(compact(local.mixed))} ${local.ports[0] == "80"}"
}
