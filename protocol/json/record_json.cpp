#include "protocol/json/record_json.hpp"

#include "engine/notation/fen.hpp"
#include "protocol/json/json_value.hpp"
#include "protocol/json/opening_json.hpp"

namespace kelso {
namespace {

JsonValue tags_as_json(const pdn::Record& record) {
  // An ordered object is searched from its start, which a record with very many tags would feel.
  constexpr std::size_t kMostTags = 1000;
  JsonValue tags = JsonValue::object();
  for (const auto& [name, value] : record.tags) {
    if (tags.size() < kMostTags) tags.emplace(name, value);
  }
  return tags;
}

JsonValue comments_as_json(const pdn::Line& line) {
  JsonValue list = JsonValue::array();
  int ply = 0;
  const auto add = [&](const std::vector<std::string>& comments) {
    for (const std::string& text : comments) list.push_back({{"ply", ply}, {"text", text}});
  };
  add(line.comments);
  for (const pdn::Ply& move : line.plies) {
    ++ply;
    add(move.comments);
    for (const pdn::Line& variation : move.variations) add(variation.afterword);
  }
  return list;
}

}  // namespace

std::string json_line(const pdn::Entry& entry, std::string_view file) {
  const pdn::Record& record = entry.record;
  JsonValue object;
  object["game"] = entry.number;
  object["ok"] = !entry.error;
  if (entry.error) {
    object["error"] = entry.error->message;
  } else {
    object["plies"] = record.main.plies.size();
    object["fen"] = to_fen(record.last_position());
    object["result"] = to_text(record.result);
    add_opening_label(object, label_of(record));
  }
  object["file"] = file;
  object["line"] = entry.error ? entry.error->line : entry.line;
  object["tags"] = tags_as_json(record);
  if (JsonValue comments = comments_as_json(record.main); !comments.empty()) {
    object["comments"] = std::move(comments);
  }
  for (const pdn::Problem& warning : entry.warnings) object["warnings"].push_back(warning.message);
  return on_one_line(object);
}

}  // namespace kelso
