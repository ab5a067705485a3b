#include "core/sources/decoders/python_json.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include "core/base/text.h"

namespace layerheat::decoders {
namespace {

Json converted(const rapidjson::Value& value, int depth) {
  constexpr int most_depth = 64;
  if (depth > most_depth)
    fail(Fault::bad_file,
         say("This configuration nests deeper than the limit of {} levels.", most_depth),
         say("Open the config.json that transformers saved."));
  const auto text = [](const rapidjson::Value& each) {
    return std::string(each.GetString(), each.GetStringLength());
  };
  if (value.IsObject()) {
    Json object = Json::object();
    for (const auto& each : value.GetObject())
      object[text(each.name)] = converted(each.value, depth + 1);
    return object;
  }
  if (value.IsArray()) {
    Json list = Json::array();
    for (const auto& each : value.GetArray()) list.push_back(converted(each, depth + 1));
    return list;
  }
  if (value.IsString()) return text(value);
  if (value.IsBool()) return value.GetBool();
  if (value.IsInt64()) return value.GetInt64();
  return value.IsNumber() ? Json(value.GetDouble()) : Json();
}

}  // namespace

Json parse_config(std::string_view text) {
  if (text.size() > most_config_bytes)
    fail(Fault::bad_file,
         say("This configuration is larger than the limit of {}.", bytes_text(most_config_bytes)),
         say("Open the config.json that transformers saved."));
  constexpr unsigned flags = rapidjson::kParseNanAndInfFlag | rapidjson::kParseCommentsFlag |
                             rapidjson::kParseIterativeFlag;
  rapidjson::Document document;
  if (document.Parse<flags>(text.data(), text.size()).HasParseError()) {
    const std::string_view reason = GetParseError_En(document.GetParseError());
    const auto line = std::ranges::count(text.substr(0, document.GetErrorOffset()), '\n') + 1;
    fail(Fault::bad_file, say("This configuration is not valid JSON, at line {}: {}", line, reason),
         say("Correct the configuration, or download it again."));
  }
  return converted(document, 0);
}

}  // namespace layerheat::decoders
