${join("+", list(who, "guests"))}
