# ./run package builds this. The versions are those of build.pins and cuda.pins.
context:
  version: 0.1.0

package:
  name: ${{ "layerheat-cuda" if device == "cuda" else "layerheat" }}
  version: ${{ version }}

source:
  path: ../..

build:
  script:
    - if: device == "cuda"
      then: options=(-DLAYERHEAT_RUNTIMES_ONLY=ON -DLAYERHEAT_WORKER_FOLDER=libexec/layerheat/cuda)
      else: options=(-DLAYERHEAT_TESTS=OFF)
    - >-
      cmake -S . -B package -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG"
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=12
      -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_RPATH="$PREFIX/lib" "${options[@]}"
    - cmake --build package --parallel "$CPU_COUNT" --target install

requirements:
  build:
    - gxx_linux-64 15.3.*
    - sysroot_linux-64 2.28.*
    - cmake 4.4.*
    - ninja 1.13.*
  host:
    - cereal 1.3.2.*
    - magic_enum 0.9.8.*
    - nlohmann_json 3.12.*
    - rapidjson
    - cuda-version 12.9.*
    - cuda-cupti-dev 12.9.*
    - cuda-cudart-dev 12.9.*
    - cuda-crt-dev_linux-64 12.9.*
    - if: device == "cuda"
      then:
        - libtorch 2.10.0.* cuda129_mkl*
        - onnxruntime-cpp 1.26.0.* *cuda129
      else:
        - libtorch 2.13.0.* cpu_mkl*
        - onnxruntime-cpp 1.24.2.* *cpu
        - libonnx 1.22.*
        - libprotobuf
        - libabseil
        - qt6-main 6.12.*
        - libgl-devel 1.7.*
        - graphviz 14.1.2.*
        - cli11 2.7.*
        - libzip 1.12.*
        - simdjson 4.6.*
        - zlib-ng 2.3.*
        - mimalloc 3.2.*
        - openssl 3.*
  run:
    - if: device == "cuda"
      then:
        - libtorch 2.10.0.* cuda129_mkl*
        - onnxruntime-cpp 1.26.0.* *cuda129
        - cuda-cupti 12.9.*
      else:
        - libtorch 2.13.0.* cpu_mkl*
        - onnxruntime-cpp 1.24.2.* *cpu
        - libonnx 1.22.*
        - graphviz 14.1.2.*
        - fonts-conda-ecosystem
  # Only their headers are used.
  ignore_run_exports:
    from_package:
      - cuda-cupti-dev
      - cuda-cudart-dev

tests:
  - script:
      - if: device == "cuda"
        then:
          - $PREFIX/libexec/layerheat/cuda/layerheat-torch < /dev/null
          - $PREFIX/libexec/layerheat/cuda/layerheat-ort < /dev/null
        else:
          - layerheat profile $PREFIX/share/layerheat/samples/*_mini* --runs 5
          - layerheat render $PREFIX/share/layerheat/samples/resnet_mini.pt -o graph.png

about:
  summary: Counts, draws and times the layers of ONNX, TorchScript and .pt2 models
