#include "engine/play/terms.hpp"

#include <fmt/format.h>

#include "engine/notation/square_text.hpp"
#include "engine/search/skill.hpp"
#include "engine/support/text.hpp"

namespace kelso::play {

Colours colours_of(const pdn::Record& record) {
  return to_colours(record.tag("KelsoColours")).value_or(Colours{Colour::Black, Colour::White});
}

bool has_terms(const pdn::Record& record) {
  return !record.tag("KelsoSide").empty();
}

Terms terms_of(const pdn::Record& record) {
  Terms terms{.engine_side = opposite(record.last_position().side_to_move()),
              .colours = to_colours(record.tag("KelsoColours")).value_or(Colours()),
              .strict = record.tag("KelsoStrict") == "1"};
  const std::string_view engine_side = record.tag("KelsoSide");
  if (engine_side == "none") terms.engine_side.reset();
  if (engine_side == "Black") terms.engine_side = Side::Black;
  if (engine_side == "White") terms.engine_side = Side::White;
  if (const std::string_view level = record.tag("KelsoLevel"); !level.empty()) {
    terms.level = static_cast<int>(parse_integer(level, "the KelsoLevel tag", 0, kFullSkill));
  }
  return terms;
}

void note_terms(const Terms& terms, pdn::Record& record) {
  constexpr std::string_view kPerson = "Player";
  constexpr std::string_view kEngine = "Kelso level ";
  for (const Side side : {Side::Black, Side::White}) {
    const std::string_view name = record.player(side);
    if (!name.empty() && name != kPerson && !name.starts_with(kEngine)) continue;
    record.set_tag(kelso::to_text(side), side == terms.engine_side
                                             ? fmt::format("{}{}", kEngine, terms.level)
                                             : std::string(kPerson));
  }
  record.set_tag("KelsoSide",
                 std::string(terms.engine_side ? kelso::to_text(*terms.engine_side) : "none"));
  record.set_tag("KelsoLevel", std::to_string(terms.level));
  record.set_tag("KelsoColours", to_text(terms.colours));
  record.set_tag("KelsoStrict", terms.strict ? "1" : "0");
}

}  // namespace kelso::play
