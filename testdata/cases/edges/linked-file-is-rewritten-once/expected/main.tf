module "a" {
  source = "./a"
}

module "b" {
  source = "./b"
}

output "both" {
  value = "${module.a.text} ${module.b.text}"
}
