advice "data.null_data_source" {
  id      = "data-source"
  message = "Put its inputs in a local, and read that in place of its outputs. It made text of every value, so write tostring where that counts."
  source  = "The warning of null 3.3"
}
