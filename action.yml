name: tflift
description: Fail while Terraform configuration is left to migrate, with annotations or a SARIF log.
branding:
  icon: chevrons-up
  color: purple

inputs:
  paths:
    description: The folders to check, one to a line.
    default: "."
  target:
    description: "The oldest release that the code must run on: 0.12, 0.13 or 1."
    default: "1"
  providers:
    description: keep, latest or NAME=MAJOR,...
    default: keep
  arguments:
    description: Further arguments, one to a line, such as --exclude=examples.
    default: ""
  sarif-file:
    description: Write a SARIF log to this file, in place of the annotations.
    default: ""
  token:
    description: For downloading the release of tflift that the action's tag names.
    default: ${{ github.token }}

runs:
  using: composite
  # Each input reaches the shell as a variable, so none can become code.
  steps:
    - shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        TFLIFT_REPOSITORY: ${{ github.action_repository }}
        TFLIFT_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/tools/action/install.sh"
    - shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_PROVIDERS: ${{ inputs.providers }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/tools/action/check.sh"
