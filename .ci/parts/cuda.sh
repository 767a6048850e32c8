# shellcheck shell=bash
# nvcc comes with requirements.txt, in the release that the committed PTX is of.
PATH=$(echo "$TOOLS"/python/lib/python3*/site-packages/nvidia/cu13/bin):$PATH
# The build would write PTX anew that does not match its source, and so hide that.
trap 'git diff --exit-code --stat -- "*.ptx" || exit 1' EXIT
