// What src/worker.ts calls in the WebAssembly module. Each worker has a module of its own, so the
// statics here are that worker's.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/games/query/game_shelf.hpp"
#include "engine/platform/files.hpp"
#include "protocol/json/service.hpp"
#include "protocol/text/session.hpp"

// These are in imports.js.
extern "C" {
void post_line(const char* line);
void post_progress(const char* json);
bool take_signal(const char* word);
}

namespace kelso {
namespace {

const std::shared_ptr<Engine>& shared_engine() {
  static const auto engine = std::make_shared<Engine>();
  return engine;
}

// A page asks for the book's moves in each position, and checking the book takes a while.
Book named_book() {
  static std::optional<std::pair<std::string, Book>> kept;
  const std::string& file = shared_engine()->settings().book_file;
  if (!kept || kept->first != file) kept.emplace(file, Book(path_from_text(file)));
  return kept->second;
}

std::optional<std::string> waiting_line() {
  for (const char* word : {"stop", "ponderhit", "ponder-hit"}) {
    if (take_signal(word)) return word;
  }
  return std::nullopt;
}

}  // namespace
}  // namespace kelso

extern "C" const char* kelso_call(const char* method, const char* request) {
  static kelso::GameShelf shelf;
  static const kelso::JsonService service(
      {.engine = []() -> kelso::Engine& { return *kelso::shared_engine(); },
       .tablebase = [] { return kelso::shared_engine()->tablebase(); },
       .book = kelso::named_book,
       .on_progress = [](const std::string& json) { post_progress(json.c_str()); },
       .wants_stop = [] { return take_signal("stop"); },
       .shelf = &shelf,
       .takes_options = true});
  static std::string reply;
  reply = service.call(method, request);
  return reply.c_str();
}

// After `quit`, the next line begins a new conversation.
extern "C" void kelso_send(const char* line) {
  static std::optional<kelso::Session> session;
  if (!session) {
    session.emplace([](std::string_view reply) { post_line(std::string(reply).c_str()); },
                    kelso::SessionSetup{.engine = kelso::shared_engine(),
                                        .own_thread = false,
                                        .poll_input = kelso::waiting_line});
  }
  if (!session->send(line)) session.reset();
}
