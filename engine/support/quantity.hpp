#pragma once

#include <compare>

namespace kelso {

/// An integer with a unit, so that a depth cannot be passed for a score.
template <class Unit>
class Quantity {
 public:
  Quantity() = default;
  constexpr explicit Quantity(int value) : value_(value) {}

  constexpr int value() const { return value_; }

  constexpr Quantity operator-() const { return Quantity(-value_); }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  friend constexpr Quantity operator+(Quantity a, Quantity b) {
    return Quantity(a.value_ + b.value_);
  }
  friend constexpr Quantity operator-(Quantity a, Quantity b) {
    return Quantity(a.value_ - b.value_);
  }
  friend constexpr Quantity operator*(Quantity a, int factor) {
    return Quantity(a.value_ * factor);
  }
  friend constexpr Quantity operator/(Quantity a, int divisor) {
    return Quantity(a.value_ / divisor);
  }
  friend constexpr Quantity abs(Quantity a) { return a.value_ < 0 ? -a : a; }
  friend constexpr auto operator<=>(Quantity, Quantity) = default;

 private:
  int value_;
};

}  // namespace kelso
