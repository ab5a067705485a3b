// Every format that LayerHeat opens.
#pragma once

#include "app/engine/importers/importer.h"

namespace layerheat {

Format onnx_format();
Format torchscript_format();
Format pt2_format();
Format torch_trace_format();
Format trtexec_format();
Format ort_profile_format();
Format live_format();
Format saved_format();
Format decoder_config_format();
Format gguf_format();

/// The first that recognises a file takes it.
inline std::vector<Format> formats() {
  return {
      live_format(),        onnx_format(),           torchscript_format(), pt2_format(),
      torch_trace_format(), trtexec_format(),        ort_profile_format(), saved_format(),
      gguf_format(),        decoder_config_format(),
  };
}

}  // namespace layerheat
