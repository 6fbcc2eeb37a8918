size    = 3
network = "default"
