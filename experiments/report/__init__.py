"""Reports on a batch folder: tables, plots and one HTML page."""
