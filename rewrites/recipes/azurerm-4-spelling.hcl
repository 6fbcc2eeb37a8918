# Values that azurerm took in any case, "TCP" or "tcp", and from 4 on takes only as "Tcp".
# The lists are those that `terraform validate` prints for azurerm 4.74.0.

respell "azurerm_redis_cache" {
  id        = "redis-cache-family"
  arguments = ["family"]
  spellings = ["C", "P"]
  source    = "terraform validate with azurerm 4"
}
