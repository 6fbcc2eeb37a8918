${join(",", list(lead, "guest"))}
