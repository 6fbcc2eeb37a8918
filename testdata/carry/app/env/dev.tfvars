size    = 1
network = "staging"
