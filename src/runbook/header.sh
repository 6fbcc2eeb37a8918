#!/bin/sh
# A runbook, written by tflift. It takes each state to where the code now is.
#
#   sh FILE         rehearses on copies, and changes no state
#   sh FILE apply   does the same, and then stores each copy as the real state
#
# A root's states are stored only when the plans of all its workspaces show no
# change. Nothing is ever applied to your infrastructure. After a stop, or a
# kill, run it again. It finds the roots from its own folder, so do not move it.
#
#   TERRAFORM        the release to go to, such as tofu (default: terraform)
#   TERRAFORM_0_11   Terraform 0.11, for what later releases cannot do: to rename
#                    what they cannot name, and to fetch a backup that 0.11 can read
#   TFLIFT           tflift, which reads the plans
#
# shellcheck disable=SC1003,SC2016 # Names and messages are text, whatever signs they hold.
