// Every format that LayerHeat opens.
#pragma once

#include "app/engine/importers/importer.h"

namespace layerheat {

Format onnx_format();
Format torchscript_format();
Format pt2_format();
Format trace_format();  ///< Covers every format in core/sources/traces/traces.cpp.
Format live_format();
Format saved_format();
Format decoder_config_format();
Format gguf_format();

/// The first format that recognises a file imports it.
inline std::vector<Format> formats() {
  return {
      live_format(),  onnx_format(),  torchscript_format(), pt2_format(),
      trace_format(), saved_format(), gguf_format(),        decoder_config_format(),
  };
}

}  // namespace layerheat
