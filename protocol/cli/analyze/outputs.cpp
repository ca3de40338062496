#include "protocol/cli/analyze/outputs.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/games/game_files.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "engine/platform/files.hpp"
#include "engine/proof/proof_file.hpp"
#include "protocol/cli/analyze/summary.hpp"
#include "protocol/json/analysis_json.hpp"
#include "protocol/web/html_page.hpp"

namespace kelso::analysis {
namespace {

// A bad record cannot be written again, and that is better known before the work than after it.
std::int64_t count_records(const std::string& name, CaptureRule rule, bool must_be_good) {
  GameFiles file({name}, {.captures = rule});
  std::int64_t records = 0;
  for (; const std::optional<pdn::Entry> entry = file.next(); ++records) {
    if (!entry->error || !must_be_good) continue;
    throw Error(entry->error->kind,
                fmt::format("{}\nReplacing '{}' would lose that record: mend it, name another "
                            "file, or give --force",
                            entry->describe(name, *entry->error), name));
  }
  return records;
}

}  // namespace

bool OutputChoice::are_apart() const {
  const std::array<std::string, 4> names{json ? "-" : "", pdn_file, html_file, proof_file};
  for (std::size_t one = 0; one < names.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const std::string& a = names.at(one);
      const std::string& b = names.at(other);
      if (a.empty() || b.empty()) continue;
      if (a == "-" || b == "-" ? a == b : cli::is_same_file(a, b)) return false;
    }
  }
  return true;
}

bool OutputChoice::has_files() const {
  const auto is_file = [](const std::string& name) { return !name.empty() && name != "-"; };
  return is_file(pdn_file) || is_file(html_file) || is_file(proof_file);
}

Outputs::Outputs(const OutputChoice& choice, std::span<const std::string> inputs, CaptureRule rule)
    : choice_(choice) {
  if (choice.pdn_file != "-" && choice.html_file != "-" && choice.proof_file != "-")
    text_.emplace("-");
  if (!choice.proof_file.empty()) proofs_.emplace(choice.proof_file, cli::Replacing{choice.force});
  if (!choice.html_file.empty()) html_.emplace(choice.html_file, cli::Replacing{choice.force});
  if (!choice.pdn_file.empty()) pdn_.emplace(choice.pdn_file, cli::Replacing{choice.force, inputs});
  if (pdn_ && choice.pdn_file != "-" && cli::is_among_inputs(choice.pdn_file, inputs))
    records_owed_ = count_records(choice.pdn_file, rule, pdn_->must_keep_every_record());
  write(html_, page_opening());
}

template <class Action>
void Outputs::attempt(Output& output, Action action) {
  try {
    if (output) action(*output);
  } catch (const Error& error) {
    if (!failure_) failure_ = error;
    output.reset();
  }
}

void Outputs::write(Output& output, std::string_view text) {
  attempt(output, [&](cli::Destination& destination) {
    destination.write(text);
    destination.flush();
  });
}

void Outputs::add(const Job& job, const std::optional<Review>& review) {
  count_record(job);
  if (html_) write(html_, page_entry(job, review));
  if (!review) return;
  if (pdn_) write(pdn_, to_text(annotated(job.entry.record, *review)));
  if (text_) write(text_, choice_.json ? json_lines(job, *review) : summary_of(job, *review));
  if (review->solution && review->solution->proof) add_proof(job, *review->solution->proof);
}

void Outputs::add_proof(const Job& job, proof::Proof made) {
  if (!job.file.empty()) {
    const std::string_view event = job.entry.record.tag("Event");
    made.title = fmt::format("game {}{}{}", job.entry.number, event.empty() ? "" : ", ", event);
  }
  const std::string gap = std::exchange(has_proof_, true) ? "\n" : "";
  write(proofs_, gap + proof::to_text(made));
}

void Outputs::add_closing_words(std::string_view text) {
  if (text_ && !choice_.json) return write(text_, text);
  cli::print_note(text);
}

void Outputs::copy(const Job& job) {
  count_record(job);
  if (!job.entry.error) write(pdn_, to_text(job.entry.record));
}

void Outputs::count_record(const Job& job) {
  if (lacks_records() &&
      (cli::is_same_file(job.file, choice_.pdn_file) ||
       (job.file == "stdin" && is_standard_input(path_from_text(choice_.pdn_file)))))
    --records_owed_;
}

void Outputs::commit() {
  attempt(pdn_, [&](cli::Destination& destination) {
    if (lacks_records()) {
      throw Error(ErrorKind::File,
                  fmt::format("'{}' was not written, since games would be lost", choice_.pdn_file));
    }
    destination.commit();
  });
  attempt(html_, [](cli::Destination& destination) { destination.commit(); });
  attempt(proofs_, [&](cli::Destination& destination) {
    if (!has_proof_) throw Error("nothing was proved, so no proof was written");
    destination.commit();
  });
}

}  // namespace kelso::analysis
