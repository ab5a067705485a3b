# shellcheck shell=bash
# Installs a tree that needs neither the checkout nor the cache, and may be moved. Sourced by ./run.
#
# The programs and their libraries lie in PREFIX/lib/layerheat, where no other program meets them.

# copy_file FROM TO: follows links, and shares the bytes where the file system can.
copy_file() { [[ -e $2 ]] || ln -L "$1" "$2" 2>/dev/null || cp -L "$1" "$2"; }

# bundle ENVIRONMENT FOLDER PROGRAM...: the libraries that the programs link.
bundle() {
  local environment=$1 folder=$2 library
  shift 2
  mkdir -p "$folder"
  LD_LIBRARY_PATH='' ldd "$@" | sed -n 's/.* => \(.*\) (0x.*/\1/p' | grep -F "$environment/" |
    while read -r library; do copy_file "$library" "$folder/${library##*/}"; done
}

# Bundles as above, and adds the libraries that the runtimes load later.
bundle_with_runtimes() {
  local late library
  mapfile -t late < <(find "$1"/{lib,targets/*/lib}/ -maxdepth 1 -regextype egrep -regex \
    '.*/lib(onnxruntime\.so\.1|onnxruntime_providers_(shared|cuda)\.so|torch_cuda_linalg\.so|nvrtc-builtins\.so\.[0-9]+\.[0-9]+|(mkl_(core|def|mc3|avx[0-9]+|vml_\w+|intel_\w+|gnu_thread|sequential)|cudnn\w*|cupti|nvrtc)\.so\.[0-9]+)' 2>/dev/null)
  bundle "$@" "${late[@]}"
  for library in "${late[@]}"; do copy_file "$library" "$2/${library##*/}"; done
}

# What Qt, its keyboard handling and Fontconfig read at run time.
bundle_qt() {
  local environment=$1 tree=$2 kind
  mkdir -p "$tree"/{lib/qt6/plugins,share/qt6/translations,share/X11,etc/fonts,fonts}
  for kind in "$environment"/lib/qt6/plugins/{platform*,iconengines,imageformats,wayland-*,xcbglintegrations}; do
    cp -rL "$kind" "$tree/lib/qt6/plugins"
  done
  cp "$environment"/share/qt6/translations/qtbase_{de,zh_CN}.qm "$tree/share/qt6/translations"
  cp -rL "$environment"/share/X11/{xkb,locale} "$tree/share/X11"
  cp -L "$environment"/fonts/DejaVu* "$tree/fonts"
  cp packaging/fonts.conf "$tree/etc/fonts"
  printf '[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\nTranslations = share/qt6/translations\n' >"$tree/bin/qt.conf"
  bundle "$environment" "$tree/lib" "$environment"/lib/qt6/plugins/{platform*,iconengines,imageformats,wayland-*,xcbglintegrations}/*.so
}

# relocate_compose TREE: some tables of dead keys include another by its path in the environment.
# %S stands for the tables' folder. This comes after collect_licences, which needs unchanged files.
relocate_compose() { sed -i 's|^include ".*/share/X11/locale/|include "%S/|' "$1"/share/X11/locale/*/Compose; }

# collect_licences TREE ENVIRONMENT [OPTION...]: fills TREE/share/licenses, or fails. The options are
# those of collect.py. Each program in TREE/bin that has a namesake in build/bin needs none.
collect_licences() {
  local python program programs=()
  python=$(environment licences)/bin/python
  for program in build/bin/layerheat*; do
    [[ ! -e $1/bin/${program##*/} ]] || programs+=(--program "bin/${program##*/}" build "${program##*/}")
  done
  in_environment "$2" "$python" -BEs packaging/licences/collect.py "$1" --conda "$2" "${programs[@]}" "${@:3}" ||
    die "the licences of the bundled files are incomplete. packaging/licences/packages.py says where they are looked for."
}

# install_tree PREFIX ENVIRONMENT [CUDA_ENVIRONMENT]. An older installation stays until the new one is whole.
install_tree() {
  local target=$1 tree=$1/lib/.layerheat.part worker cuda_options=()
  [[ ! -e $target/lib/layerheat || -e $target/lib/layerheat/bin/qt.conf ]] ||
    die "$target/lib/layerheat exists, and is no installation of LayerHeat. Choose another prefix."
  rm -rf "$tree"
  mkdir -p "$tree" "$target/bin" || die "cannot write to $target. Choose another prefix, such as ~/.local."
  in_environment "$2" cmake --install build --prefix "$tree" --component Unspecified >/dev/null
  bundle_with_runtimes "$2" "$tree/lib" build/bin/layerheat*
  bundle_qt "$2" "$tree"
  if [[ ${3-} ]]; then
    in_environment "$3" cmake --install build/cuda --prefix "$tree" >/dev/null
    bundle_with_runtimes "$3" "$tree/libexec/layerheat/lib" build/libexec/layerheat/cuda/*
    cuda_options=(--conda "$3")
    for worker in build/libexec/layerheat/cuda/*; do
      cuda_options+=(--program "${worker#build/}" build/cuda "${worker##*/}")
    done
  fi
  collect_licences "$tree" "$2" "${cuda_options[@]}"
  relocate_compose "$tree"
  rm -rf "$target/lib/layerheat"
  mv "$tree" "$target/lib/layerheat"
  ln -sfn ../lib/layerheat/bin/layerheat "$target/bin/layerheat"
  in_environment "$2" cmake --install build --prefix "$target" --component desktop >/dev/null
  if [[ $target == "$HOME/.local" || $target == /usr/local ]]; then
    update-mime-database "$target/share/mime" 2>/dev/null || true
    update-desktop-database "$target/share/applications" 2>/dev/null || true
  fi
  say "installed $target/bin/layerheat"
}
