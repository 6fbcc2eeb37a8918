${jsonencode(map("name", name, "port", 25))}
