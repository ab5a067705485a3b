cmake_minimum_required(VERSION 3.25)
project(LayerHeat VERSION 0.1.0 LANGUAGES CXX)

option(LAYERHEAT_RUNTIMES_ONLY "Build only the torch and ort workers, with no Qt, libonnx or Graphviz" OFF)
set(LAYERHEAT_RUNTIMES torch ort CACHE STRING "The runtime workers to build; torch is always one")
set(LAYERHEAT_WORKER_FOLDER bin CACHE STRING "Where the workers are installed, below the prefix")
option(LAYERHEAT_TESTS "Build the tests" ON)
option(LAYERHEAT_FUZZ "Build only the fuzzer, with Clang" OFF)
option(LAYERHEAT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib CACHE STRING "Where the installed programs find their libraries")

# CMake leaves room in a program that it will install by padding its RPATH with empty entries, and
# the loader takes those for the current folder. So each is built with its final RPATH.
function(layerheat_install program folder)
  set_target_properties(${program} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${program} DESTINATION ${folder})
endfunction()

# A target's include path holds a link to its own folder, and those of the targets that it links. So a
# header cannot be included across a boundary.
function(layerheat_headers target folder)
  set(root ${PROJECT_BINARY_DIR}/headers/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# What Qt's moc writes stays out of the unity files, which are linted.
function(layerheat_moc target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Designated initializers leave members at their defaults on purpose. A unity build includes the
# sources, and GCC then takes their private types for those of a header.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
                    $<$<BOOL:${LAYERHEAT_WERROR}>:-Werror>)

add_subdirectory(core)
if(LAYERHEAT_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()
add_subdirectory(app/workers)
if(NOT LAYERHEAT_RUNTIMES_ONLY)
  find_package(Qt6 6.8 REQUIRED COMPONENTS Core Gui Widgets Svg Test LinguistTools)
  add_subdirectory(resources)
  add_subdirectory(views)
  add_subdirectory(app)
  add_subdirectory(packaging/desktop)
  if(LAYERHEAT_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
