** ${file("${texts}/welcome.txt")}
