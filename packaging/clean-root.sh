# A throw-away Debian 12 with nothing but its base system, for checking packages. Source it, as root.

source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"

# new_root: makes $clean, which goes when the script ends. SEEMLY_CLEAN_ROOT names a fresh debootstrap to copy instead.
new_root() {
  [ "$(id -u)" = 0 ] || { echo "Run this as root: it needs chroot" >&2 && exit 1; }
  mkdir -p "$root/build"
  clean=$(mktemp -d "$root/build/root-XXXXXX")
  trap 'rm -rf --one-file-system "$clean"' EXIT
  if [ -n "${SEEMLY_CLEAN_ROOT:-}" ]; then
    cp -a "$SEEMLY_CLEAN_ROOT/." "$clean"
  else
    need_packages debootstrap
    debootstrap --variant=minbase bookworm "$clean" >&2
  fi
  chmod 755 "$clean"
}

# inside COMMAND...: runs it in $clean with a bare environment. Its /proc is mounted for it alone.
inside() {
  unshare --mount-proc="$clean/proc" chroot "$clean" \
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"
}
