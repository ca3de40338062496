#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "protocol/session/command_queue.hpp"
#include "protocol/session/dialect.hpp"
#include "protocol/session/output.hpp"
#include "protocol/uci/uci_parsing.hpp"

namespace kelso {

/// Kelso's own protocol, which docs/protocol.md describes.
class UciDialect : public Dialect {
 public:
  explicit UciDialect(Output& output, const Settings& settings = {})
      : output_(output), engine_(settings) {}

  bool receive(const std::string& line) override;

 private:
  // These run on the reading thread.
  void refuse_long_line(std::string_view command);
  void queue_go(uci::Words words);
  void queue_job(std::function<void(SearchControl&)> job);
  void queue_refused_go(const std::string& cause);

  // These run on the queue's thread, which alone touches the engine and the game.
  void execute(std::string_view command, uci::Words words);
  void think(const uci::GoRequest& request, SearchControl& control);
  void count_leaves(std::string_view depth, const SearchControl& control);
  void report_errors(const std::function<void()>& action);
  const Game& game();

  Output& output_;
  Engine engine_;
  std::optional<Game> game_ = Game();  // Empty after a refused position.
  SearchResult result_;
  CommandQueue queue_;  // Last, so that its thread ends before what it uses.
};

}  // namespace kelso
