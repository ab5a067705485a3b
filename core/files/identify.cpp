#include "core/files/identify.h"

#include <algorithm>
#include <array>

#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/files/archive.h"
#include "core/wire/onnx_wire.h"

namespace layerheat {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view export_advice =
    "Load it in Python, and save the model with torch.export.save, torch.jit.trace(model, "
    "example).save or torch.onnx.export.";

std::unexpected<Error> it_is(std::string_view what, std::string_view advice) {
  return error(Fault::bad_file, "This is {}. {}", what, advice);
}

Result<Format> identify_archive(const std::filesystem::path& path) {
  LH_TRY(archive, Archive::open(path));
  const std::string top = archive.top_folder();
  if (archive.has(top + ".data/extern_modules"))
    return it_is("a torch.package archive: it holds Python code and weights, but no graph",
                 "Load it with torch.package.PackageImporter(path).load_pickle, and save the model "
                 "with torch.export.save or torch.jit.trace(model, example).save.");
  if (archive.has(top + "constants.pkl") && archive.has(top + "data.pkl"))
    return Format::torchscript;
  const auto names = archive.names();
  const auto any = [&](std::string_view ending) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return name.ends_with(ending); });
  };
  if (archive.has(top + "archive_format")) return Format::pt2;
  if (any("serialized_exported_program.json")) {
    return it_is("a .pt2 file in the layout of PyTorch 2.7 or older",
                 "Export the model again with PyTorch 2.9 or newer. If only this file is left, "
                 "load it with torch.export.load in the PyTorch that wrote it, and save it with "
                 "torch.onnx.export(program, dynamo=True).");
  }
  if (archive.has(top + "data.pkl")) {
    const auto pickle = archive.read(top + "data.pkl", std::size_t{64} << 20U);
    const bool module = pickle && pickle->contains("_forward_hooks");
    return it_is(
        module ? "a pickled module from torch.save: it names Python classes, but holds no graph"
               : "a state_dict or checkpoint from torch.save: it holds weights, but no graph",
        export_advice);
  }
  if (any(".npy"))
    return it_is("a NumPy archive of arrays", "Pass it with --data, beside a model.");
  if (any("model.weights.h5"))
    return it_is("a Keras model", "Convert it to ONNX with model.export(path, format=\"onnx\").");
  return it_is("a zip archive, but no TorchScript or .pt2 model",
               "Unpack it, and open the model inside.");
}

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view what;
  std::string_view advice;
};

constexpr std::string_view unpack = "Unpack it, and open the model inside.";
constexpr std::string_view choose = "Choose an ONNX, TorchScript or .pt2 file.";
constexpr std::array<Signature, 16> signatures{{
    {0, "version https://git-lfs", "a Git LFS pointer, not the model itself",
     "Run 'git lfs pull' in its repository, or download the file itself."},
    {0, "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46",
     "a state_dict or pickled module in torch.save's old format: it holds no graph", export_advice},
    {8, "{\"", "a safetensors file: it holds weights, but no graph", export_advice},
    {0, "GGUF", "a GGUF file: it holds weights, but no graph",
     "Export the original model to ONNX or .pt2."},
    {4, "TFL3", "a TensorFlow Lite model", "Convert it to ONNX with tf2onnx."},
    {4, "ORTM", "a model in ONNX Runtime's own .ort format",
     "Open the .onnx file that it was made from."},
    {4, "ET12", "an ExecuTorch program", "Open the .pt2 file that it was made from."},
    {0, "\x89HDF", "an HDF5 file, as Keras writes", "Convert it to ONNX with tf2onnx."},
    {0, "\x93NUMPY", "a NumPy array", "Pass it with --data, beside a model."},
    {0, "\x1f\x8b", "a gzip archive", unpack},
    {0,
     "\xfd"
     "7zXZ",
     "an xz archive", unpack},
    {0, "\x28\xb5\x2f\xfd", "a Zstandard archive", unpack},
    {257, "ustar", "a tar archive", unpack},
    {0, "\x89PNG", "a picture", choose},
    {0, "\xff\xd8\xff", "a picture", choose},
    {0, "%PDF", "a PDF document", choose},
}};

}  // namespace

std::string_view name_of(Format format) {
  constexpr std::array<std::string_view, 4> names{"ONNX", "TorchScript", "pt2", "saved analysis"};
  return names.at(static_cast<std::size_t>(format));
}

bool is_text(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char byte) {
    return static_cast<unsigned char>(byte) >= 0x20 || "\t\r\n"sv.contains(byte);
  });
}

bool is_saved_analysis(std::string_view bytes) {
  constexpr std::string_view key = "\"layerheat\"";
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (!trim(bytes.substr(0, 1024)).starts_with('{')) return false;
  // Another tool may have put the keys in any order.
  for (auto at = bytes.find(key); at != std::string_view::npos; at = bytes.find(key, at + 1)) {
    if (trim(bytes.substr(at + key.size(), 64)).starts_with(':')) return true;
  }
  return false;
}

Result<Format> identify(const std::filesystem::path& path) {
  LH_TRY(file, MappedFile::open(path));
  const std::string_view bytes = file.bytes();
  if (bytes.empty())
    return error(Fault::bad_file, "The file is empty. Download or export it again.");
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06"))
    return identify_archive(path);
  const wire::Resemblance resemblance = wire::resemblance(bytes);
  if (resemblance == wire::Resemblance::model) return Format::onnx;

  std::string_view head = bytes.substr(0, 1024);
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
  if (is_saved_analysis(bytes)) return Format::saved;
  for (const Signature& signature : signatures) {
    if (head.size() > signature.offset &&
        head.substr(signature.offset).starts_with(signature.bytes) &&
        (signature.offset != 8 || head[7] == '\0')) {
      return it_is(signature.what, signature.advice);
    }
  }
  if (is_text(head)) {
    const std::string text = lower(head);
    if (trim(text).starts_with('<') &&
        (text.contains("html") || text.contains("<head") || text.contains("<body"))) {
      return it_is("an HTML web page, not a model",
                   "The link led to a page: use its download or raw link.");
    }
    if (trim(text).starts_with('{') && text.contains("\"schema\": 1,"))
      return it_is("a JSON report, not a saved analysis", "Write one with --save FILE.layerheat.");
    return it_is(
        trim(text).starts_with('{') ? "JSON text, not a model" : "a text file, not a model",
        choose);
  }
  if (head.size() > 1 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5)
    return it_is("a Python pickle: it holds no graph", export_advice);
  if (resemblance == wire::Resemblance::cut_model) return std::unexpected(wire::incomplete_file());
  if (head.contains("Placeholder") || head.contains("tensorflow"))
    return it_is("a TensorFlow graph", "Convert it to ONNX with tf2onnx.");
  return error(Fault::bad_file,
               "This is not an ONNX, TorchScript or .pt2 model. If it holds the weights of an ONNX "
               "model, open the .onnx file beside it.");
}

}  // namespace layerheat
