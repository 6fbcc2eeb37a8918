tags_site = {
  site = "east"
}
