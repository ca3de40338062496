#include "engine/endgame/slice.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/endgame/index.hpp"

namespace kelso::endgame {
namespace {

// So many men and kings in an ending of `all_pieces`, for each row of the leading man.
std::vector<Material> materials_of(int men, int kings, int all_pieces, int first_row = 0,
                                   int last_row = kAnyRow) {
  if (men == 0 || all_pieces < kFewestCutPieces) return {Material{men, kings}};
  std::vector<Material> materials;
  for (int row = first_row; row <= std::min(last_row, kManRows - 1); ++row) {
    if (const Material material{men, kings, row}; material.men_sets() > 0)
      materials.push_back(material);
  }
  return materials;
}

// What `material` can be after its side takes `captures` pieces and leaves `all_pieces`.
std::vector<Material> after_moving(Material material, int captures, int all_pieces) {
  const int furthest_row = material.lead_row + std::max(1, 2 * captures);
  std::vector<Material> materials =
      materials_of(material.men, material.kings, all_pieces, material.lead_row, furthest_row);
  if (material.men > 0 && furthest_row >= kManRows) {
    for (const Material crowned :
         materials_of(material.men - 1, material.kings + 1, all_pieces, 0, material.lead_row))
      materials.push_back(crowned);
  }
  return materials;
}

void add_successors(Matchup matchup, std::set<Slice>& slices) {
  const auto [mover, victim] = matchup;
  for (int men = 0; men <= victim.men; ++men) {
    for (int kings = men == 0 ? 1 : 0; kings <= victim.kings; ++kings) {
      const int pieces = mover.pieces() + men + kings;
      const int first_row = men == victim.men ? victim.lead_row : 0;
      for (const Material left : materials_of(men, kings, pieces, first_row, victim.lead_row)) {
        for (const Material moved : after_moving(mover, matchup.pieces() - pieces, pieces)) {
          slices.insert(Slice({left, moved}));
        }
      }
    }
  }
}

std::string material_name(Material material) {
  return std::to_string(material.kings) + "k" + std::to_string(material.men) + "m" +
         (material.lead_row == kAnyRow ? "" : std::to_string(material.lead_row));
}

// Reads the digits only; the caller compares the name that they give.
Material material_from_digits(std::string_view name) {
  const auto digit = [&](std::size_t at, int otherwise) {
    return at < name.size() && name[at] >= '0' && name[at] <= '7' ? name[at] - '0' : otherwise;
  };
  return {.men = digit(2, 0), .kings = digit(0, 0), .lead_row = digit(4, kAnyRow)};
}

std::vector<Material> materials_of_size(int size, int all_pieces) {
  std::vector<Material> materials;
  for (int men = 0; men <= size; ++men) {
    for (const Material material : materials_of(men, size - men, all_pieces))
      materials.push_back(material);
  }
  return materials;
}

}  // namespace

Slice::Slice(Matchup matchup) : first_(matchup) {
  const auto size = [](Material material) {
    return std::tuple(material.pieces(), material.kings, material.lead_row);
  };
  if (size(matchup.mover) < size(matchup.opponent)) first_ = matchup.reversed();
}

std::optional<Slice> Slice::named(std::string_view name) {
  const Matchup matchup{material_from_digits(name),
                        material_from_digits(name.substr(name.find('-') + 1))};
  if (matchup.pieces() > kMaxPieces) return std::nullopt;
  for (const Material material : {matchup.mover, matchup.opponent}) {
    const std::vector<Material> known =
        materials_of(material.men, material.kings, matchup.pieces());
    if (material.pieces() == 0 || std::ranges::count(known, material) == 0) return std::nullopt;
  }
  const Slice slice(matchup);
  return slice.name() == name ? std::optional(slice) : std::nullopt;
}

std::string Slice::name() const {
  return material_name(first_.mover) + "-" + material_name(first_.opponent);
}

std::uint64_t Slice::size() const {
  return MatchupIndex(first_).size() * matchups().size();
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

// Every move that leaves a slice takes a piece, crowns a man or advances a leading man.
bool is_solved_before(const Slice& a, const Slice& b) {
  const auto place = [](const Slice& slice) {
    const auto [first, second] = slice.first_;
    return std::tuple(slice.pieces() < kFewestCutPieces ? 0 : first.pieces(), slice.pieces(),
                      first.pieces(), first.men, second.men, -first.lead_row, -second.lead_row);
  };
  return place(a) < place(b);
}

std::vector<Slice> slices_up_to(int pieces, int a_side) {
  std::set<Slice> found;
  for (int all = 2; all <= pieces; ++all) {
    for (int fewer = std::max(all - a_side, 1); 2 * fewer <= all; ++fewer) {
      for (const Material a : materials_of_size(all - fewer, all)) {
        for (const Material b : materials_of_size(fewer, all)) found.insert(Slice({a, b}));
      }
    }
  }
  std::vector<Slice> slices(found.begin(), found.end());
  std::ranges::sort(slices, is_solved_before);
  return slices;
}

std::vector<Slice> with_dependencies(const std::vector<Slice>& slices) {
  if (slices.empty()) return {};
  std::set<Slice> wanted(slices.begin(), slices.end());
  std::vector<Slice> all =
      slices_up_to(std::ranges::max(slices, {}, &Slice::pieces).pieces(), kMaxPieces);
  for (std::size_t at = all.size(); at-- > 0;) {
    if (!wanted.contains(all[at])) continue;
    for (const Slice& dependency : all[at].dependencies()) wanted.insert(dependency);
  }
  std::erase_if(all, [&](const Slice& slice) { return !wanted.contains(slice); });
  return all;
}

}  // namespace kelso::endgame
