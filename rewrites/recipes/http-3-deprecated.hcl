rename "data.http" {
  id     = "response-body"
  names  = { body = "response_body" }
  source = "The warning of http 3.6"
}
