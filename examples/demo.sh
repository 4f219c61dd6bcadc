#!/bin/sh
# Commits before/ to a scratch repository, stages after/, and tries to commit that past the hook.
set -eu
examples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The user's own hooks and commit signing have no part in this.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git init --quiet
git config user.name Demo
git config user.email demo@example.com

cp -R "$examples/before/." .
git add .
git commit --quiet --message "Add frames and links"

cp "$examples/../hooks/pre-commit" .git/hooks/
cp -R "$examples/after/." .
git add .
echo '$ git commit -m "Add a checksum and a write timeout"'
if git commit --message "Add a checksum and a write timeout"; then
  echo "The hook should have stopped this commit." >&2
  exit 1
fi

# The hook also stops a commit when it cannot run; only findings give status 1.
status=0
naturalint check --staged >/dev/null || status=$?
test "$status" -eq 1
