#include "protocol/web/server/board_server.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "engine/options.hpp"
#include "engine/platform/files.hpp"
#include "engine/support/decoder.hpp"
#include "engine/support/text.hpp"
#include "protocol/json/game_json.hpp"
#include "protocol/json/service.hpp"
#include "protocol/json/service/request.hpp"
#include "protocol/web/bundles.hpp"

namespace kelso::web {
namespace {

// The other options are the user's, and some of them name files.
constexpr std::array<std::string_view, 3> kPageOptions{"MultiPV", "Skill Level", "OwnBook"};

std::string random_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

// Its time does not tell how much of a guess was right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < secret.size(); ++at) difference |= text[at] ^ secret[at];
  return difference == 0;
}

std::string headers_for(std::string_view type) {
  return fmt::format(
      "Content-Type: {}; charset=utf-8\r\n"
      "Content-Security-Policy: default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
      "form-action 'none'; frame-ancestors 'none'\r\n"
      "Cache-Control: no-store\r\n"
      "Referrer-Policy: same-origin\r\n"
      "X-Content-Type-Options: nosniff\r\n",
      type);
}

void respond(HttpExchange& exchange, std::string_view type, std::string_view body) {
  exchange.begin(HttpStatus::Ok, headers_for(type), body.size());
  exchange.send(body);
}

std::size_t file_asked_for(const JsonValue& request) {
  return parse_integer(field_or<JsonValue>(request, "index").dump(), "index", 0, INT32_MAX);
}

}  // namespace

BoardServer::BoardServer(Engine engine, NamedFiles& files, std::uint16_t port,
                         WarningCallback on_warning)
    : settings_(engine.settings()),
      tablebase_(engine.tablebase()),
      book_(path_from_text(settings_.book_file)),
      engines_(std::move(engine)),
      files_(&files),
      port_(port),
      root_(fmt::format("/{}/", random_token())),
      launch_path_("/launch-" + random_token()),
      on_warning_(std::move(on_warning)) {}

std::string BoardServer::address() const {
  return fmt::format("http://127.0.0.1:{}{}", port_, root_);
}

std::string BoardServer::launch_address() const {
  return fmt::format("http://127.0.0.1:{}{}", port_, launch_path_);
}

bool BoardServer::is_own_host(std::string_view host) const {
  // Browsers leave the default port out.
  const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
  return host == "127.0.0.1" + port || host == "localhost" + port;
}

// A foreign Host is a site whose name was pointed at this machine, and a foreign Origin is a site
// that calls us from another tab.
bool BoardServer::admits(HttpExchange& exchange) {
  const std::string_view host = exchange.header("Host").value_or("");
  const std::optional<std::string_view> origin = exchange.header("Origin");
  if (!is_own_host(host) || (origin && *origin != fmt::format("http://{}", host))) {
    exchange.refuse(HttpStatus::Forbidden, "Kelso answers only its own page.");
    return false;
  }
  if (starts_with_secret(exchange.target(), launch_path_) && !launched_.exchange(true)) {
    exchange.begin(HttpStatus::SeeOther, headers_for("text/plain") + "Location: " + root_ + "\r\n",
                   0);
    return false;
  }
  if (!starts_with_secret(exchange.target(), root_)) {
    exchange.refuse(HttpStatus::Forbidden,
                    "Open the whole address that `kelso board` printed. It is new at each start.");
    return false;
  }
  return true;
}

void BoardServer::handle(HttpExchange& exchange) {
  if (!admits(exchange)) return;
  const std::string_view rest = exchange.target().substr(root_.size());
  const std::string path(rest.substr(0, rest.find('?')));
  if (exchange.method() == "POST") {
    if (const std::optional<std::string> body = exchange.read_body()) post(exchange, path, *body);
  } else if (const auto file = board_file(path); file && exchange.method() == "GET") {
    respond(exchange, file->type, file->bytes);
  } else {
    exchange.refuse(HttpStatus::NotFound, "There is no such page.");
  }
}

void BoardServer::post(HttpExchange& exchange, std::string_view path, const std::string& body) {
  constexpr std::string_view kCall = "call/";
  const auto reply = [&](std::string_view line) { respond(exchange, "application/json", line); };
  if (path.starts_with(kCall)) return call(exchange, path.substr(kCall.size()), body);
  if (path == "files/list") return reply(json_reply([&] { return JsonValue(files_->names()); }));
  if (path == "files/read") return read(exchange, body);
  if (path == "files/save") return reply(json_reply([&] { return JsonValue(save(body)); }));
  if (path == "decode") return respond(exchange, "text/plain", decode_text(body));
  if (path != "stop") return exchange.refuse(HttpStatus::NotFound, "There is no such request.");
  stop_job(body);
  respond(exchange, "text/plain", "");
}

void BoardServer::call(HttpExchange& exchange, std::string_view method, std::string_view request) {
  // Once the client has the header, it knows that a `stop` will find the job.
  const auto job = begin_job(exchange.header("Kelso-Job").value_or(""));
  exchange.begin(HttpStatus::Ok, headers_for("application/x-ndjson"));
  EnginePool::Lease engine;
  const JsonService service(
      {.engine = [&]() -> Engine& {
         if (!engine) engine = engines_.lease(settings_for(exchange));
         return *engine;
       },
       .tablebase = [&] { return tablebase_; },
       .book = [&] { return book_; },
       .on_progress =
           [&](const std::string& json) {
             exchange.send(fmt::format("{{\"progress\":{}}}\n", trim(json)));
           },
       .wants_stop = [&] { return job->stop_requested() || exchange.is_abandoned(); },
       .shelf = &shelf_});
  const std::string reply = service.call(method, request);
  if (engine) std::ranges::for_each(engine->take_warnings(), on_warning_);
  engine.reset();  // The tab's next search should find it idle.
  exchange.send(reply);
}

// Each tab keeps its own options, and sends them with each search: `MultiPV=3,OwnBook=true`.
Settings BoardServer::settings_for(const HttpExchange& exchange) const {
  Settings settings = settings_;
  for (const std::string_view option : split(exchange.header("Kelso-Options").value_or(""), ',')) {
    if (option.empty()) continue;
    const std::vector<std::string_view> parts = split(option, '=');
    if (parts.size() != 2 || std::ranges::count(kPageOptions, parts[0]) == 0)
      throw Error("a page may not set " + quote(option));
    find_option(parts[0]).assign(settings, parts[1]);
  }
  return settings;
}

std::shared_ptr<std::stop_source> BoardServer::begin_job(std::string_view name) {
  auto job = std::make_shared<std::stop_source>();
  const std::scoped_lock lock(jobs_mutex_);
  std::erase_if(jobs_, [](const auto& entry) { return entry.second.expired(); });
  jobs_[std::string(name)] = job;
  return job;
}

void BoardServer::stop_job(const std::string& name) {
  const std::scoped_lock lock(jobs_mutex_);
  if (const auto job = jobs_[name].lock()) job->request_stop();
}

// The reply's line holds the version. The text follows it as it is, since it may be very long.
void BoardServer::read(HttpExchange& exchange, std::string_view body) const {
  NamedFiles::Contents contents;
  const std::string line = json_reply([&] {
    contents = files_->read(file_asked_for(parse_request(body)));
    return JsonValue(contents.version);
  });
  exchange.begin(HttpStatus::Ok, headers_for("text/plain"), line.size() + contents.text.size());
  exchange.send(line);
  exchange.send(contents.text);
}

std::string BoardServer::save(std::string_view body) {
  const JsonValue request = parse_request(body);
  std::optional<std::size_t> number;
  if (const auto record = field_or<JsonValue>(request, "record"); !record.is_null())
    number = parse_integer(record.dump(), "record", 1, INT32_MAX);
  return files_->save(file_asked_for(request), number,
                      game_from_json(field_or<JsonValue>(request, "game")),
                      field_or<std::string>(request, "version"));
}

}  // namespace kelso::web
