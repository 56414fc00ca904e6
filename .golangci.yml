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
    rules:
      # Refusals are in the real scheduler's words, capitals and all.
      - path: core/internal/(slurm|maui)/
        text: ST1005
    paths:
      - node_modules
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
