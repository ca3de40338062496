#include "engine/analysis/tally.hpp"

#include <fmt/format.h>

#include "engine/analysis/solution_words.hpp"
#include "engine/support/text.hpp"

namespace kelso::analysis {

void Tally::add(const Job& job, const proof::Solution& solution) {
  const std::optional<Wdl> value = solution.finding.value();
  if (value) ++solved_.at(static_cast<std::size_t>(*value));
  if (!value) unsolved_.add(job);
  if (value && value == published_value(solution, job.entry.record)) ++agreeing_;
  if (disproves_result(solution, job.entry.record)) disproved_.add(job);
  if (!solution.second_solutions.empty()) with_second_solution_.add(job);
}

std::string Tally::text() const {
  const auto [losses, draws, wins] = solved_;
  const std::int64_t solved = losses + draws + wins;
  std::string text =
      fmt::format("Solved {} of {}: {} won, {} lost and {} drawn for the side to move.\n", solved,
                  solved + unsolved_.count(), wins, losses, draws);
  if (agreeing_ + disproved_.count() > 0) {
    text += fmt::format("Published results: {} confirmed, {} disproved.\n", agreeing_,
                        disproved_.count());
  }
  return text + disproved_.line("Disproved") +
         with_second_solution_.line("With a second solution") + unsolved_.line("Not solved");
}

void Tally::Records::add(const Job& job) {
  constexpr std::int64_t kMostListed = 30;
  if (++count_ == kMostListed + 1) list_ += ", ...";
  if (count_ > kMostListed) return;
  if (count_ > 1) list_ += job.file == file_ ? ", " : "; ";
  if (count_ == 1 || job.file != file_) list_ += printable(job.file) + ": ";
  file_ = job.file;
  list_ += std::to_string(job.entry.number);
}

std::string Tally::Records::line(std::string_view label) const {
  return count_ == 0 ? "" : fmt::format("{}: {} ({}).\n", label, count_, list_);
}

}  // namespace kelso::analysis
