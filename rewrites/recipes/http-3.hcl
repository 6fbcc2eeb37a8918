# http, from 2 to 3.

report "data.http" {
  message = "A status other than 200 no longer stops the run, so an error page becomes the body. To stop as before, write lifecycle { postcondition { ... } } with condition = self.status_code == 200."
  source  = "Changelog 3.0.0"
}
