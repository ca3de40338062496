#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace kelso {

/// A list that never allocates, for the paths that run millions of times a second.
template <class T, std::size_t Capacity>
class FixedList {
 public:
  // Not defaulted: value-initialising the list must not clear the unused items.
  FixedList() {}  // NOLINT(modernize-use-equals-default)
  FixedList(const FixedList& other) { *this = other; }
  FixedList& operator=(const FixedList& other) {
    if (this != &other) std::copy(other.begin(), other.end(), begin());
    size_ = other.size_;
    return *this;
  }

  void push_back(T item) {
    assert(!full());
    items_[size_++] = item;
  }
  void pop_back() {
    assert(!empty());
    --size_;
  }
  void clear() { size_ = 0; }
  template <class Predicate>
  void erase_if(Predicate unwanted) {
    size_ = static_cast<int>(std::remove_if(begin(), end(), unwanted) - begin());
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == static_cast<int>(Capacity); }
  bool contains(const T& item) const { return std::find(begin(), end(), item) != end(); }

  T& operator[](int index) {
    assert(index >= 0 && index < size_);
    return items_[index];
  }
  const T& operator[](int index) const {
    assert(index >= 0 && index < size_);
    return items_[index];
  }
  const T& front() const { return (*this)[0]; }
  const T& back() const { return (*this)[size_ - 1]; }

  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

  friend bool operator==(const FixedList& a, const FixedList& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  int size_ = 0;
  std::array<T, Capacity> items_;
};

}  // namespace kelso
