#!/usr/bin/env bash
# Writes a weak stand-in for every NVIDIA function that the runtimes import. It says that it is not
# simulated, and fails: the real one would be handed a handle of ours. Those that only give a version
# or a text are left alone.
#
#   unsupported.sh OUT NM LIBRARY...
set -euo pipefail

"$2" --dynamic --undefined-only --format=just-symbols "${@:3}" | sed 's/@.*//' | sort -u | awk '
  /^cu(dnn|blas|sparse).*Get(Cudart)?(Version|(Last)?Error|Status)/ { next }
  { status = 0 }
  /^cu(da)?[A-Z]/ && !/^cuFile/ { status = 801 }
  /^cublas/ { status = 15 }
  /^cudnn/ { status = 3000 }
  /^cufft/ { status = 16 }
  /^cupti/ { status = 27 }
  /^cusolver/ { status = 9 }
  /^cusparse/ { status = 10 }
  BEGIN { print "extern \"C\" int simulated_unsupported(const char*, int);" }
  status { printf "extern \"C\" [[gnu::weak]] int %s() { return simulated_unsupported(\"%s\", %d); }\n", $1, $1, status }
' >"$1"
