#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/book/book.hpp"
#include "engine/engine.hpp"

namespace kelso {

class GameShelf;

/// All that a GUI asks of Kelso, as requests and replies in JSON. The methods and their shapes are
/// the interface Service of protocol/javascript/src/types.ts.
class JsonService {
 public:
  /// Each is called only for a request that needs it.
  struct Host {
    std::function<Engine&()> engine;
    std::function<Tablebase()> tablebase;
    std::function<Book()> book;
    std::function<void(const std::string& json)> on_progress;
    std::function<bool()> wants_stop;

    /// Where collections of games are kept between requests, if anywhere.
    GameShelf* shelf = nullptr;

    /// Whether there is a method `setOption`, by which a caller can name files to read.
    bool takes_options = false;
  };

  explicit JsonService(Host host) : host_(std::move(host)) {}

  /// Gives a reply, as json_reply() does.
  std::string call(std::string_view method, std::string_view request) const;

 private:
  Host host_;
};

}  // namespace kelso
