#include "engine/search/disk_budget.hpp"

#include "tests/support/testing.hpp"

namespace kelso {

TEST_CASE("a search that waits for the disk at every probe keeps four fifths of its time") {
  using std::chrono::microseconds;
  for (const microseconds wait : {microseconds(100), microseconds(10'000)}) {
    DiskBudget budget;
    DiskBudget::Clock::time_point now;
    microseconds waited{};
    for (int node = 0; node < 1'000'000; ++node) {
      now += microseconds(1);
      if (!budget.allowance(now)) continue;
      budget.charge(wait);
      now += wait;
      waited += wait;
    }
    CHECK(5 * waited < now.time_since_epoch());
    CHECK(10 * waited > now.time_since_epoch());
  }
}

TEST_CASE("probes that do not wait are never held back") {
  DiskBudget budget;
  CHECK(!budget.charge(std::chrono::microseconds(2)));
  CHECK((budget.allowance({}) == Fetch::FromDisk));
}

}  // namespace kelso
