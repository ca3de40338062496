#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/analysis/batch.hpp"
#include "engine/support/error.hpp"
#include "protocol/cli/common/destination.hpp"

namespace kelso::analysis {

/// An empty name asks for no such file, and `-` for standard output.
struct OutputChoice {
  bool json = false;
  std::string pdn_file;
  std::string html_file;
  std::string proof_file;
  bool force = false;

  /// Whether no two outputs go to the same place.
  bool are_apart() const;

  /// Whether any output goes elsewhere than to standard output.
  bool has_files() const;
};

/// Writes each review in all the forms asked for, so that one analysis serves them all. The summary
/// goes to standard output unless another form does. An output that fails, such as a closed pipe,
/// is given up, and costs the others nothing.
class Outputs {
 public:
  /// Claims the files, or throws an Error if they may not be replaced.
  Outputs(const OutputChoice& choice, std::span<const std::string> inputs, CaptureRule rule);

  /// A record without a review is bad. The page names it, and the other forms leave it out.
  void add(const Job& job, const std::optional<Review>& review);

  /// Whether the PDN file takes the place of an input, and still lacks some of its records.
  bool lacks_records() const { return pdn_ && records_owed_ > 0; }

  /// Passes a record on to the PDN file as it is.
  void copy(const Job& job);

  /// Closes the summary. Where standard output has another form, it goes to standard error.
  void add_closing_words(std::string_view text);

  /// Gives the files their names.
  void commit();

  /// The first thing that went wrong with an output.
  const std::optional<Error>& failure() const { return failure_; }

 private:
  using Output = std::optional<cli::Destination>;

  template <class Action>
  void attempt(Output& output, Action action);
  void write(Output& output, std::string_view text);
  void add_proof(const Job& job, proof::Proof made);
  void count_record(const Job& job);

  OutputChoice choice_;
  Output text_;
  Output pdn_;
  Output html_;
  Output proofs_;
  bool has_proof_ = false;
  std::int64_t records_owed_ = 0;
  std::optional<Error> failure_;
};

}  // namespace kelso::analysis
