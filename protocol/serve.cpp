#include "protocol/serve.hpp"

#include <memory>

#include "engine/support/text.hpp"
#include "protocol/session/line_reader.hpp"
#include "protocol/session/output.hpp"
#include "protocol/uci/uci_dialect.hpp"

namespace kelso {

void serve(std::istream& input, std::ostream& replies) {
  Output output(replies);
  std::unique_ptr<Dialect> dialect;
  while (const auto line = read_line(*input.rdbuf())) {
    if (line->size() <= kMaxLineBytes && trim(*line).empty()) continue;
    if (!dialect) dialect = std::make_unique<UciDialect>(output);
    if (output.is_closed() || !dialect->receive(*line)) return;
  }
}

}  // namespace kelso
