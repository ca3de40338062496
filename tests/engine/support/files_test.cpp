#include "engine/support/files.hpp"

#include "engine/support/memory.hpp"
#include "tests/support/testing.hpp"

namespace kelso::test {

TEST_CASE("a file that is not committed leaves the old one, and nothing else") {
  const TemporaryFolder folder;
  write_file(folder / "café.txt", "old");
  AtomicFile(folder / "café.txt").write("new");
  CHECK(read_file(folder / "café.txt") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a file that cannot be used is named") {
  const TemporaryFolder folder;
  write_file(folder / "large", "12345");
  CHECK_CONTAINS(error_from([&] { read_file(folder / "absent"); }), "absent");
  CHECK_CONTAINS(error_from([&] { read_file(folder / "large", 4); }), "too large");
  CHECK_CONTAINS(error_from([&] { read_file(folder.path()); }), "directory");
  CHECK_CONTAINS(error_from([&] { write_file(folder / "absent/file", ""); }), "cannot write");
}

TEST_CASE("more memory than the machine has is refused") {
  CHECK_CONTAINS(error_from([] { LargeBlock block(physical_memory() + 1); }), "cannot allocate");
}

}  // namespace kelso::test
