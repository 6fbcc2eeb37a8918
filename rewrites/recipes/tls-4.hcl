# tls, from 3 to 4.

drop "tls_self_signed_cert" "tls_cert_request" {
  id        = "self-signed-cert-key-algorithm"
  arguments = ["key_algorithm"]
  source    = "Changelog 4.0.0: tls_self_signed_cert"
}

drop "tls_locally_signed_cert" {
  id        = "locally-signed-cert-ca-key-algorithm"
  arguments = ["ca_key_algorithm"]
  source    = "Changelog 4.0.0: tls_locally_signed_cert"
}

# The old state lacks set_subject_key_id and others, and tls 4 takes that for a change even under
# `ignore_changes = all`. Private keys are kept.
report "tls_self_signed_cert" "tls_locally_signed_cert" {
  id      = "self-signed-cert"
  level   = "replaces"
  message = "A certificate made by tls 3.1 or earlier is issued again, from the same private key, and whatever holds its text changes with it. No code prevents that. Plan for the new certificate, or leave tls out of --providers."
  source  = "Planned with tls 4.3.0 over the state of tls 2.2.0"
}

# The old state has "" for each part of the subject that is not set.
report "tls_cert_request" {
  id      = "cert-request"
  message = "A request made by tls 3.1 or earlier is made again unless its subject sets every part, and so is the certificate signed from it. lifecycle { ignore_changes = [subject] } keeps the request."
  source  = "Planned with tls 4.3.0 over the state of tls 2.2.0"
}

report "data.tls_certificate" {
  id        = "data-certificate-id"
  attribute = "id"
  message   = "id was the time of reading and is now a hash of the chain. Read certificates[*].sha1_fingerprint for a lasting value."
  source    = "Changelog 3.4.0"
}
