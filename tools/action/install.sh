#!/usr/bin/env bash
# Puts tflift on the PATH of a GitHub job: the one that is there, the release that the action's tag names, or else a build.
set -euo pipefail
if command -v tflift >/dev/null; then
  exit
fi

folder=$(mktemp -d "$RUNNER_TEMP/tflift.XXXXXX")
cd "$folder"
case $RUNNER_ARCH in ARM64) processor=aarch64 ;; *) processor=x86_64 ;; esac
case $RUNNER_OS in macOS) system=darwin ;; Windows) system=windows ;; *) system=linux ;; esac

if [[ $TFLIFT_REF == v* ]] &&
  gh release download "$TFLIFT_REF" --repo "$TFLIFT_REPOSITORY" --pattern "tflift-*-$processor-*-$system*"; then
  checksums=(*.sha256)
  archive=${checksums[0]%.sha256}
  if [[ $system == darwin ]]; then shasum -a 256 -c "${checksums[0]}"; else sha256sum -c "${checksums[0]}"; fi
  if [[ $system == windows ]]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
  mv tflift-*/ bin
else
  cargo install --locked --root . --path "$GITHUB_ACTION_PATH"
fi
echo "$folder/bin" >>"$GITHUB_PATH"
