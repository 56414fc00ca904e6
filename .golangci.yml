version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - unconvert
  exclusions:
    paths:
      - node_modules
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
