"""The main screen, where a run is watched and a tiling is worked on by hand."""
