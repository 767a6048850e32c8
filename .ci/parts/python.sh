# shellcheck shell=bash
ruff check .
ruff format --check .
# Each folder of scripts is a program of its own.
git ls-files '*.py' | xargs -n 1 dirname | sort -u | grep -v '/families$' | xargs -n 1 mypy
