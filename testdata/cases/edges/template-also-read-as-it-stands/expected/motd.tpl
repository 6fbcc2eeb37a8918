${join(" ", list("good", "morning"))}
