module "own" {
  source   = "./banner"
  template = "own.tpl"
}

module "plain" {
  source = "./banner"
}

output "banners" {
  value = "${module.own.text}${module.plain.text}"
}
