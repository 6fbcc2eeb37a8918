${join("-", list(who, "staff"))}
