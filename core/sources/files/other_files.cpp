#include "core/sources/files/other_files.h"

#include <algorithm>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/sources/wire/onnx_wire.h"

namespace layerheat {
namespace {

Message it_is(const Message& what, Message next_step) {
  return say("This is {}.", what).with(std::move(next_step));
}

Message export_it() {
  return say(
      "Load it in Python, and save the model with torch.export.save, torch.jit.trace(model, "
      "example).save or torch.onnx.export.");
}
Message unpack_it() { return say("Unpack it, and open the model inside."); }
Message choose_a_model() {
  return say(
      "Choose an ONNX, TorchScript, .pt2 or GGUF file, a language model's folder or a trace.");
}
Message use_tf2onnx() { return say("Convert it to ONNX with tf2onnx."); }

Message describe_archive(const Archive& archive) {
  const std::string top = archive.top_folder();
  if (archive.has(top + ".data/extern_modules"))
    return it_is(say("a torch.package archive: it holds Python code and weights, but no graph"),
                 say("Load it with torch.package.PackageImporter(path).load_pickle, and save the "
                     "model with torch.export.save or torch.jit.trace(model, example).save."));
  const auto names = archive.names();
  const auto any = [&](std::string_view ending) {
    return std::ranges::any_of(names,
                               [&](const std::string& name) { return name.ends_with(ending); });
  };
  if (any("serialized_exported_program.json"))
    return it_is(say("a .pt2 file in the layout of PyTorch 2.7 or older"),
                 say("Export the model again with PyTorch 2.9 or newer. If only this file is left, "
                     "load it with torch.export.load in the PyTorch that wrote it, and save it "
                     "with torch.onnx.export(program, dynamo=True)."));
  if (archive.has(top + "data.pkl")) {
    const auto pickle = archive.read(top + "data.pkl", std::size_t{64} << 20U);
    const bool module = pickle && pickle->contains("_forward_hooks");
    return it_is(
        module
            ? say("a pickled module from torch.save: it names Python classes, but holds no graph")
            : say("a state_dict or checkpoint from torch.save: it holds weights, but no graph"),
        export_it());
  }
  if (any(".npy")) return it_is(say("a NumPy archive of arrays"), advice::pass_as_data());
  if (any("model.weights.h5"))
    return it_is(say("a Keras model"),
                 say("Convert it to ONNX with model.export(path, format=\"onnx\")."));
  return it_is(say("a zip archive, but not a TorchScript or .pt2 model"), unpack_it());
}

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  Message what;
  Message next_step;
};

std::vector<Signature> signatures() {
  return {
      {0, "version https://git-lfs", say("a Git LFS pointer, not the model itself"),
       say("Run 'git lfs pull' in its repository, or download the file itself.")},
      {0, "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46",
       say("a state_dict or pickled module in torch.save's old format: it holds no graph"),
       export_it()},
      {8, "{\"", say("a safetensors file: it holds weights, but no graph"),
       joined({export_it(), say("A language model needs only its config.json beside it.")})},
      {4, "TFL3", say("a TensorFlow Lite model"), use_tf2onnx()},
      {4, "ORTM", say("a model in ONNX Runtime's own .ort format"),
       say("Open the .onnx file that it was made from.")},
      {4, "ET12", say("an ExecuTorch program"), say("Open the .pt2 file that it was made from.")},
      {0, "\x89HDF", say("an HDF5 file, as Keras writes"), use_tf2onnx()},
      {0, "\x93NUMPY", say("a NumPy array"), advice::pass_as_data()},
      {0, "\x1f\x8b", say("a gzip archive"), unpack_it()},
      {0, "\xfd\x37zXZ", say("an xz archive"), unpack_it()},
      {0, "\x28\xb5\x2f\xfd", say("a Zstandard archive"), unpack_it()},
      {0, "\xff\xfe", say("text in UTF-16, as PowerShell writes it"),
       say("If it is a trace or a log, save it as UTF-8.")},
      {257, "ustar", say("a tar archive"), unpack_it()},
      {0, "\x89PNG", say("a picture"), choose_a_model()},
      {0, "\xff\xd8\xff", say("a picture"), choose_a_model()},
      {0, "%PDF", say("a PDF document"), choose_a_model()},
  };
}

Message describe_text(std::string_view head) {
  const std::string text = lower(trim(head));
  if (text.starts_with('<') &&
      (text.contains("html") || text.contains("<head") || text.contains("<body")))
    return it_is(say("an HTML web page, not a model"),
                 say("The link led to a page: use its download or raw link."));
  if (text.contains("\"medians on "))
    return it_is(say("a trace that LayerHeat exported for Perfetto"), advice::save_an_analysis());
  if (text.starts_with('{') && text.contains("\"schema\": 1,"))
    return it_is(say("a JSON report, not a saved analysis"), advice::save_an_analysis());
  return it_is(
      text.starts_with('{') ? say("JSON text, not a model") : say("a text file, not a model"),
      choose_a_model());
}

}  // namespace

Message describe_other_file(const Candidate& candidate) {
  const std::string_view bytes = candidate.file.bytes();
  if (bytes.empty()) return say("The file is empty.").with(say("Download or export it again."));
  if (candidate.archive) return describe_archive(*candidate.archive);
  std::string_view head = bytes.substr(0, 1024);
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
  for (const Signature& signature : signatures()) {
    if (head.size() > signature.offset &&
        head.substr(signature.offset).starts_with(signature.bytes) &&
        (signature.offset != 8 || head[7] == '\0'))
      return it_is(signature.what, signature.next_step);
  }
  if (is_text(head)) return describe_text(head);
  if (head.size() > 1 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5)
    return it_is(say("a Python pickle: it holds no graph"), export_it());
  if (wire::resemblance(bytes) == wire::Resemblance::cut_model)
    return wire::incomplete_file().message;
  if (head.contains("Placeholder") || head.contains("tensorflow"))
    return it_is(say("a TensorFlow graph"), use_tf2onnx());
  return say("This is not an ONNX, TorchScript, .pt2 or GGUF model, nor a trace.")
      .with(say("If it holds the weights of an ONNX model, open the .onnx file beside it."));
}

}  // namespace layerheat
