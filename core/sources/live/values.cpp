// Reads the samples that app/python/layerheat/_samples.py took of a module's tensors.
#include "core/model/values/values.h"

#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/sources/live/parts.h"

namespace layerheat::live {

RecordedValues values_of(const Json& recording, const std::filesystem::path& folder,
                         const CountedGraph& counted) {
  const Json& listed = recording.at("values");
  const MappedFile file = or_fail(MappedFile::open(folder / listed.at("file").get<std::string>()));
  const auto read = [&](const Json& entry) {
    const std::int64_t count = entry.at("count");
    const TensorType kept{entry.at("doubles") ? DType::float64 : DType::float32, Shape{count}};
    const std::size_t offset = entry.at("offset");
    if (!kept.bytes().known() || offset > file.bytes().size() ||
        std::cmp_greater(kept.bytes().value(), file.bytes().size() - offset))
      fail(Fault::bad_file, say("The samples of the module's results are incomplete."),
           say("Check that the folder for temporary files has room."));
    return SampledTensor{tensor_type_of(entry),
                         sample(file.bytes().substr(offset), kept, count).values, entry.at("sum"),
                         entry.at("squares"), entry.at("largest")};
  };
  RecordedValues values{.sizes = {listed.at("most_of_layer"), listed.at("most_of_output")},
                        .tf32 = magic_enum::enum_cast<Tf32>(listed.at("tf32").get<std::string>()),
                        .compiled = listed.at("compiled")};
  for (const Json& entry : listed.at("layers"))
    values.layers[counted.tensors.at(entry.at("id"))] = read(entry);
  for (const Json& entry : listed.at("outputs")) {
    const Json& tensor = entry.at("tensor");
    values.outputs.push_back({printable(entry.at("name").get<std::string>()),
                              tensor.is_null() ? std::nullopt : std::optional(read(tensor)), true});
  }
  return values;
}

}  // namespace layerheat::live
