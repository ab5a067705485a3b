# shellcheck shell=bash
# Fills tests/gpu/kit with what a GPU machine without a network lacks. Sourced by tests/gpu/run.

onnxruntime_version=1.27.0 # The first for CUDA 13, which PyPI's PyTorch 2.11 brings along.
most_kit_mib=58            # With the checkout, 64.

# pack FOLDER ARCHIVE
pack() { tar -C "$1" --sort=name -c . | xz --threads=0 --x86 --lzma2=preset=6 >"$2.part" && mv "$2.part" "$2"; }

# prepare KIT CAPABILITY, from the root.
prepare() {
  local kit=$1 capability=$2 stage=build/gpu/stage prefix tools library
  ./run build
  prefix=$(environment build)
  tools=$(environment tools)
  mkdir -p "$kit"

  rm -rf "$stage" && mkdir -p "$stage/include"
  in_environment "$prefix" cmake --install build --prefix "$stage" --component Unspecified >/dev/null
  rm "$stage"/bin/layerheat-{torch,ort,dot,window}
  strip "$stage"/bin/*
  cp -rL "$prefix"/include/{cereal,magic_enum,nlohmann,onnxruntime} "$stage/include"
  pack "$stage" "$kit/program.tar.xz"

  # The other two archives seldom change, and take minutes to pack.
  local libraries=$kit/libraries-${prefix##*-}.tar.xz
  if [[ ! -e $libraries ]]; then
    rm -rf "$stage" "$kit"/libraries-* && mkdir -p "$stage/lib"
    ldd build/bin/layerheat{,-onnx} | sed -n 's/.* => \(.*\) (0x.*/\1/p' | grep -F "$prefix/" | sort -u |
      while read -r library; do cp -L "$library" "$stage/lib"; done
    strip --strip-unneeded "$stage"/lib/*
    pack "$stage" "$libraries"
  fi

  local runtime=$kit/onnxruntime-$onnxruntime_version-$capability.tar.xz
  if [[ ! -e $runtime ]]; then
    rm -rf "$stage" "$kit"/onnxruntime-* && mkdir -p "$stage/onnxruntime"
    "$tools/bin/python" -m pip download --quiet --no-deps --dest "$stage" "onnxruntime-gpu==$onnxruntime_version"
    "$tools/bin/python" -B tests/gpu/trim_onnxruntime.py "$stage"/*.whl "$capability" "$stage/onnxruntime"
    rm "$stage"/*.whl
    pack "$stage" "$runtime"
  fi
  rm -rf "$stage"

  local mib
  mib=$(du -sm --apparent-size "$kit" | cut -f1)
  ((mib <= most_kit_mib)) || die "$kit takes $mib MiB, over the limit of $most_kit_mib."
  say "$kit is ready to travel: $mib MiB, for compute capability $capability"
}
