"""What `batch --measure` adds: means over the steps of runs, with their errors."""
