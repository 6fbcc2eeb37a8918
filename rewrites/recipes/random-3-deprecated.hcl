rename "random_string" "random_password" {
  id     = "numeric"
  since  = "3.3"
  names  = { number = "numeric" }
  source = "The warning of random 3.9"
}
