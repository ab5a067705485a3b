#include "core/runtimes/torch/script_file.h"

#include <ATen/ops/empty.h>
#include <caffe2/serialize/inline_container.h>
#include <dlfcn.h>
#include <torch/csrc/jit/runtime/operator.h>
#include <torch/csrc/jit/serialization/import.h>
#include <torch/csrc/jit/serialization/import_read.h>

#include <filesystem>
#include <regex>

#include "core/base/advice.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/runtimes/torch/device.h"
#include "core/runtimes/torch/mobile_layers.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

namespace jit = torch::jit;
using Reader = caffe2::serialize::PyTorchStreamReader;

std::string read_entry(Reader& reader, const std::string& name) {
  const auto [data, size] = reader.getRecord(name);
  return {static_cast<const char*>(data.get()), size};
}

/// Removes the operators that read or write files. This prevents accidents, but is not a sandbox.
void remove_file_operators() {
  for (const char* name : {"aten::save", "aten::from_file"}) {
    std::vector<c10::FunctionSchema> schemas;
    for (const auto& op : jit::getAllOperatorsFor(c10::Symbol::fromQualString(name)))
      schemas.push_back(op->schema());
    for (const auto& schema : schemas) jit::deregisterOperator(schema);
  }
}

/// Registers a stub for each operator in the file's code that no library provides.
std::set<std::string> stand_in_for_missing(Reader& reader) {
  const std::regex call(R"(\bops\.(\w+)\.(\w+)\()");
  std::set<std::string> missing;
  for (const std::string& entry : reader.getAllRecords()) {
    if (!entry.starts_with("code/") || !entry.ends_with(".py")) continue;
    for (const std::string& line : split(read_entry(reader, entry), '\n')) {
      for (std::sregex_iterator match(line.begin(), line.end(), call);
           match != std::sregex_iterator(); ++match) {
        const std::string name = std::format("{}::{}", match->str(1), match->str(2));
        if (!jit::getAllOperatorsFor(c10::Symbol::fromQualString(name)).empty() ||
            name.starts_with("prim::"))
          continue;
        // The names left of the assignment tell how many results the operator has.
        const std::string before = match->prefix();
        const auto results =
            before.ends_with(" = ") && !before.contains('(')
                ? std::max<std::size_t>(
                      split(trim(before.substr(0, before.size() - 3)), ',').size(), 1)
                : 1;
        const std::string schema = std::format(
            "{}(...) -> ({})", name, join(std::vector<std::string>(results, "Tensor"), ", "));
        jit::registerOperator(jit::Operator(
            schema,
            [name](jit::Stack&) { throw std::runtime_error("no library provides " + name); },
            c10::AliasAnalysisKind::CONSERVATIVE));
        missing.insert(name);
      }
    }
  }
  return missing;
}

/// Ultralytics and YOLOv5 describe their input in an extra file.
std::vector<c10::IValue> example_from_config(Reader& reader) {
  if (!reader.hasRecord("extra/config.txt")) return {};
  const std::string config = read_entry(reader, "extra/config.txt").substr(0, 1U << 16U);
  const auto numbers = [&](const std::string& key) {
    std::smatch match;
    Shape values;
    if (!std::regex_search(config, match,
                           std::regex(std::format(R"("{}": *\[?([0-9, ]{{1,40}}))", key))))
      return values;
    for (const std::string& word : split(match.str(1), ',')) {
      if (const auto value = parse_integer(word)) values.push_back(*value);
    }
    return values;
  };
  Shape shape = numbers("shape");
  if (const Shape size = numbers("imgsz"); shape.empty() && !size.empty()) {
    const auto first_or = [&](const std::string& key, std::int64_t otherwise) {
      return numbers(key).empty() ? otherwise : numbers(key)[0];
    };
    shape = {first_or("batch", 1), first_or("channels", 3), size.front(), size.back()};
  }
  if (shape.empty()) return {};
  return {at::empty(shape, at::device(at::kMeta))};
}

std::vector<c10::IValue> read_example(Reader& reader, const std::string& method) {
  if (!reader.hasRecord("traced_inputs.pkl")) return example_from_config(reader);
  try {
    const auto methods = jit::readArchiveAndTensors("traced_inputs", "", "", std::nullopt,
                                                    std::nullopt, at::kCPU, reader)
                             .toGenericDict();
    if (methods.contains(method) && !methods.at(method).toListRef().empty())
      return methods.at(method).toListRef().vec();
  } catch (const std::exception&) {
    // The example is a convenience: without it the user is asked.
    return example_from_config(reader);
  }
  return example_from_config(reader);
}

void refuse_if_too_new(const std::exception& problem) {
  const std::string text = problem.what();
  std::smatch match;
  Message lacking;
  if (std::regex_search(text, match, std::regex(R"(Unknown builtin op: ((aten|prim)::\w+))")))
    lacking = say("the operator {}", match.str(1));
  if (text.contains("Arguments for call are not valid") ||
      std::regex_search(
          text,
          std::regex(R"((^|\n)aten::\w+[^\n]* -> [^\n]*:\n(Expected at most|Keyword argument))")))
    lacking = say("a form of an operator that the file calls");
  if (text.contains("maximum supported version for reading"))
    lacking = say("its archive's version");
  if (!lacking.empty()) throw Failure({Fault::bad_file, too_new(lacking, "")});
}

jit::Module load_module(const std::string& path, Reader& reader, std::set<std::string>& missing) {
  try {
    return jit::load(path, at::kCPU);
  } catch (const std::exception& problem) {
    refuse_if_too_new(problem);
    const bool unknown_op = std::string_view(problem.what()).contains("Unknown builtin op");
    if (unknown_op && missing.empty()) {
      missing = stand_in_for_missing(reader);
      if (!missing.empty()) return load_module(path, reader, missing);
    }
    if (!missing.empty()) {
      fail(Fault::bad_file,
           say("It needs custom operators ({}).",
               printable(join({missing.begin(), missing.end()}, ", "))),
           advice::name_library_to_load_file());
    }
    if (std::string_view(problem.what()).contains("torch.classes.")) {
      fail(Fault::bad_file, say("It needs a custom class ({}).", reason_of(problem)),
           advice::name_library_of_class());
    }
    fail(Fault::bad_file, say("LibTorch cannot load it: {}. The file may be incomplete or damaged, "
                              "or from a newer PyTorch; save it again.",
                              reason_of(problem)));
  }
}

std::string choose_method(const jit::Module& module, const std::string& wanted) {
  std::vector<std::string> names;
  for (const auto& method : module.get_methods()) {
    if (!method.name().starts_with("__")) names.push_back(method.name());
  }
  std::string name = wanted.empty() ? "forward" : wanted;
  if (module.find_method(name)) return name;
  if (wanted.empty() && names.size() == 1) return names[0];
  if (names.empty())
    fail(Fault::bad_file, say("The module has no methods, so there is no graph."),
         say("Script or trace the model itself."));
  fail(Fault::usage, say("The module has no method '{}'.", printable(name)),
       advice::choose_method(printable(join_some(names, 12))));
}

std::vector<Property> metadata_of(const jit::Module& module, const std::string& method,
                                  Reader& reader) {
  std::vector<Property> all{{say("Format"), std::format("TorchScript {}", reader.version())}};
  if (const auto name = module.type()->name())
    all.push_back({say("Class"), replace_all(name->qualifiedName(), "__torch__.", "")});
  std::vector<std::string> methods;
  for (const auto& each : module.get_methods()) methods.push_back(each.name());
  all.push_back({say("Methods"), join(methods, ", ")});
  all.push_back(
      {say("Signature"), c10::toString(module.get_method(method).function().getSchema())});
  for (const std::string& entry : reader.getAllRecords()) {
    if (!entry.starts_with("extra/")) continue;
    const std::size_t size = reader.getRecordSize(entry);
    all.push_back({verbatim(entry), size <= most_property_bytes
                                        ? read_entry(reader, entry)
                                        : bytes_text(static_cast<double>(size))});
  }
  return all;
}

}  // namespace

void load_libraries(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    // Bind lazily: a library built for Python refers to Python's symbols, which no operator calls.
    if (dlopen(std::filesystem::absolute(path).c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr) {
      fail(Fault::usage, say("The operator library cannot be loaded: {}.", printable(dlerror())),
           say("It must be built for the LibTorch that LayerHeat uses."));
    }
  }
}

ScriptFile load_script(const std::string& path, const InputOptions& options) {
  load_libraries(options.ops_libraries);
  remove_file_operators();
  provide_mobile_layers();
  std::unique_ptr<Reader> reader;
  try {
    reader = std::make_unique<Reader>(path);
  } catch (const std::exception& problem) {
    refuse_if_too_new(problem);
    fail(Fault::bad_file, say("The archive is incomplete or damaged: {}.", reason_of(problem)),
         say("Download or save it again."));
  }
  ScriptFile file;
  file.module = load_module(path, *reader, file.missing_operators);
  if (file.module.hasattr("training")) file.module.eval();
  file.method = choose_method(file.module, options.method);
  file.example = read_example(*reader, file.method);
  file.metadata = metadata_of(file.module, file.method, *reader);
  return file;
}

}  // namespace layerheat::torch_runtime
