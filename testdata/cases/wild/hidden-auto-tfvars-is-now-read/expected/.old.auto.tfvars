# TODO(tflift): unread-values: 0.11 passed over this file for the dot that its
#   name starts with, and later releases load it; delete it, or take `.auto` out
#   of its name
size = "large"
