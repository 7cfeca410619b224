#!/usr/bin/env bash
# Installs the command line outside the checkout, from `npm pack` and from a git URL (so, from the last commit).
# Runs an audit with each.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PENUMBRA_PASSPHRASE='an installed passphrase'

check() {
  local spec=$1 home
  home=$(mktemp -d "$work/XXXX")
  cd "$home"
  echo "Node $(node --version): installing $spec"
  npm install --prefix . --no-audit --no-fund --prefer-offline --loglevel=error "$spec"
  local penumbra=node_modules/.bin/penumbra run=(--levels 0.5 --repeats 1 --trees 5 --quiet)
  $penumbra sample --people 2000 --out .
  $penumbra audit people.csv links.csv "${run[@]}" --report audit.html
  $penumbra import people.csv links.csv --archive case.penumbra --quiet
  $penumbra run case.penumbra "${run[@]}" --report run.html
  grep -q '"complete":true' audit.html
  cmp audit.html run.html
}

tarball=$work/$(cd "$root" && npm pack --silent --pack-destination "$work")
for spec in "$tarball" "git+file://$root"; do (check "$spec"); done
