#include "engine/endgame/slice.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/endgame/index.hpp"

namespace kelso::endgame {
namespace {

// The armies with this material in an ending of `all_pieces`, by the leading man's row.
std::vector<Army> armies_of(int men, int kings, int all_pieces, int first_row = 0,
                            int last_row = kAnyRow) {
  if (men == 0 || all_pieces < kFewestCutPieces) return {Army{men, kings}};
  std::vector<Army> armies;
  for (int row = first_row; row <= std::min(last_row, kManRows - 1); ++row) {
    if (const Army army{men, kings, row}; army.men_sets() > 0) armies.push_back(army);
  }
  return armies;
}

// What `army` can be after a move of its own that takes `captures` pieces and leaves `all_pieces`.
std::vector<Army> after_moving(Army army, int captures, int all_pieces) {
  const int furthest_row = army.lead_row + std::max(1, 2 * captures);
  std::vector<Army> armies =
      armies_of(army.men, army.kings, all_pieces, army.lead_row, furthest_row);
  if (army.men > 0 && furthest_row >= kManRows) {
    for (const Army crowned : armies_of(army.men - 1, army.kings + 1, all_pieces, 0, army.lead_row))
      armies.push_back(crowned);
  }
  return armies;
}

void add_successors(Matchup matchup, std::set<Slice>& slices) {
  const auto [mover, victim] = matchup;
  for (int men = 0; men <= victim.men; ++men) {
    for (int kings = men == 0 ? 1 : 0; kings <= victim.kings; ++kings) {
      const int pieces = mover.pieces() + men + kings;
      const int first_row = men == victim.men ? victim.lead_row : 0;
      for (const Army left : armies_of(men, kings, pieces, first_row, victim.lead_row)) {
        for (const Army moved : after_moving(mover, matchup.pieces() - pieces, pieces)) {
          slices.insert(Slice({left, moved}));
        }
      }
    }
  }
}

std::string army_name(Army army) {
  return std::to_string(army.kings) + "k" + std::to_string(army.men) + "m" +
         (army.lead_row == kAnyRow ? "" : std::to_string(army.lead_row));
}

// Reads the digits only; the caller compares the name that they give.
Army army_from_digits(std::string_view name) {
  const auto digit = [&](std::size_t at, int otherwise) {
    return at < name.size() && name[at] >= '0' && name[at] <= '7' ? name[at] - '0' : otherwise;
  };
  return {.men = digit(2, 0), .kings = digit(0, 0), .lead_row = digit(4, kAnyRow)};
}

std::vector<Army> armies_of_size(int size, int all_pieces) {
  std::vector<Army> armies;
  for (int men = 0; men <= size; ++men) {
    for (const Army army : armies_of(men, size - men, all_pieces)) armies.push_back(army);
  }
  return armies;
}

}  // namespace

Slice::Slice(Matchup matchup) : first_(matchup) {
  const auto size = [](Army army) { return std::tuple(army.pieces(), army.kings, army.lead_row); };
  if (size(matchup.mover) < size(matchup.opponent)) first_ = matchup.reversed();
}

std::optional<Slice> Slice::named(std::string_view name) {
  const Matchup matchup{army_from_digits(name), army_from_digits(name.substr(name.find('-') + 1))};
  if (matchup.pieces() > kMaxPieces) return std::nullopt;
  for (const Army army : {matchup.mover, matchup.opponent}) {
    const std::vector<Army> known = armies_of(army.men, army.kings, matchup.pieces());
    if (army.pieces() == 0 || std::ranges::count(known, army) == 0) return std::nullopt;
  }
  const Slice slice(matchup);
  return slice.name() == name ? std::optional(slice) : std::nullopt;
}

std::string Slice::name() const {
  return army_name(first_.mover) + "-" + army_name(first_.opponent);
}

std::uint64_t Slice::size() const {
  return TableIndex(first_).size() * matchups().size();
}

std::vector<Matchup> Slice::matchups() const {
  if (first_.mover == first_.opponent) return {first_};
  return {first_, first_.reversed()};
}

std::vector<Slice> Slice::dependencies() const {
  std::set<Slice> slices;
  for (const Matchup matchup : matchups()) add_successors(matchup, slices);
  slices.erase(*this);
  return {slices.begin(), slices.end()};
}

std::vector<Slice> slices_up_to(int pieces) {
  // Every move that leaves a slice takes a piece, crowns a man or advances a leading man.
  std::set<std::tuple<int, int, int, Slice>> in_order;
  for (int all = 2; all <= pieces; ++all) {
    for (int fewer = 1; 2 * fewer <= all; ++fewer) {
      for (const Army a : armies_of_size(all - fewer, all)) {
        for (const Army b : armies_of_size(fewer, all)) {
          in_order.emplace(all, a.men + b.men, -a.lead_row - b.lead_row, Slice({a, b}));
        }
      }
    }
  }
  std::vector<Slice> slices;
  slices.reserve(in_order.size());
  for (const auto& entry : in_order) slices.push_back(std::get<Slice>(entry));
  return slices;
}

}  // namespace kelso::endgame
