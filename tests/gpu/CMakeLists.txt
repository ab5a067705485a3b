# What tests/gpu/run builds: the two runtime workers, against a PyTorch wheel, and their peers.
cmake_minimum_required(VERSION 3.25)
project(LayerHeatGpuChecks LANGUAGES CXX CUDA)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(root ${PROJECT_SOURCE_DIR}/../..)

include(CheckIncludeFileCXX)
check_include_file_cxx(format HAS_FORMAT -std=c++2b)
if(NOT HAS_FORMAT)
  include_directories(SYSTEM before_gcc_13 ${WHEEL}/include)
endif()

list(APPEND CMAKE_PREFIX_PATH ${WHEEL})
list(APPEND CMAKE_INCLUDE_PATH ${KIT}/include ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${CUPTI_HEADERS})
set(LAYERHEAT_RUNTIMES_ONLY ON CACHE BOOL "")
add_subdirectory(${root} layerheat)

include_directories(${root})
add_executable(check_collector check_collector.cpp spin.cu)
target_link_libraries(check_collector PRIVATE core_timing_timings core_runtimes_cupti)
add_library(ort_peer MODULE ort_peer.cpp)
target_include_directories(ort_peer SYSTEM PRIVATE ${ORT_INCLUDE_DIR})
target_link_libraries(ort_peer PRIVATE ${KIT}/onnxruntime/libonnxruntime.so.1)
