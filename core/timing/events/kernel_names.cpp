#include "core/timing/events/kernel_names.h"

#include <cxxabi.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <vector>

#include "core/base/text.h"

namespace layerheat {
namespace {

constexpr std::size_t longest_shown = 64;
constexpr std::size_t longest_mangled = 1024;
/// A back-reference can double the demangled text, so a short name with many could fill memory.
constexpr std::ptrdiff_t most_back_references = 32;

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Lists the identifiers of a mangled name, each of which is written after its length, and writes
/// them as "outer<next, next>". This serves names that cannot or must not be demangled.
std::string outline_of_mangled(std::string_view name) {
  std::string outline;
  bool in_arguments = false;
  const bool is_nested = name.starts_with("_ZN");
  for (std::size_t at = 2; at < name.size();) {
    std::size_t length = 0;
    while (at < name.size() && is_digit(name[at]) && length < name.size())
      length = (length * 10) + static_cast<std::size_t>(name[at++] - '0');
    if (length > name.size() - at) break;
    if (length > 0 && name[at] != 'E') {
      if (!outline.empty()) outline += in_arguments ? ", " : "::";
      outline += name.substr(at, length);
      at += length;
      if (is_nested || in_arguments || name.substr(at).starts_with('I')) continue;
      break;
    }
    if (at < name.size() && !outline.empty() && !in_arguments) {
      if (name[at] != 'I') break;
      in_arguments = true;
      outline += '<';
    }
    ++at;
  }
  return outline.empty() ? std::string(name) : outline + (in_arguments ? ">" : "");
}

std::string demangled(std::string_view name) {
  if (!name.starts_with("_Z")) return std::string(name);
  const std::string symbol(name.substr(0, name.find_first_of(". ")));
  const auto references = std::ranges::count(symbol, 'S') + std::ranges::count(symbol, 'T');
  if (symbol.size() <= longest_mangled && references <= most_back_references) {
    const std::unique_ptr<char, void (*)(void*)> text(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    if (text) return text.get();
  }
  return outline_of_mangled(symbol);
}

/// The parts of a function's signature. The arguments are those of its template.
struct Function {
  std::string scope;  ///< The innermost namespace.
  std::string name;
  std::string_view arguments;
};

Function function_in(std::string_view text) {
  Function found;
  int angles = 0;
  int parentheses = 0;
  std::size_t open = 0;
  bool name_ended = false;
  bool in_scope = false;
  for (std::size_t at = 0; at < text.size() && text[at] != '['; ++at) {
    const char letter = text[at];
    if (letter == '(') {
      ++parentheses;
    } else if (parentheses > 0) {  // In here, '>' may be a comparison.
      if (letter == ')') --parentheses;
    } else if (letter == '<') {
      if (angles++ == 0) open = at + 1;
    } else if (angles > 0) {
      if (letter == '>' && --angles == 0) found.arguments = text.substr(open, at - open);
    } else if (letter == ' ' || letter == ':') {
      name_ended = true;
      in_scope = letter == ':';
    } else {
      if (name_ended) found = {.scope = in_scope ? found.name : ""};
      name_ended = false;
      found.name += letter;
    }
  }
  return found;
}

/// True for the names that PyTorch, ONNX Runtime and CUTLASS put around the code that matters.
bool is_plumbing(std::string_view name) {
  static const std::vector<std::string> names = split(
      "AUnaryFunctor BUnaryFunctor BinaryFunctor UnaryOpFunctor ReduceOp func_wrapper_t "
      "BinaryOpScalarFunctor BinaryOpScalarListFunctor BinaryOpScalarTensorFunctor "
      "BinaryOpListAlphaFunctor PointwiseOpScalarFunctor PointwiseOpScalarListFunctor "
      "TernaryOpScalarFunctor TernaryOpListFunctor OpaqueType BFloat16 Half complex array Array "
      "anonymous namespace operator lambda const unsigned signed bool char short int long float "
      "double void true false enable_sm90_or_later",
      ' ');
  const auto begins = [&](const char* start) { return name.starts_with(start); };
  return std::ranges::count(names, name) > 0 ||
         std::ranges::any_of(std::array{"gpu_", "TensorIterator", "TensorList", "Float8_",
                                        "FusedOptimizerTensorList", "__", "_Float"},
                             begins);
}

/// Returns the first name among template arguments that is no namespace, number, type of element
/// or plumbing.
std::string_view wrapped_name(std::string_view arguments) {
  while (!arguments.empty()) {
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(arguments, is_in_name) -
                                                 arguments.begin());
    const std::string_view name = arguments.substr(0, length);
    arguments.remove_prefix(std::max<std::size_t>(length, 1));
    if (!name.empty() && !is_digit(name[0]) && !arguments.starts_with("::") && !is_plumbing(name))
      return name;
  }
  return {};
}

/// Returns the kind of work that a generic kernel does, or nothing for any other kernel.
std::string_view generic_kind(std::string_view name) {
  if (name == "index_elementwise_kernel") return "index";
  if (name.contains("elementwise_kernel") || name.contains("elementwise_grid_stride_kernel") ||
      name.ends_with("aryElementWise"))
    return "elementwise";
  if (name == "reduce_kernel") return "reduce";
  if (name == "multi_tensor_apply_kernel") return "foreach";
  return {};
}

std::string meaningful_name(const Function& function) {
  const std::string& outer = function.name;
  std::string inner(wrapped_name(function.arguments));
  if (outer == "kernel" && !function.scope.empty()) return function.scope + "_kernel";
  if (inner.empty()) return outer;
  // The kernels of CUTLASS and Composable Kernel all have one of these names.
  if (outer == "Kernel" || outer == "Kernel2" || outer == "device_kernel" || outer == "kentry")
    return inner;
  const std::string_view kind = generic_kind(outer);
  return kind.empty() ? outer : std::string(kind) + ": " + inner;
}

/// Tensile's names list some eighty tuning parameters. Those up to the tile's size, "_MT128x64x32",
/// tell the layouts and the types.
std::size_t useful_length(std::string_view name) {
  const std::size_t tile = name.starts_with("Cijk_") ? name.find("_MT") : std::string_view::npos;
  if (tile == std::string_view::npos) return longest_shown;
  return std::min(name.find('_', tile + 1), longest_shown);
}

}  // namespace

std::string short_kernel_name(std::string_view name) {
  if (name.starts_with("Mem")) return printable(name);
  const std::string text = demangled(name);
  std::string shown = meaningful_name(function_in(text));
  if (shown.empty()) shown = name;
  const std::size_t length = useful_length(shown);
  return printable(shown.substr(0, length)) + (shown.size() > length ? "…" : "");
}

}  // namespace layerheat
