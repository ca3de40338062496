#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/book/book.hpp"
#include "engine/games/query/game_shelf.hpp"
#include "protocol/web/server/engine_pool.hpp"
#include "protocol/web/server/http.hpp"
#include "protocol/web/server/named_files.hpp"

namespace kelso::web {

/// What `kelso board` answers, all of it under `/TOKEN/`. The client is board/backend/http.ts.
///
///     GET  the page's files
///     POST call/METHOD  a request to the JsonService; gives lines of progress, and then the reply
///     POST stop         ends the call whose header Kelso-Job was the body
///     POST files/list, files/read, files/save, decode
class BoardServer {
 public:
  using WarningCallback = std::function<void(const std::string&)>;

  BoardServer(Engine engine, NamedFiles& files, std::uint16_t port, WarningCallback on_warning);

  /// The page's address, which holds the token.
  std::string address() const;

  /// An address that leads to the page once. Other users can read a browser's arguments, so the
  /// token must not be among them.
  std::string launch_address() const;

  /// Any number of threads may call it at once.
  void handle(HttpExchange& exchange);

 private:
  bool is_own_host(std::string_view host) const;
  bool admits(HttpExchange& exchange);
  void post(HttpExchange& exchange, std::string_view path, const std::string& body);
  void call(HttpExchange& exchange, std::string_view method, std::string_view request);
  Settings settings_for(const HttpExchange& exchange) const;
  std::shared_ptr<std::stop_source> begin_job(std::string_view name);
  void stop_job(const std::string& name);
  void read(HttpExchange& exchange, std::string_view body) const;
  std::string save(std::string_view body);

  Settings settings_;
  Tablebase tablebase_;
  Book book_;
  EnginePool engines_;
  GameShelf shelf_;
  NamedFiles* files_;
  std::uint16_t port_;
  std::string root_;
  std::string launch_path_;
  std::atomic<bool> launched_ = false;
  WarningCallback on_warning_;
  std::mutex jobs_mutex_;
  std::map<std::string, std::weak_ptr<std::stop_source>> jobs_;
};

}  // namespace kelso::web
