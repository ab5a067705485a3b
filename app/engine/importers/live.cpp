// What the Python package has recorded of a live module.
#include "core/live/live.h"

#include "app/engine/importers/importer.h"
#include "app/engine/importers/table.h"

namespace layerheat {
namespace {

class LiveImporter : public Importer {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    LH_TRY(file, MappedFile::open(context.request.path));
    return live::read(file.bytes(), context.request.path.parent_path());
  }
};

bool is_live(const Candidate& candidate) { return live::is_recording(candidate.file.bytes()); }

}  // namespace

Format live_format() { return {live::format_name, "", is_live, make_importer<LiveImporter>}; }

}  // namespace layerheat
