resource "random_pet" "host" {
  provider = "random.spare"
}
