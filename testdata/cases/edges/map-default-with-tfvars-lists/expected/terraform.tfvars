zones = {
  us = ["b", "c"]
  eu = ["a"]
}
