#include "engine/endgame/foreign/foreign_tables.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <fmt/format.h>

#include "engine/endgame/foreign/driver_interface.hpp"
#include "engine/endgame/tablebase.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/shared_library.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::endgame {
namespace {

#ifdef _WIN32
constexpr std::string_view kDriverName = "egdb64.dll";
#else
constexpr std::string_view kDriverName = "libegdb64.so";
#endif

// Never in the tables' own folder, since naming data must not run code that came with it.
SharedLibrary load_driver() {
  if (const char* const named = std::getenv("KELSO_EGDB_DRIVER")) return SharedLibrary(named);
  for (const std::filesystem::path& folder : own_folders()) {
    if (std::error_code ignored; exists(folder / kDriverName, ignored))
      return SharedLibrary(folder / kDriverName);
  }
  throw Error(ErrorKind::File, fmt::format("they need KingsRow's driver, {}, beside Kelso or "
                                           "beside the program that has loaded it",
                                           kDriverName));
}

// The driver's callback has no argument to tell its callers apart.
class DriverLog {
 public:
  DriverLog() { current() = this; }
  DriverLog(const DriverLog&) = delete;
  DriverLog& operator=(const DriverLog&) = delete;
  ~DriverLog() { current() = nullptr; }

  static void add(char* text) {  // NOLINT(readability-non-const-parameter): the driver's type.
    if (current() != nullptr) current()->text_ += text;
  }

  /// The lines that tell of trouble, which name the file.
  std::string complaints() const {
    std::string found;
    for (const std::string_view line : split(text_, '\n')) {
      const auto has = [&](std::string_view word) {
        return line.find(word) != std::string_view::npos;
      };
      if (std::ranges::any_of(std::array{"fail", "annot", "an't", "rror"}, has))
        found += (found.empty() ? ": " : "; ") + printable(trim(line));
    }
    return found;
  }

 private:
  static DriverLog*& current() {
    thread_local DriverLog* log = nullptr;
    return log;
  }

  std::string text_;
};

// A large set takes minutes to verify, so the files' sizes and times are noted when it has passed.
class VerifiedSets {
 public:
  VerifiedSets(const std::filesystem::path& folder, int pieces) {
    std::set<std::string> lines;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      const auto written = entry.last_write_time(ignored).time_since_epoch().count();
      lines.insert(fmt::format("{} {} {}\n", to_text(entry.path().filename()),
                               entry.file_size(ignored), static_cast<std::int64_t>(written)));
    }
    const std::string place = to_text(absolute(folder, ignored));
    listing_ = fmt::format("{}\n{} pieces\n", place, pieces);
    for (const std::string& line : lines) listing_ += line;
    if (const std::filesystem::path own = default_tablebase_folder(); !own.empty()) {
      note_ = own.parent_path() / "verified" /
              fmt::format("{:x}-{}", std::hash<std::string>()(place), pieces);
    }
  }

  bool has_it() const { return has_content(note_) && read_file(note_) == listing_; }

  void add_it() const try {
    if (note_.empty()) return;
    std::error_code ignored;
    create_directories(note_.parent_path(), ignored);
    write_file(note_, listing_);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // It will be verified again.
  }

 private:
  std::filesystem::path note_;
  std::string listing_;
};

// Cake's, Chinook's, and KingsRow's two. The others hold distances, or Italian checkers.
bool holds_english_values(int format) {
  return format == 2 || format == 3 || format == 4 || format == 9;
}

class ForeignTables final : public ValueSource {
 public:
  ForeignTables(const std::filesystem::path& folder, int max_pieces, int cache_megabytes) {
    try {
      open(folder, max_pieces, cache_megabytes);
    } catch (const Error& error) {
      driver_.reset();
      warnings_ = {"the endgame tables in '" + to_text(folder) +
                   "' are left unused: " + error.what()};
    }
  }

  int max_pieces() const override { return driver_ ? pieces_ : 0; }
  std::vector<std::string> warnings() const override { return warnings_; }

  std::optional<Wdl> calm_value(const Position& position, Fetch fetch) const override {
    egdb::Board board{pack_squares(position.pieces(Side::Black)),
                      pack_squares(position.pieces(Side::White)), pack_squares(position.kings())};
    const int value =
        driver_->look_up(driver_.get(), &board, position.side_to_move() == Side::Black ? 0 : 1,
                         fetch == Fetch::IfLoaded ? 1 : 0);
    if (value == egdb::kWin) return Wdl::Win;
    if (value == egdb::kLoss) return Wdl::Loss;
    return value == egdb::kDraw ? std::optional(Wdl::Draw) : std::nullopt;
  }

 private:
  struct Close {
    void operator()(egdb::Driver* driver) const { driver->close(driver); }
  };

  void open(const std::filesystem::path& folder, int max_pieces, int cache_megabytes) {
    const SharedLibrary library = load_driver();
    auto* const identify = library.find<egdb::Identify>("egdb_identify");
    auto* const open_set = library.find<egdb::Open>("egdb_open");
    if (identify == nullptr || open_set == nullptr)
      throw Error("the driver does not export egdb_identify and egdb_open");
    const std::string name = narrow_path(folder);
    int format = 0;
    if (identify(name.c_str(), &format, &pieces_) != 0)
      throw Error(ErrorKind::Damaged, "the driver knows none of their .idx files");
    if (!holds_english_values(format))
      throw Error("they do not hold the wins, losses and draws of American checkers");
    pieces_ = std::min(pieces_, max_pieces);

    const DriverLog log;
    driver_.reset(
        open_set(egdb::kPlainBoard, pieces_, cache_megabytes, name.c_str(), DriverLog::add));
    if (!driver_) throw Error(ErrorKind::File, "the driver cannot open them" + log.complaints());
    // Opening checks no data, and a look-up in a damaged file can crash.
    const VerifiedSets verified(folder, pieces_);
    if (verified.has_it()) return;
    if (driver_->verify(driver_.get()) != 0)
      throw Error(ErrorKind::Damaged, "a file is damaged" + log.complaints());
    verified.add_it();
  }

  std::unique_ptr<egdb::Driver, Close> driver_;
  int pieces_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace

bool holds_foreign_tables(const std::filesystem::path& folder) {
  std::error_code absent;
  const std::filesystem::directory_iterator entries(folder, absent);
  return std::any_of(begin(entries), end(entries), [](const std::filesystem::path& file) {
    return equal_ignoring_case(to_text(file.filename()).substr(0, 2), "db") &&
           equal_ignoring_case(to_text(file.extension()).substr(0, 4), ".idx");
  });
}

std::shared_ptr<const ValueSource> open_foreign_tables(const std::filesystem::path& folder,
                                                       int max_pieces, int cache_megabytes) {
  return std::make_shared<ForeignTables>(folder, max_pieces, cache_megabytes);
}

}  // namespace kelso::endgame
