// Every format that LayerHeat opens.
#pragma once

#include "app/engine/importers/importer.h"

namespace layerheat {

Format onnx_format();
Format torchscript_format();
Format pt2_format();
Format saved_format();

/// The first that recognises a file takes it.
inline std::vector<Format> formats() {
  return {
      onnx_format(),
      torchscript_format(),
      pt2_format(),
      saved_format(),
  };
}

}  // namespace layerheat
