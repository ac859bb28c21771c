"""Speed and memory, as ratios to yardsticks that are measured in the same run."""
