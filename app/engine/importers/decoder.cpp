// A language model's configuration, or the header of a GGUF file. Neither can be run.
#include "app/engine/importers/table.h"
#include "core/sources/decoders/open.h"

namespace layerheat {
namespace {

class DecoderImporter : public Importer {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    if (!decoder_) decoder_ = context.request.decoder;
    if (!decoder_) {
      const auto with_sizes = std::bind_back(decoders::with_sizes, context.request.inputs.phase);
      LH_TRY(found, decoders::open(context.request.path).transform_error(with_sizes));
      decoder_ = std::move(found);
    }
    return decoders::build(decoder_, context.request.inputs);
  }

  Result<LocatedWeight> locate_weight(const ImportContext& /*context*/, const Graph& graph,
                                      TensorId tensor, std::size_t part) override {
    return decoders::locate_weight(*decoder_, graph.tensors[tensor], part);
  }

 private:
  std::shared_ptr<const decoders::Decoder> decoder_;
};

}  // namespace

Format decoder_config_format() {
  return {"transformers", "config.json *.safetensors", decoders::is_config,
          make_importer<DecoderImporter>};
}

Format gguf_format() {
  return {"GGUF", "*.gguf", decoders::is_gguf, make_importer<DecoderImporter>};
}

}  // namespace layerheat
