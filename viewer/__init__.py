"""Animation and input. The viewer draws what a run does and holds no rule."""
