#!/usr/bin/env bash
# install.sh prefix|deb|fetch BUILD: gets Corsac in one of the ways of docs/installing.md, and uses it from elsewhere.
set -euo pipefail

way=$1
build=$2
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$checkout/tests/install/game" .

die() {
  echo "FAIL: $*" >&2
  exit 1
}

# expect TEXT COMMAND...
expect() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]] || die "${*:2} did not print \"$1\", but: $output"
}

# The arguments are CMake's.
build_game() {
  cmake -S game -B built -G Ninja "$@"
  cmake --build built --parallel 2
  expect $'pixel 255 0 255\nmain.cpp:16: lupa: cannot open image' built/game --validate
}

use_command() {
  "$1/bin/corsac" new fox
  expect "1 passed, 0 failed" "$1/bin/corsac" test fox
  "$1/bin/corsac" pack fox -o packed
  rm -r fox
  packed/fox --headless --frames 2 --size 160x90 --screenshot fox.png
  expect PNG head -c 4 fox.png
  expect "$scratch/packed/lib/libopenal" ldd packed/fox
  [[ -s packed/licences/glslang.txt && -s $1/share/corsac/licences/glslang.txt ]] || die "no licences"
}

prefix() {
  cmake --install "$build" --prefix first >/dev/null
  mv first "moved é"
  local prefix="$scratch/moved é"
  if grep -rlF -e "$checkout/" -e "$build/" --include '*.cmake' "$prefix"; then die "these need the checkout"; fi
  expect "Library rpath: [\$ORIGIN/lib]" readelf --dynamic "$prefix/bin/corsac"
  use_command "$prefix"
  build_game -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release
}

# brings DEB FILE...: checks that the package's Depends, or theirs, name the packages that own the files.
brings() {
  local brought files=("${@:2}") owners owner
  brought=$(dpkg-deb --field "$1" Depends | sed 's/([^)]*)//g; s/[,|]/ /g')
  # shellcheck disable=SC2016,SC2086  # dpkg-query expands the one, and the other is a list
  brought+=$(dpkg-query --show --showformat ' ${Depends}' $brought 2>/dev/null || true)
  # A package knows its file as in /lib or in /usr/lib, so half of these find nothing.
  files=("${files[@]#/usr}")
  mapfile -t owners < <(dpkg-query --search "${files[@]}" "${files[@]/#//usr}" 2>/dev/null | cut -d: -f1)
  ((${#owners[@]} == ${#files[@]} && ${#files[@]} > 10)) || die "not every one of these has a package: ${files[*]}"
  for owner in "${owners[@]}"; do
    [[ " ${brought//,/ } " == *" $owner "* ]] || die "$1 does not depend on $owner"
  done
}

deb() {
  cpack --config "$build/CPackConfig.cmake" -B packages
  local command=(packages/corsac_*.deb) library=(packages/corsac-dev_*.deb) needed files
  dpkg-deb --extract "${command[0]}" root
  needed=$(objdump -p root/usr/bin/corsac | awk '$1 == "NEEDED" { print "/" $2 " " }')
  mapfile -t files < <(ldd root/usr/bin/corsac | grep -F "$needed" | awk '$2 == "=>" { print $3 }')
  brings "${command[0]}" "${files[@]}"
  expect libvulkan1 dpkg-deb --field "${command[0]}" Depends
  use_command "$scratch/root/usr"

  dpkg-deb --extract "${library[0]}" root
  build_game -DCMAKE_PREFIX_PATH="$scratch/root/usr"
  mapfile -t files < <(grep -oE ' /usr/lib/[^ ]*\.(so|a)\b' built/build.ninja | tr -d ' ' | sort -u)
  brings "${library[0]}" "${files[@]}"
}

fetch() {
  # The working tree, so that what is not committed yet is tested too.
  mkdir corsac
  cp -r "$checkout"/{CMakeLists.txt,LICENSE,cmake,include,lua,shaders,src,templates} corsac
  export GIT_CONFIG_GLOBAL=/dev/null
  git -C corsac init --quiet --initial-branch main
  git -C corsac add .
  git -C corsac -c user.name=Test -c user.email=test@example.com commit --quiet --message Corsac
  # With the flags and the layout of the default preset, ccache has nearly every file from the build before the tests.
  local strict=OFF
  if grep -q -- -Werror "$build/compile_commands.json"; then strict=ON; fi
  build_game -DCORSAC_URL="file://$scratch/corsac" -DCORSAC_CLONE="$scratch/clone" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_COMPILE_WARNING_AS_ERROR=$strict \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  [[ -d clone/.git && ! -e clone/build/corsac ]] || die "the game's build made the corsac command too"
  cmake --install built --prefix shipped
  [[ $(find shipped -type f) == shipped/bin/game ]] || die "the game's installation holds parts of Corsac"
}

"$way"
