#pragma once

#include "qp/active_set.hpp"
#include "qp/cut_pool.hpp"

namespace convexreg::qp {

/// A basis for ActiveSet that stores nothing: it works from the sparse normals of a pool's cuts,
/// whose places are the ids, and from R. It is several times faster than storing Q, but squares
/// the condition number.
class GramBasis {
 public:
  explicit GramBasis(const CutPool& pool) : pool_(&pool) {}

  void reserve(int /*vectors*/) {}
  int dimension() const { return pool_->dimension(); }
  double decompose(const double* normal, const Indices& ids, const Factor& factor,
                   Workspace& work) const;
  double distance(const double* normal, const Indices& ids, const Factor& factor,
                  Workspace& work) const;
  void append(const Workspace& /*work*/, double /*length*/) {}
  void remove(int /*at*/, int /*size*/, const Workspace& /*work*/) {}
  void addCombination(const Indices& ids, const Workspace& work, double* point) const {
    addNormals(ids, 1, work.combination.data(), point);
  }

 private:
  void addNormals(const Indices& ids, double sign, const double* weights, double* vector) const;

  const CutPool* pool_;
};

}  // namespace convexreg::qp
