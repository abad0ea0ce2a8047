#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
root="${VCPROOFS_ROOT:-/autograder}"

if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi

# The pinned libraries are known to exist only for the Python that they were exported from.
if python3 -c 'import sys; sys.exit("{0}.{1} {3}".format(*sys.version_info) != "@PYTHON@ final")'; then
    python3 -m venv "$root/venv"
else
    # Not from apt: on the default image, the python3.11 package is only a release candidate.
    python3 -m venv "$root/bootstrap"
    "$root/bootstrap/bin/pip" install --quiet uv
    "$root/bootstrap/bin/uv" venv --python @PYTHON@ "$root/venv"
    "$root/venv/bin/python" -m ensurepip
fi

"$root/venv/bin/python" -m pip install --quiet --requirement "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/vcproofs"

# A grader that cannot work should fail here, and not on a student's submission.
PYTHONPATH="$root/source" "$root/venv/bin/python" -P -m vcproofs prove "x^2 + 1 >= 2x"
