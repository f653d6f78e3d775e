#!/bin/sh
# Installs Debian packages and leaves their services off, since the tests start their own servers.
set -eu

# This is Debian's way to keep a package from starting its service.
if [ ! -e /usr/sbin/policy-rc.d ]; then
  trap 'rm /usr/sbin/policy-rc.d' EXIT
  trap 'exit 130' INT TERM
  printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
  chmod +x /usr/sbin/policy-rc.d
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"

# Or they would take their ports at the next boot.
for package in "$@"; do
  case $package in nginx | redis-server) update-rc.d "$package" disable ;; esac
done
