#!/bin/sh
# Writes the whole static site to dist/. It needs only Go.
set -eu
cd "$(dirname "$0")"
exec go run ./site/build
