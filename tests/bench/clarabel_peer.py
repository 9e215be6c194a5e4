"""Solves the full program of an LSE or PLSE with Clarabel. Reads and writes JSON."""

import json
import sys
import time

import clarabel
import numpy as np
from scipy import sparse

given = json.load(sys.stdin)
y = np.array(given["y"])
x = np.array(given["x"]).reshape(len(y), -1)
own = np.array(given.get("cells", range(len(y))))
start = time.perf_counter()

# The variables are each cell's intercept and slope.
width = x.shape[1] + 1
count = own.max() + 1
lifted = np.column_stack([np.ones(len(y)), x])


def values(cells, rows):
    """The matrix that gives the plane of cells[k] at rows[k]."""
    columns = (cells[:, None] * width + np.arange(width)).ravel()
    starts = np.arange(len(rows) + 1) * width
    return sparse.csr_matrix((lifted[rows].ravel(), columns, starts), (len(rows), count * width))


fitted = values(own, np.arange(len(y)))
rows, others = np.nonzero(own[:, None] != np.arange(count))
slopes = sparse.eye(count * width, format="csr")[np.arange(count * width) % width > 0]
left = sparse.vstack([values(others, rows) - fitted[rows], slopes, -slopes], format="csc")
right = np.concatenate([np.zeros(len(rows)), np.full(2 * slopes.shape[0], given["lipschitz"])])

settings = clarabel.DefaultSettings()
settings.verbose = False
# The residuals are variables too, so that the tolerance is relative to their squares, not to y's.
residuals = sparse.eye(len(y))
hessian = sparse.block_diag([sparse.csc_matrix((count * width,) * 2), residuals], format="csc")
matrix = sparse.bmat([[fitted, residuals], [left, None]], format="csc")
cones = [clarabel.ZeroConeT(len(y)), clarabel.NonnegativeConeT(len(right))]
program = (hessian, np.zeros(hessian.shape[0]), matrix, np.concatenate([y, right]), cones)
solution = clarabel.DefaultSolver(*program, settings).solve()
seconds = time.perf_counter() - start

objective = float(np.sum((y - fitted @ np.array(solution.x[: count * width])) ** 2))
json.dump({"first": seconds, "warm": seconds, "objective": objective}, sys.stdout)
