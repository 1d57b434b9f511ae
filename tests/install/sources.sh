#!/usr/bin/env bash
# Gets, patches and builds a small source from a mirror in a folder, in the ways that can go right and wrong.
set -euo pipefail

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

die() {
  echo "FAIL: $*" >&2
  exit 1
}

mkdir -p mirror/pool fox-1+ds cmake/patches/fox
cp "$checkout/cmake/Sources.cmake" cmake
echo red >fox-1+ds/colour
tar -czf mirror/pool/fox_1+ds.orig.tar.gz fox-1+ds
checksum=$(sha256sum <mirror/pool/fox_1+ds.orig.tar.gz | cut -d ' ' -f 1)
cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(fox LANGUAGES NONE)
include(cmake/Sources.cmake)
corsac_source(${NAME} folder cp colour ${COPY} THEN sh -c [[echo built >>"$0/../../log"]] <FOLDER>)
file(READ ${folder}/${COPY} colour)
message("The ${NAME} is ${colour}")
CMAKE

# get NAME COPY
get() {
  CORSAC_MIRROR=file://$scratch/mirror cmake -DNAME="$1" -DCOPY="$2" "-DCORSAC_SOURCE_CACHE=$scratch/a cache" -B build 2>&1
}

# gives TEXT BUILDS NAME COPY: the source is had, after that many builds in all.
gives() {
  local output
  output=$(get "${@:3}") || die "$output"
  [[ $output == *"$1"* ]] || die "expected \"$1\", but got: $output"
  [[ $(wc -l <log) == "$2" ]] || die "expected $2 builds, but there were $(wc -l <log)"
}

# refuses NAME COPY TEXT...
refuses() {
  local output text
  if output=$(get "$1" "$2"); then die "$1 was accepted: $output"; fi
  output=$(tr -s ' \n' ' ' <<<"$output")
  for text in "${@:3}"; do
    [[ $output == *"$text"* ]] || die "expected \"$text\", but got: $output"
  done
}

lock() { echo "fox $1 $2" >cmake/sources.lock; }

lock "$checksum" pool/gone.tar.gz
refuses fox a "Cannot download the source of fox, pool/gone.tar.gz" CORSAC_MIRROR
refuses hare a "has no source called hare"

lock "${checksum//?/0}" pool/fox_1+ds.orig.tar.gz
refuses fox a "The source of fox, pool/fox_1+ds.orig.tar.gz, has the SHA-256 $checksum"
[[ ! -e log && -z $(find "a cache" -name 'fox_*') ]] || die "an archive with the wrong checksum was built or kept"

lock "$checksum" pool/fox_1+ds.orig.tar.gz
gives "The fox is red" 1 fox a
rm -r mirror
gives "The fox is red" 1 fox a
gives "The fox is red" 2 fox b
refuses fox no/such/folder "Cannot build fox" "cp colour no/such/folder"
refuses fox no/such/folder "Cannot build fox"

printf '%s\n' '--- a/colour' '+++ b/colour' '@@ -1 +1 @@' -red +grey >cmake/patches/fox/01.patch
gives "The fox is grey" 3 fox a
