#pragma once

#include "qp/cut_pool.hpp"

namespace convexreg::qp {

/// Numbered items in numbered buckets, as linked lists that end with −1.
class Buckets {
 public:
  Buckets(int buckets, int items) : first_(buckets, -1), next_(items) {}

  /// Its old bucket can no longer be walked past the item.
  void put(int bucket, int item) {
    next_[item] = first_[bucket];
    first_[bucket] = item;
  }
  int first(int bucket) const { return first_[bucket]; }
  int next(int item) const { return next_[item]; }

 private:
  Indices first_;
  Indices next_;
};

/// Adjacent columns of a Cholesky factor that share their rows, and so form a dense panel.
struct Supernode {
  int firstColumn;
  int width;
  /// Where its rows start in `Elimination::rows`. The first `width` are its own columns.
  int firstRow;
  int height;
};

/// Each unknown's place in an approximate minimum degree order.
Indices minimumDegreePlaces(const CutPool& pool);

/// The pattern of the Cholesky factor of I + Σ weight·normal·normalᵀ over a pool's cuts, in a given
/// order. Rows and columns are places in that order.
struct Elimination {
  /// Gives up, with infinite work, once the work passes `mostWork`.
  Elimination(const CutPool& pool, Indices places, double mostWork);

  /// Each unknown's place in the order.
  Indices placeOf;
  std::vector<Supernode> supernodes;
  /// Ascending within each supernode.
  Indices rows;
  /// The multiplications of one factorisation, and the numbers that it stores.
  double work = 0;
  double entries = 0;
};

}  // namespace convexreg::qp
