#include "engine/support/memory.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstring>
#include <string>

#include "engine/support/error.hpp"

namespace kelso {

#ifdef _WIN32

std::uint64_t physical_memory() {
  // Asked once, because Wine answers zero to the second of two threads that ask at the same time.
  static const std::uint64_t bytes = [] {
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
  }();
  return bytes;
}

namespace {

void* allocate_pages(std::size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

}  // namespace

void LargeBlock::Release::operator()(void* memory) const {
  VirtualFree(memory, 0, MEM_RELEASE);
}

#else

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

namespace {

void* allocate_pages(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? nullptr : memory;
}

}  // namespace

void LargeBlock::Release::operator()(void* memory) const {
  munmap(memory, bytes);
}

#endif

LargeBlock::LargeBlock(std::size_t bytes) : memory_(nullptr, Release{bytes}) {
  // The system may promise more than it has, and kill the process when the pages are used.
  const std::uint64_t installed = physical_memory();
  if (bytes < installed - installed / 16) memory_.reset(allocate_pages(bytes));
  if (!memory_) {
    throw Error("cannot allocate " + std::to_string(bytes / kMegabyte) +
                " MB of memory; the machine has " + std::to_string(installed / kMegabyte) + " MB");
  }
}

void LargeBlock::use_huge_pages() {
#ifdef MADV_HUGEPAGE
  madvise(memory_.get(), memory_.get_deleter().bytes, MADV_HUGEPAGE);
#endif
}

void LargeBlock::clear() {
  use_huge_pages();
  std::memset(memory_.get(), 0, memory_.get_deleter().bytes);
}

}  // namespace kelso
