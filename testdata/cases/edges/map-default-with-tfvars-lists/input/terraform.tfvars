zones = {
  us = ["b", "c"]
}
