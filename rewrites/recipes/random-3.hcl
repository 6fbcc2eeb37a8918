# random, from 2 to 3.

reference "random_id" {
  id        = "id-b64"
  attribute = "b64"
  read      = new.b64_url
  source    = "Changelog 3.0.0: random_id"
}
