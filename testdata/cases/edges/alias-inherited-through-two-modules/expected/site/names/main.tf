resource "random_pet" "host" {
  provider = random.spare
}

provider "random" {
  alias = "spare"
}
