# The simulated GPU, for one set of NVIDIA's headers and the runtimes that were built with them.
cmake_minimum_required(VERSION 3.25)
project(SimulatedGpu LANGUAGES CXX)

set(HEADERS "" CACHE STRING "The folders with the headers of CUDA, CUPTI, NVML, cuBLAS and cuDNN")
set(RUNTIMES "" CACHE STRING "The folders with the CUDA builds of LibTorch and ONNX Runtime")
set(FORMAT_HEADERS "" CACHE STRING "The folders that give <format> to a compiler that has none")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CheckIncludeFileCXX)
check_include_file_cxx(format HAS_FORMAT -std=c++2b)
if(NOT HAS_FORMAT)
  include_directories(SYSTEM ${FORMAT_HEADERS})
endif()

foreach(name IN ITEMS torch_cuda torch_cuda_linalg torch_cpu c10_cuda caffe2_nvrtc onnxruntime_providers_cuda)
  find_library(LIBRARY_${name} ${name} PATHS ${RUNTIMES} NO_DEFAULT_PATH REQUIRED)
  list(APPEND libraries ${LIBRARY_${name}})
endforeach()
add_custom_command(OUTPUT unsupported.cpp DEPENDS unsupported.sh VERBATIM
                   COMMAND ${PROJECT_SOURCE_DIR}/unsupported.sh unsupported.cpp ${CMAKE_NM} ${libraries})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(simulated_gpu SHARED ${sources} unsupported.cpp)
target_include_directories(simulated_gpu SYSTEM PRIVATE ${HEADERS})
target_compile_options(simulated_gpu PRIVATE -O1 -Wall -Wextra -Wshadow -Wconversion -Werror
                       -Wno-missing-field-initializers -Wno-deprecated-declarations)
# Its own C++ library, since it is preloaded into programs of other environments too.
file(CONFIGURE OUTPUT exports CONTENT "{ global: cu*; __cuda*; nvml*; local: *; };")
target_link_options(simulated_gpu PRIVATE -static-libstdc++ -static-libgcc -pthread
                    LINKER:--version-script=${PROJECT_BINARY_DIR}/exports,-Bsymbolic,--no-undefined)
target_link_libraries(simulated_gpu PRIVATE ${CMAKE_DL_LIBS})

# Links, so that dlopen finds the library that is loaded already, with its state.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
foreach(name IN ITEMS libcuda.so.1 libnvidia-ml.so.1)
  file(CREATE_LINK ../libsimulated_gpu.so ${PROJECT_BINARY_DIR}/lib/${name} SYMBOLIC)
endforeach()
configure_file(gpu gpu COPYONLY)

# It needs both runtimes in one prefix, as ./run simulate has them.
if(RECORDER_PREFIX)
  add_executable(record_trace recorder/record_trace.cpp)
  set(include ${RECORDER_PREFIX}/include)
  target_include_directories(record_trace SYSTEM PRIVATE ${include} ${include}/torch/csrc/api/include
                             ${include}/onnxruntime/core/session ${include}/onnxruntime)
  target_compile_definitions(record_trace PRIVATE NDEBUG)
  target_link_directories(record_trace PRIVATE ${RECORDER_PREFIX}/lib)
  target_link_libraries(record_trace PRIVATE -Wl,--no-as-needed torch torch_cpu c10 onnxruntime)
endif()
