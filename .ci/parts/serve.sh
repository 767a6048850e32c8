# shellcheck shell=bash
# Triton's client, and Debian's Chromium for the server's page.
(
  pip install --quiet --disable-pip-version-check --no-compile -r itests/serve/requirements.txt &
  if ! command -v chromium >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null
  fi
  wait $!
)
