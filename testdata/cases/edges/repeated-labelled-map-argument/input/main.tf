module "pool" {
  source = "./pool"

  sizes "small" {
    cpu = "1"
  }

  sizes "large" {
    cpu = "8"
  }
}

output "sizes" {
  value = "${module.pool.names}"
}
