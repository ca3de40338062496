#include <cmath>

#include <nlohmann/json.hpp>

#include "bench/match/summary.hpp"

namespace kelso::match {
namespace {

using ResultsJson = nlohmann::ordered_json;

// More digits would be noise, and would differ between mathematics libraries.
double to_four_places(double value) {
  return std::round(value * 1e4) / 1e4 + 0.0;
}

void put_record(ResultsJson& object, const Tally& tally) {
  object["games"] = tally.games();
  object["wins"] = tally.wins;
  object["losses"] = tally.losses;
  object["draws"] = tally.draws;
}

void put_tally(ResultsJson& object, const Tally& tally) {
  put_record(object, tally);
  const std::optional<EloEstimate> found = estimate_elo(tally);
  const EloEstimate estimate = found.value_or(EloEstimate{});
  const auto put = [&](const char* key, double value) {
    object[key] = found ? ResultsJson(to_four_places(value)) : ResultsJson();
  };
  put("elo", estimate.elo);
  put("elo_error", estimate.error());
  put("elo_low", estimate.low);
  put("elo_high", estimate.high);
  put("los", estimate.superiority);
  object["pairs"] = tally.pairs;
}

ResultsJson test_json(const SequentialTest& test) {
  const SprtSettings& settings = test.settings();
  const auto decisions = std::array{"none", "H0", "H1"};
  return {{"elo0", settings.elo0},
          {"elo1", settings.elo1},
          {"alpha", settings.alpha},
          {"beta", settings.beta},
          {"llr", to_four_places(test.ratio())},
          {"lower_bound", to_four_places(settings.lower_bound())},
          {"upper_bound", to_four_places(settings.upper_bound())},
          {"pairs", test.pairs_used()},
          {"decision", decisions[static_cast<int>(test.decision())]}};
}

void put_players(ResultsJson& results, const Scoreboard& board) {
  results["engines"] = ResultsJson::array();
  for (const Scoreboard::Standing& standing : board.standings()) {
    ResultsJson engine{{"name", standing.name}, {"forfeits", standing.forfeits}};
    put_tally(engine, standing.tally);
    results["engines"].push_back(engine);
  }
  results["pairings"] = ResultsJson::array();
  for (const auto& [first, second] : board.meetings()) {
    ResultsJson pairing{{"first", board.standings()[first].name},
                        {"second", board.standings()[second].name}};
    put_tally(pairing, board.between(first, second));
    results["pairings"].push_back(pairing);
  }
}

void put_findings(ResultsJson& results, const FileFindings& findings) {
  results["duplicates"] = findings.duplicates;
  results["missing"] = findings.missing;
  results["unreadable"] = findings.unreadable;
  results["openings"] = ResultsJson::array();
  for (const auto& [name, black, first] : findings.openings) {
    ResultsJson opening{{"name", name},
                        {"games", black.games()},
                        {"black_wins", black.wins},
                        {"white_wins", black.losses},
                        {"draws", black.draws}};
    put_record(opening["first_engine"], first);
    results["openings"].push_back(opening);
  }
}

}  // namespace

std::string results_json(const Scoreboard& board, const FileFindings* findings) {
  ResultsJson results{{"games", board.games()}};
  if (board.standings().size() == 2) put_tally(results, board.standings()[0].tally);
  results["forfeits"] = board.forfeits();
  if (const auto test = board.test()) results["sprt"] = test_json(*test);
  results["terminations"] = ResultsJson::object();
  for (std::size_t i = 0; i < kTerminationNames.size(); ++i) {
    const std::int64_t count = board.terminations()[i];
    if (count > 0) results["terminations"][std::string(kTerminationNames[i])] = count;
  }
  put_players(results, board);
  if (findings != nullptr) put_findings(results, *findings);
  return results.dump(-1, ' ', false, ResultsJson::error_handler_t::replace);
}

}  // namespace kelso::match
