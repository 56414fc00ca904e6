#!/bin/sh
# Writes the whole static site to dist/, and an archive of it. It needs only Go.
# With a folder as its argument, it adds the scenarios and lessons in that folder.
set -eu
if [ $# -eq 1 ]; then
  case $1 in
    /* | -*) ;;
    *) set -- "$PWD/$1" ;;
  esac
fi
cd "$(dirname "$0")"
exec go run ./site/build "$@"
