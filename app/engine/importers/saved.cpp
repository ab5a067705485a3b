// Imports a saved analysis, which has its timings already, and no model to run.
#include "core/sources/saved/saved.h"

#include <utility>
#include "app/engine/importers/table.h"
#include "core/base/advice.h"
#include "core/output/saved_comparison/saved_comparison.h"

namespace layerheat {
namespace {

class SavedImporter : public Importer {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    if (is_saved_comparison(context.request.path))
      return error(Fault::usage,
                   say("This is a saved comparison of two models, where one model is needed."),
                   advice::open_comparison_alone());
    const InputOptions& inputs = context.request.inputs;
    if (inputs.sets_sizes() || !inputs.method.empty() || !inputs.ops_libraries.empty())
      return error(
          Fault::usage,
          say("A saved analysis does not contain its model, so its inputs cannot be changed."),
          say("Leave the input options out, or open the model itself."));
    LH_TRY(file, MappedFile::open(context.request.path));
    MappedFile::will_read(file.bytes());
    LH_TRY(analysis, from_saved(file.bytes()));
    if (context.request.as_original) {
      analysis.path = *std::exchange(analysis.origin.saved_from, std::nullopt);
      analysis.origin.held_by_python = true;
    }
    return std::move(analysis);
  }
};

bool is_saved(const Candidate& candidate) { return is_saved_analysis(candidate.file.bytes()); }

}  // namespace

Format saved_format() {
  return {"saved analysis", "*.layerheat", is_saved, make_importer<SavedImporter>};
}

}  // namespace layerheat
