# Set-up shared by the scripts; source it. Everything it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=release
build=$root/build/$preset

# need_packages NAME...: installs the Debian packages that are missing, or says how to.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    [ -f "$build/build.ninja" ] || echo "Seemly needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local installed missing=() name as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for name; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $name"$'\n'* ]] || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null || ! { sudo -n true 2>/dev/null || sudo -v; }; then
      echo "Seemly needs more packages. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build_target NAME: brings a CMake target up to date, silently when it already is.
build_target() {
  need_packages $(<"$root/scripts/packages")
  mkdir -p "$build"
  (
    flock 9  # Two scripts in one pipeline must not build at once.
    [ -f "$build/build.ninja" ] || cmake -S "$root" --preset "$preset"
    [[ $(ninja -C "$build" -n "$1") == *"no work to do"* ]] || cmake --build "$build" --target "$1" -j "$(nproc)"
  ) 9>"$build/.lock" >&2 </dev/null
}

# use_preset NAME: makes build_target use one of the presets that have clang's sanitizers.
use_preset() {
  need_packages clang libclang-rt-dev libomp-dev llvm
  preset=$1
  build=$root/build/$preset
}

# use_python NAME REQUIREMENTS: puts the virtual environment build/NAME, kept up to date, first on PATH.
use_python() {
  local environment=$root/build/$1
  if ! cmp -s "$2" "$environment/requirements.txt"; then
    need_packages python3 python3-venv
    /usr/bin/env python3 -m venv "$environment" >&2
    "$environment/bin/pip" install --quiet --no-compile -r "$2" >&2  # Most modules are never imported.
    cp "$2" "$environment/requirements.txt"
  fi
  PATH=$environment/bin:$PATH
}

# build_python: lays out the Python package in $build/python, from the same objects as the program.
build_python() {
  need_packages $(<"$root/scripts/packages") python3-dev
  (use_python binding-venv "$root/python/requirements.txt")
  local python=$root/build/binding-venv/bin/python
  [ -d "$build/python/seemly" ] && grep -qxF "SEEMLY_PYTHON:FILEPATH=$python" "$build/CMakeCache.txt" ||
    cmake -S "$root" --preset release -DSEEMLY_PYTHON="$python" >&2
  build_target seemly_python
}
