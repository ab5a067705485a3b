# One target per folder: model/graph is core_model_graph. A target sees only the headers of the
# folders that it USES, directly or not. docs/architecture.md has the order of the groups.
function(layerheat_core folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;HEADERS")
  string(REPLACE / _ target core/${folder})
  list(TRANSFORM arg_USES REPLACE / _)
  list(TRANSFORM arg_USES PREPEND core_)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} STATIC ${sources})
  layerheat_headers(${target} core/${folder})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
  target_include_directories(${target} SYSTEM PRIVATE ${arg_HEADERS})
endfunction()

find_package(Threads REQUIRED)
# By their headers alone, which is all that travels to a machine with no network.
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(CEREAL_INCLUDE_DIR cereal/cereal.hpp REQUIRED)
find_path(MAGIC_ENUM_INCLUDE_DIR magic_enum/magic_enum.hpp REQUIRED)
# Headers only: CUDA's driver and CUPTI are loaded at run time.
find_path(CUPTI_INCLUDE_DIR cupti_activity.h PATH_SUFFIXES ../targets/x86_64-linux/include REQUIRED)
find_path(CUDA_INCLUDE_DIR cuda.h HINTS ${CUPTI_INCLUDE_DIR} REQUIRED)

# First, the folders that the torch and ort workers link. These also compile with GCC 12.
layerheat_core(base)
target_link_libraries(core_base PRIVATE Threads::Threads)
target_include_directories(core_base SYSTEM PUBLIC ${MAGIC_ENUM_INCLUDE_DIR})

layerheat_core(model/graph USES base)
layerheat_core(model/costs USES model/graph)
layerheat_core(model/values USES model/costs)
layerheat_core(model/inputs USES model/values)

layerheat_core(timing/events USES model/graph HEADERS ${JSON_INCLUDE_DIR})
layerheat_core(timing/roofline USES model/costs)
layerheat_core(timing/timings USES timing/events timing/roofline)

layerheat_core(sources/wire USES model/graph)
layerheat_core(sources/aten USES model/costs)
layerheat_core(sources/trace_json USES timing/events)
layerheat_core(sources/ort_profile USES sources/trace_json HEADERS ${JSON_INCLUDE_DIR})

layerheat_core(runtimes/machine USES timing/roofline LINKS ${CMAKE_DL_LIBS} HEADERS ${CUDA_INCLUDE_DIR})
layerheat_core(runtimes/protocol USES model/inputs timing/events sources/aten sources/wire runtimes/machine
               HEADERS ${CEREAL_INCLUDE_DIR})
layerheat_core(runtimes/cupti USES timing/events LINKS ${CMAKE_DL_LIBS} HEADERS ${CUPTI_INCLUDE_DIR} ${CUDA_INCLUDE_DIR})

# Not find_package(Torch), which wants nvcc. Without --no-as-needed, CUDA would silently drop out.
find_path(TORCH_INCLUDE_DIR torch/csrc/jit/api/module.h REQUIRED)
foreach(name IN ITEMS torch torch_cpu c10)
  find_library(LIBRARY_${name} ${name} REQUIRED)
endforeach()
layerheat_core(runtimes/torch USES timing/timings runtimes/protocol
               LINKS -Wl,--push-state,--no-as-needed ${LIBRARY_torch} ${LIBRARY_torch_cpu} ${LIBRARY_c10} -Wl,--pop-state
               HEADERS ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include)
# RecordFunction's layout depends on NDEBUG, and LibTorch was built with it.
target_compile_definitions(core_runtimes_torch PRIVATE NDEBUG)
# GCC cannot see that a tuple of over three items never lies in IValue's room for three.
target_compile_options(core_runtimes_torch PRIVATE -Wno-array-bounds)

if(ort IN_LIST LAYERHEAT_RUNTIMES)
  find_path(ORT_INCLUDE_DIR onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime/core/session onnxruntime REQUIRED)
  layerheat_core(runtimes/ort USES timing/timings sources/ort_profile runtimes/protocol runtimes/cupti
                 LINKS ${CMAKE_DL_LIBS} HEADERS ${JSON_INCLUDE_DIR})
  target_include_directories(core_runtimes_ort SYSTEM PUBLIC ${ORT_INCLUDE_DIR})
endif()

if(LAYERHEAT_RUNTIMES_ONLY)
  return()
endif()

# Then the other folders of each group.
find_package(libzip REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(zlib-ng REQUIRED)
find_package(ONNX CONFIG REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)
set(json nlohmann_json::nlohmann_json)
set(onnx ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf absl::flat_hash_map)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded)

layerheat_core(model/matching USES model/costs)

layerheat_core(timing/gpus USES timing/roofline LINKS ${json})
layerheat_core(timing/analysis USES model/inputs timing/timings)

layerheat_core(sources/files USES model/inputs sources/wire LINKS libzip::zip)
layerheat_core(sources/weights USES model/values)
layerheat_core(sources/onnx USES model/inputs sources/wire LINKS ${onnx} HEADERS ${embedded})
find_file(ONNX_OPERATOR_SETS onnx/defs/operator_sets.h REQUIRED)
file(READ ${ONNX_OPERATOR_SETS} text)
string(REGEX MATCHALL "\\(Onnx, [0-9]+, [A-Za-z0-9]+\\)>" rows "${text}")
string(REGEX REPLACE "(\\([^)]*\\))>;?" "LH_SCHEMA\\1\n" rows "${rows}")
file(CONFIGURE OUTPUT embedded/onnx_schemas.h CONTENT "@rows@" @ONLY)
layerheat_core(sources/pt2 USES sources/aten sources/files LINKS ${json})
layerheat_core(sources/decoders USES timing/analysis sources/files sources/weights LINKS simdjson::simdjson ${json} HEADERS ${RAPIDJSON_INCLUDE_DIR})
layerheat_core(sources/traces USES model/matching timing/gpus timing/timings sources/aten sources/ort_profile
               LINKS simdjson::simdjson zlib-ng::zlib ${json})
target_compile_definitions(core_sources_traces PRIVATE WITH_GZFILEOP)
layerheat_core(sources/live USES timing/analysis sources/traces LINKS ${json})
layerheat_core(sources/saved USES timing/analysis sources/files sources/ort_profile LINKS simdjson::simdjson)

layerheat_core(predict USES timing/analysis timing/gpus LINKS ${json} HEADERS ${embedded})
foreach(name fitted served)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS predict/${name}.json)
  file(READ predict/${name}.json text)
  file(CONFIGURE OUTPUT embedded/${name}_figures.h @ONLY
       CONTENT "#pragma once\n#include <string_view>\nconstexpr std::string_view @name@_json = R\"part(@text@)part\";\n")
endforeach()

layerheat_core(insight/layout USES model/graph)
layerheat_core(insight/metrics USES timing/analysis insight/layout)
layerheat_core(insight/breakdown USES insight/metrics)
layerheat_core(insight/findings USES predict insight/breakdown)
layerheat_core(insight/fit USES insight/metrics)
layerheat_core(insight/facts USES insight/findings insight/fit)
layerheat_core(insight/differences USES model/matching insight/breakdown)
layerheat_core(insight/budgets USES insight/differences)

layerheat_core(output/table USES insight/differences insight/findings insight/fit)
layerheat_core(output/csv USES output/table)
layerheat_core(output/json USES insight/facts output/table LINKS ${json})
layerheat_core(output/text USES insight/budgets insight/facts output/csv output/json LINKS ${json})
layerheat_core(output/perfetto USES output/json LINKS ${json})
layerheat_core(output/saved_comparison USES insight/differences sources/saved LINKS simdjson::simdjson)
layerheat_core(output/tensorboard USES sources/wire insight/metrics)
# The page's markup, style and scripts become constants.
layerheat_core(output/html USES insight/facts output/json LINKS ${json} HEADERS ${embedded})
foreach(part IN ITEMS page.html page.css words.js graph.js tables.js timeline.js memory.js page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS output/html/page/${part})
  file(READ output/html/page/${part} text)
  string(MAKE_C_IDENTIFIER ${part} name)
  string(APPEND constants "constexpr std::string_view ${name} = R\"part(${text})part\";\n")
endforeach()
file(CONFIGURE OUTPUT embedded/page_parts.h CONTENT "#pragma once\n#include <string_view>\n@constants@" @ONLY)

layerheat_core(runtimes/onnx USES sources/onnx sources/ort_profile runtimes/protocol LINKS ${onnx})

find_path(GRAPHVIZ_INCLUDE_DIR graphviz/gvc.h REQUIRED)
foreach(name IN ITEMS gvc cgraph gvplugin_dot_layout)
  find_library(LIBRARY_${name} ${name} PATH_SUFFIXES graphviz REQUIRED)
endforeach()
layerheat_core(runtimes/dot USES model/graph LINKS ${LIBRARY_gvc} ${LIBRARY_cgraph} ${LIBRARY_gvplugin_dot_layout}
               HEADERS ${GRAPHVIZ_INCLUDE_DIR} ${GRAPHVIZ_INCLUDE_DIR}/graphviz)
