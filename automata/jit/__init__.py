"""numba's plumbing: decorators, records, intrinsics, the cache and random numbers."""
