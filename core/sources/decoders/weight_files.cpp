#include "core/sources/decoders/weight_files.h"

#include <simdjson.h>

#include <set>

#include "core/base/mapped_file.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/sources/decoders/safetensors.h"

namespace layerheat::decoders {
namespace {

namespace fs = std::filesystem;

constexpr const char* head_weight = "lm_head.weight";

std::set<std::string> shards_in(const fs::path& index) {
  const MappedFile file = or_fail(MappedFile::open(index));
  simdjson::dom::parser parser;
  std::set<std::string> names;
  try {
    for (const auto [tensor, shard] :
         parser.parse(file.bytes().data(), file.bytes().size())["weight_map"].get_object())
      names.insert(fs::path(std::string_view(shard)).filename());
  } catch (const simdjson::simdjson_error&) {
    fail(Fault::bad_file, about(index.filename().string(), say("It lists no files of weights.")),
         say("Download the file again."));
  }
  return names;
}

std::set<std::string> usual_files(const fs::path& folder, Decoder& decoder) {
  std::error_code code;
  if (is_regular_file(folder / "model.safetensors", code)) return {"model.safetensors"};
  if (const fs::path index = folder / "model.safetensors.index.json"; exists(index, code))
    return shards_in(index);
  std::set<std::string> names;
  std::set<std::string> stems;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
    const std::string name = entry.path().filename();
    // "consolidated" files are Mistral's second copy of the weights, in its own layout.
    if (!name.ends_with(".safetensors") || name.starts_with('.') || name.starts_with("adapter") ||
        name.starts_with("consolidated"))
      continue;
    names.insert(name);
    stems.insert(name.substr(0, name.find("-0")));
  }
  if (stems.size() <= 1) return names;
  decoder.notes.push_back(
      say("The folder has several sets of weights ({}), so types and sizes come from the "
          "configuration.",
          listed(std::vector(names.begin(), names.end()), 3)));
  return {};
}

/// Returns the names of all parts of NAME-00002-of-00003.safetensors, or else the name alone.
std::set<std::string> set_of(const std::string& named) {
  constexpr std::size_t digits = 5;
  const auto of = named.rfind("-of-");
  const auto parts = of == std::string::npos || of < digits
                         ? std::nullopt
                         : parse_integer(std::string_view(named).substr(of + 4, digits));
  if (parts < 1) return {named};
  std::set<std::string> names;
  for (std::int64_t part = 1; part <= *parts; ++part)
    names.insert(std::format("{}{:05}{}", named.substr(0, of - digits), part, named.substr(of)));
  return names.contains(named) ? names : std::set{named};
}

std::set<std::string> files_for(const fs::path& folder, const std::string& named,
                                Decoder& decoder) {
  if (named.empty()) return usual_files(folder, decoder);
  if (named.ends_with(".json")) return shards_in(folder / named);
  std::error_code code;
  if (const fs::path index = folder / "model.safetensors.index.json"; exists(index, code)) {
    if (std::set<std::string> listed = shards_in(index); listed.contains(named)) return listed;
  }
  return set_of(named);
}

/// Translates a tensor's name from Mistral's own layout to that of transformers.
std::string from_mistral(std::string name) {
  if (name == "output.weight") return head_weight;
  for (const auto& [own, usual] : std::initializer_list<std::array<std::string_view, 2>>{
           {"tok_embeddings.", "embed_tokens."},
           {".attention_norm.", ".input_layernorm."},
           {".ffn_norm.", ".post_attention_layernorm."},
           {".attention.wq.", ".self_attn.q_proj."},
           {".attention.wk.", ".self_attn.k_proj."},
           {".attention.wv.", ".self_attn.v_proj."},
           {".attention.wo.", ".self_attn.o_proj."},
           {".feed_forward.w1.", ".mlp.gate_proj."},
           {".feed_forward.w2.", ".mlp.down_proj."},
           {".feed_forward.w3.", ".mlp.up_proj."},
           {".feed_forward.", ".mlp."}})
    name = replace_all(std::move(name), own, usual);
  return name;
}

/// The size of the weights that torch.save wrote, whose headers are not read.
Count pickled_bytes(const fs::path& folder) {
  Count bytes;
  std::error_code code;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("pytorch_model") && name.ends_with(".bin"))
      bytes += Count(static_cast<std::int64_t>(entry.file_size(code))).or_zero();
  }
  return bytes;
}

class WeightReader {
 public:
  WeightReader(fs::path folder, Decoder& decoder)
      : folder_(std::move(folder)),
        decoder_(decoder),
        embedding_(std::format("{}.weight", decoder.family->names.tokens)) {}

  void add_model(const std::set<std::string>& names) {
    std::vector<std::string> missing;
    std::vector<std::string> cut_short;
    for (const std::string& name : names) {
      const std::optional<SafetensorsHeader> header = header_of(name);
      if (!header || header->cut_short) (header ? cut_short : missing).push_back(printable(name));
      if (!header) continue;
      for (const auto [tensor, values] : std::views::zip(header->tensors, header->values)) {
        const std::string key = decoder_.checkpoint.add(
            tensor, name.starts_with("consolidated") ? from_mistral(tensor.name) : tensor.name);
        if (key == embedding_ || key == head_weight) values_[key].emplace(tensor.name, values);
      }
    }
    decoder_.checkpoint.complete = missing.empty();
    if (!missing.empty())
      decoder_.notes.push_back(
          say("Some weights have not been downloaded ({}). Their types and sizes come from the "
              "configuration.",
              listed(missing, 2)));
    if (!cut_short.empty())
      decoder_.notes.push_back(
          say("Some weights are truncated: {}. The header is complete, so the counts are correct.",
              listed(cut_short, 2)));
  }

  /// If both the head and the embedding are stored, transformers ties them only if they are equal.
  void settle_tie() {
    Checkpoint& checkpoint = decoder_.checkpoint;
    const StoredWeight* head = checkpoint.find(head_weight);
    const StoredWeight* table = checkpoint.find(embedding_);
    if (!decoder_.tied) return;
    if (head != nullptr && table != nullptr) {
      compare_tied(*head, *table);
    } else if (!checkpoint.complete) {
      decoder_.tie_is_uncertain |= head != nullptr || index_lists_head();
    } else if (!checkpoint.weights.empty()) {
      decoder_.tie_is_uncertain = false;
      if (head != nullptr)
        checkpoint.weights[embedding_] =
            std::move(checkpoint.weights.extract(head_weight).mapped());
    }
  }

  /// Reads a LoRA adapter, and names its matrices after their layers. Its other tensors stay
  /// unexplained.
  void add_adapter() {
    if (std::error_code code; !exists(folder_ / "adapter_config.json", code)) return;
    const std::optional<SafetensorsHeader> header = header_of("adapter_model.safetensors");
    decoder_.lacks_adapter = !header;
    decoder_.notes.push_back(
        header ? say("The folder's adapter is counted with the model, as transformers loads it.")
               : say("The folder has an adapter, but no adapter_model.safetensors. It is not "
                     "counted, so the totals are lower bounds."));
    if (!header) return;
    for (const StoredTensor& tensor : header->tensors) {
      const bool is_lora =
          tensor.name.ends_with(".lora_A.weight") || tensor.name.ends_with(".lora_B.weight");
      decoder_.adapter.add(
          tensor, is_lora ? replace_all(tensor.name, "base_model.model.", "") : tensor.name);
    }
  }

 private:
  [[nodiscard]] bool index_lists_head() const {
    const auto index = MappedFile::open(folder_ / "model.safetensors.index.json");
    return index && index->bytes().contains(head_weight);
  }

  void compare_tied(const StoredWeight& head, const StoredWeight& table) {
    const auto ours = values_[head_weight] | std::views::values;
    const auto theirs = values_[embedding_] | std::views::values;
    if (head.packing == table.packing) {
      // Values that are stored in different types may still be equal once they are loaded.
      decoder_.tie_is_uncertain = head.first != table.first || std::ranges::contains(ours, "") ||
                                  std::ranges::contains(theirs, "");
      if (decoder_.tie_is_uncertain || std::ranges::equal(ours, theirs, are_equal)) return;
    }
    decoder_.tied = decoder_.tie_is_uncertain = false;
    decoder_.notes.push_back(
        say("The configuration ties the head to the embedding, but their stored weights differ. "
            "Both are counted, as transformers loads both."));
  }

  /// Compares piece by piece, so that two tables of a gigabyte need little memory.
  static bool are_equal(std::string_view a, std::string_view b) {
    constexpr std::size_t piece = 8U << 20U;
    for (std::size_t at = 0; at < a.size() && a.size() == b.size(); at += piece) {
      const std::array pieces{a.substr(at, piece), b.substr(at, piece)};
      std::ranges::for_each(pieces, MappedFile::will_read);
      if (pieces[0] != pieces[1]) return false;
      std::ranges::for_each(pieces, MappedFile::done_with);
    }
    return a.size() == b.size();
  }

  /// Returns a file's header, or nothing if the file has not been downloaded.
  std::optional<SafetensorsHeader> header_of(const std::string& name) {
    Result<MappedFile> file = MappedFile::open(folder_ / name);
    if (!file || file->bytes().empty() || file->bytes().starts_with("version https://git-lfs"))
      return std::nullopt;
    const std::string_view bytes = files_.emplace_back(std::move(*file)).bytes();
    auto header = guarded(Fault::bad_file, [&] { return read_safetensors(bytes); });
    if (!header) fail(header.error().fault, about(name, header.error().message));
    decoder_.weight_files.push_back(folder_ / name);
    return std::move(*header);
  }

  fs::path folder_;
  Decoder& decoder_;
  std::string embedding_;
  std::vector<MappedFile> files_;
  /// The values of the embedding's tensors and of the head's, by their stored names.
  std::map<std::string, std::map<std::string, std::string_view>> values_;
};

}  // namespace

bool names_weights(const std::string& name) {
  return name.ends_with(".safetensors") ||
         (name.contains(".safetensors.index.") && name.ends_with(".json"));
}

void add_weight_files(const fs::path& folder, const std::string& named, Decoder& decoder) {
  WeightReader reader(folder, decoder);
  reader.add_model(files_for(folder, named, decoder));
  const std::string layers = std::format("{}.", decoder.family->names.layers);
  const Checkpoint& checkpoint = decoder.checkpoint;
  if (!named.empty() && !checkpoint.weights.empty() && checkpoint.complete &&
      std::ranges::none_of(checkpoint.weights | std::views::keys,
                           [&](const std::string& name) { return name.starts_with(layers); }))
    fail(Fault::bad_file,
         say("This file holds no layer of the model in the config.json beside it."),
         say("Open the folder, or a file of the model's own weights."));
  reader.settle_tie();
  reader.add_adapter();
  if (checkpoint.weights.empty()) decoder.pickled_bytes = pickled_bytes(folder);
}

}  // namespace layerheat::decoders
