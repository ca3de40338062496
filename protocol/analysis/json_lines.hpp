#pragma once

#include <string>
#include <string_view>

#include "bench/analysis/batch.hpp"

namespace kelso {

/// The line of `kelso pdn --json` for a record.
std::string json_line(const pdn::Entry& entry, std::string_view file);

namespace analysis {

/// The lines of `kelso analyze --json` for a record: one for each position.
std::string json_lines(const Job& job, const Review& review);

/// What the HTML page shows of a record, as page.js describes it.
std::string json_for_page(const Job& job, const Review& review);

}  // namespace analysis
}  // namespace kelso
